import * as z from 'zod';

/** A list that is refused for its length at once. `z.array().max()` would first check each of a million items. */
export const boundedList = <Item extends z.ZodType>(item: Item, min: number, max: number) =>
  z.pipe(
    z.transform((items: z.input<Item>[]) =>
      items instanceof Array && items.length > max ? items.slice(0, max + 1) : items,
    ),
    z.array(item).min(min).max(max),
  );
