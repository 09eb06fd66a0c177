import { median, range } from 'd3-array';
import type { Point } from '../../skeletons/joints';
import { leapJoints } from '../../skeletons/leap';
import { handCapture } from '../hands';
import { imuCapture } from '../motion';
import type { ReadOptions } from '../options';
import type { Draft, Reading } from '../reading';
import { isNumeric } from '../table/cells';
import type { Grid } from '../table/grid';
import { numbersIn } from '../table/numbers';
import { Unreadable } from '../unreadable';

/** Where the columns of a Leap file start. Later files put a Unix time before them all. */
const LEAP = { columns: 133, indexTip: 1, palm: 7, joints: 16, bones: 91, valid: 132 };
const LEAP_CLOCK_PERIOD_US = 2 ** 32;

/** The index finger's sensor, by the number of columns. */
const GLOVES: Partial<Record<number, { time: number; linear: number; gyroscope: number; gravity: number }>> = {
  20: { time: 1, linear: 2, gyroscope: 5, gravity: 8 },
  25: { time: 0, linear: 1, gyroscope: 4, gravity: 7 },
  34: { time: 1, linear: 2, gyroscope: 5, gravity: 11 },
};
const GLOVE_STEP_MS = 20;

const pointAt = (row: number[], start: number): Point => [row[start], row[start + 1], row[start + 2]];

function readLeapRows(rows: number[][], options: ReadOptions): Draft {
  let wraps = 0;
  const frames = rows.map((row, index) => {
    if (index && rows[index - 1][0] - row[0] > LEAP_CLOCK_PERIOD_US / 2) wraps++;
    const fingers = range(5).map((finger) =>
      range(5).map((joint) => pointAt(row, LEAP.joints + 15 * finger + 3 * joint)),
    );
    const hand = {
      indexTip: pointAt(row, LEAP.indexTip),
      palm: pointAt(row, LEAP.palm),
      joints: leapJoints(fingers),
      // Each finger has four bones, each with a length and a width.
      widths: range(5).map((finger) => row[LEAP.bones + 8 * finger + 3]),
    };
    return { timeMs: (row[0] + wraps * LEAP_CLOCK_PERIOD_US) / 1000, hands: row[LEAP.valid] ? [hand] : [] };
  });
  return handCapture(frames, options);
}

function readGloveRows(rows: number[][], layout: NonNullable<(typeof GLOVES)[number]>): Draft | undefined {
  // With no header, only the pull of gravity tells a glove from any other table of this width.
  const pull = median(rows, (row) => Math.hypot(...pointAt(row, layout.gravity))) ?? 0;
  if (Math.abs(pull - 9.8) > 0.5) return undefined;

  // The glove stamps some runs of rows too early. This is FMKit's own repair.
  const t = rows.map((row) => row[layout.time]);
  for (let i = 1; i < t.length; i++) if (t[i] < t[i - 1]) t[i] = t[i - 1] + GLOVE_STEP_MS;
  return imuCapture(
    (['linear', 'gyroscope', 'gravity'] as const).map((sensor) => ({
      sensor,
      t,
      axes: range(3).map((axis) => rows.map((row) => row[layout[sensor] + axis])),
    })),
  );
}

/** Reads FMKit's files, which have no header and are known by their number of columns. */
export function readFmkit(grid: Grid, options: ReadOptions): Reading | undefined {
  const start = grid.rows.findIndex(({ cells }) => cells.length > 2);
  const first = grid.rows.at(start)?.cells ?? [];
  const glove = GLOVES[first.length];
  const isLeap = first.length === LEAP.columns || first.length === LEAP.columns + 1;
  if (!(glove ?? isLeap) || first.filter(isNumeric).length < first.length / 2) return undefined;

  const body = { ...grid, rows: grid.rows.slice(start) };
  const rows = numbersIn(body, range(first.length));
  const broken = body.rows.find(({ cells }, index) => cells.length !== first.length || rows[index].some(Number.isNaN));
  if (broken) throw new Unreadable(`line ${broken.line} does not hold ${first.length} numbers, as FMKit writes`);
  const draft = glove
    ? readGloveRows(rows, glove)
    : readLeapRows(
        rows.map((row) => row.slice(-LEAP.columns)),
        options,
      );
  return draft && { draft };
}
