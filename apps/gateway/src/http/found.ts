import { Problem } from '@paraph/contracts';

/** The record that a request names. */
export function found<Item>(item: Item | undefined, what: string): Item {
  if (item === undefined) throw new Problem('not-found', `There is no such ${what}`);
  return item;
}

/** Somebody else's record is as missing as one that does not exist. */
export const ownedBy = <Item extends { personId: string | null }>(
  { personId }: { personId: string },
  item: Item | undefined,
): Item | undefined => (item?.personId === personId ? item : undefined);
