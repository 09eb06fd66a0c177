import type { ReadOptions } from '../options';
import { headingOf, roleOf, type Heading } from './heading';

export interface Column extends Heading {
  index: number;
  title: string;
}

const plain = (title: string): string => title.normalize('NFKC').trim().toLowerCase();

/** Reads a row as a header. A column that the `columns` option names takes its role from any that merely look like it. */
export function columnsOf(cells: string[], { columns = {} }: ReadOptions): Column[] {
  const chosen = new Map(Object.entries(columns).map(([name, title]) => [plain(title), roleOf(name)]));
  const taken = new Set(chosen.values());
  return cells.map((title, index) => {
    const { role, unit } = headingOf(title);
    return { index, title, unit, role: chosen.get(plain(title)) ?? (taken.has(role) ? undefined : role) };
  });
}
