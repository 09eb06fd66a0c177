import type { TrialScore } from '@paraph/evaluation';
import { stringify } from 'csv-stringify/sync';

/** One row for each trial. Names come from files, so one that a spreadsheet would run as a formula is escaped. */
export const scoresTable = (trials: TrialScore[]): string =>
  stringify(trials, { header: true, escape_formulas: true, cast: { boolean: String } });
