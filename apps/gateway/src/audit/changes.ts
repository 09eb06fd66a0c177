import { isDeepStrictEqual } from 'node:util';

/** The fields that a request really changes, which is all that the log should list. One that it leaves unset does not count. */
export function changesTo<Fields extends object>(before: object, asked: Fields): Partial<Fields> {
  const earlier = new Map<string, unknown>(Object.entries(before));
  const differs = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !isDeepStrictEqual(value, earlier.get(name) ?? null);
  return Object.fromEntries(Object.entries(asked).filter(differs)) as Partial<Fields>;
}

export const isEmpty = (changes: object): boolean => Object.keys(changes).length === 0;
