import { quoted, Unreadable } from '../unreadable';
import { isMissing, isNumeric, plain } from './cells';
import type { Grid } from './grid';

/** With a comma between thousands, this is a whole number. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** A table has one decimal mark. Where it seems to have two, one of them groups thousands. */
function checkDecimalMark({ rows, delimiter }: Grid, columns: number[]): void {
  const marked = (mark: string) =>
    rows.flatMap(({ line, cells }) =>
      columns.flatMap((column) =>
        cells.at(column)?.includes(mark) && isNumeric(cells[column]) ? { line, cell: cells[column] } : [],
      ),
    );
  const commas = marked(',');
  if (!commas.length) return;
  if (marked('.').length || (delimiter === ',' && commas.every(({ cell }) => EITHER_WAY.test(cell)))) {
    const [{ line, cell }] = commas;
    throw new Unreadable(
      `line ${line}: the comma in ${quoted(cell)} may mark decimals or thousands; save the table with one decimal mark and no other`,
    );
  }
}

/** The numbers of the given columns, row by row, with NaN where a cell is missing. */
export function numbersIn(grid: Grid, columns: number[]): number[][] {
  checkDecimalMark(grid, columns);
  return grid.rows.map(({ line, cells }) =>
    columns.map((column) => {
      const cell = plain(cells.at(column) ?? '');
      if (isNumeric(cell)) return Number(cell.replace(',', '.'));
      if (isMissing(cell)) return NaN;
      if (/^(true|false)$/i.test(cell)) return Number(cell.toLowerCase() === 'true');
      throw new Unreadable(`line ${line}, column ${column + 1}: ${quoted(cell)} is not a plain number`);
    }),
  );
}
