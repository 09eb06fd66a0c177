import type { ISql, PendingQuery, Row } from 'postgres';

/** The pool, or one transaction. */
export type Queries = ISql;

/** A write that has not been sent. Await it, or hand several to `Transactions.together`. */
export type Write = PendingQuery<Row[]>;

export interface Paging {
  limit: number;
  after?: string;
}

export interface Page<Item> {
  items: Item[];
  next?: string;
}

/** Cuts a page from rows that were fetched with a limit of one more. */
export function toPage<Item>(rows: Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  return { items: rows.slice(0, limit), next: rows.length > limit ? cursorOf(rows[limit - 1]) : undefined };
}

/** Keeps someone's text literal in a LIKE pattern. */
export const likeLiteral = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

/** The words of a search, each of which must be found, in any order. */
export const termsOf = (search: string): string[] => search.match(/[^\s,]+/g)?.slice(0, 10) ?? [search];
