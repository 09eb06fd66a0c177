import {
  clamp,
  difference,
  dot,
  magnitude,
  mean,
  median,
  resample,
  rescale,
  tabulate,
  zeros,
  type Columns,
} from '@paraph/signal';
import type { ReplayCheck } from '../method';
import type { Stroke } from './strokes';

/** A step is about a pixel on a phone, or 2 ms. */
const [STEPS_ACROSS, STEPS_THROUGH] = [300, 1500];

/** A trace has x and then y of the ten ends of the strokes, and then fifteen times. */
const [ENDS, TIMES] = [10, 15];
const VALUES = 2 * ENDS + TIMES;

/**
 * Some people drag far more steadily than others, so a misfit is divided by this power of the usual one: the median over
 * the memory. It is taken as no less than that of a very steady person, in steps.
 */
const USUAL = { power: 0.75, leastEnds: 3, leastTimes: 4.5, leastRecordings: 5 };
/** Three quarters of the least that honest repeats reach: for the ends, the times, and the geometric mean of the two. */
const LIMITS = { ends: 0.25, times: 0.085, both: 0.28 };
/** What rounding leaves, in steps. Without it, exact ends would make any timing a copy's. */
const ROUNDING = 0.4;
/** A cut or a lost sample moves a few values far, so only this share of them counts. */
const COUNTED_SHARE = 0.8;
const ROBUST_ROUNDS = 6;

/** When a stroke first got a quarter, half and three quarters of its way sideways. */
function milestonesMs({ x, timesMs }: Stroke): number[] {
  let farthest = 0;
  const reached = x.map((value) => (farthest = Math.max(farthest, Math.abs(value - x[0]))));
  return Array.from(resample(reached, timesMs, 5).subarray(1, 4));
}

function inSteps(columns: number[][], steps: number): number[] {
  const range = Math.max(...columns.map((values) => Math.max(...values) - Math.min(...values))) || 1;
  return columns.flatMap((values) => {
    const centre = mean(values);
    return values.map((value) => (steps * (value - centre)) / range);
  });
}

/** Where each stroke began and ended and when it moved, at a standard size and length. No one repeats all of that. */
export function sliderTraceOf(strokes: Stroke[]): Int8Array {
  const ends = (['x', 'y'] as const).map((axis) =>
    strokes.flatMap((stroke) => [stroke[axis][0], stroke[axis][stroke[axis].length - 1]]),
  );
  const values = [...inSteps(ends, STEPS_ACROSS), ...inSteps([strokes.flatMap(milestonesMs)], STEPS_THROUGH)].map(
    Math.round,
  );
  return Int8Array.from([...values, ...values.map((value) => (value + 128) >> 8)]);
}

/** A trace holds the low byte of each value and then the high ones. Of an earlier trace, the low bytes are enough. */
const valuesOf = (trace: Int8Array, from: number, count: number): Float32Array =>
  tabulate(count, (i) => trace[from + i] + 256 * trace[VALUES + from + i]);

const differencesOf = (trace: Int8Array, earlier: Int8Array, from: number, count: number): Float32Array =>
  tabulate(count, (i) => ((trace[from + i] - earlier[from + i]) << 24) >> 24);

const withoutPartAlong = (vector: Float32Array, unit: Float32Array): Float32Array =>
  difference(vector, unit, dot(vector, unit));

/** Orthogonal unit vectors that span the columns and a constant. */
function basisOf(...columns: Float32Array[]): Float32Array[] {
  const basis: Float32Array[] = [];
  for (const column of [tabulate(columns[0].length, () => 1), ...columns]) {
    const rest = basis.reduce(withoutPartAlong, column);
    basis.push(rescale(rest, 1 / (Math.sqrt(dot(rest, rest)) || 1)));
  }
  return basis;
}

/** What the basis does not explain. Large values are clipped while it is fitted (Huber's method), so they hardly pull. */
function residualsOf(differences: Float32Array, basis: Float32Array[]): Float32Array {
  const { length } = differences;
  const [rest, clipped] = [zeros(length), zeros(length)];
  rest.set(differences);
  for (let round = 0, limit = Infinity; round < ROBUST_ROUNDS; round++) {
    for (let i = 0; i < length; i++) clipped[i] = clamp(rest[i], -limit, limit);
    for (const unit of basis) {
      const along = dot(clipped, unit);
      for (let i = 0; i < length; i++) rest[i] -= along * unit[i];
    }
    for (let i = 0; i < length; i++) clipped[i] = Math.abs(rest[i]);
    limit = 2 * clipped.sort()[length >> 1] + ROUNDING;
  }
  return rest;
}

function misfitOf(residuals: Columns): number {
  const sizes = magnitude(residuals).sort();
  return Math.max(ROUNDING, mean(sizes.subarray(0, Math.round(COUNTED_SHARE * sizes.length))));
}

function overUsual(misfits: number[], leastUsual: number): number[] {
  const usual = Math.max(leastUsual, misfits.length < USUAL.leastRecordings ? 0 : median(misfits));
  return misfits.map((misfit) => misfit / usual ** USUAL.power);
}

/** Compares the ends after the best affine map, and the times after the best change of speed. */
export const replay: ReplayCheck<{ trace: Int8Array }> = {
  // A copy, since the signal's array is a view of the whole bus message that it came in.
  traceOf: ({ trace }) => [trace.slice()],

  distance([trace], earlier) {
    const space = basisOf(valuesOf(trace, 0, ENDS), valuesOf(trace, ENDS, ENDS));
    const speed = basisOf(valuesOf(trace, 2 * ENDS, TIMES));
    const misfits = (starts: number[], basis: Float32Array[]): number[] =>
      earlier.map(([other]) =>
        misfitOf(starts.map((from) => residualsOf(differencesOf(trace, other, from, basis[0].length), basis))),
      );
    const ends = overUsual(misfits([0, ENDS], space), USUAL.leastEnds);
    const times = overUsual(misfits([2 * ENDS], speed), USUAL.leastTimes);
    return Math.min(
      ...ends.flatMap((end, i) => [
        end / LIMITS.ends,
        times[i] / LIMITS.times,
        Math.sqrt(end * times[i]) / LIMITS.both,
      ]),
    );
  },
};
