import {
  extent,
  integral,
  lowPass,
  mean,
  resampleByLength,
  stretch,
  tabulate,
  toSteps,
  derivative,
  withScratch,
  zeros,
  type Columns,
} from '@paraph/signal';
import type { ReplayCheck } from '../method';
import { distancesTo, leastOf, type Comparison } from '../replay/distance';
import { motionTraceOf } from '../replay/motion-trace';
import { gestureOf, velocityOf } from './gesture';
import { sourceOf, trajectoryOf, type SignatureSignal } from './signal';

const MOTION_STEPS = 96;
const SHAPE_STEPS = 42;
const POINTS_PER_STEP = 8;
/** In cycles per step: low enough that the steps hold all of the curve that is left. */
const SHAPE_CUTOFF = 0.3;
/** In cycles per gesture. Jitter must go before the path is measured, since it would lengthen it. */
const JITTER_CUTOFF = 28;
/** The most that a shape keeps of its steps' mean, as a multiple of their spread. */
const MOST_DRIFT = 0.8;

// The units are about four fifths of the least misfits between honest repeats, in any corpus.
const SHAPE: Comparison = {
  axes: 3,
  mayBeTurned: true,
  unitsAt: (cycles) => ({
    overall: 0.0114 * cycles ** 0.75,
    position: 0.003 * cycles ** 1.2,
    velocity: 0.015 * cycles ** 0.6,
    denoised: 0.0118 * cycles ** 0.6,
  }),
};
const MOTION: Comparison = {
  axes: 3,
  mayBeTurned: false,
  unitsAt: (cycles) => ({
    overall: Math.min(0.0105 * cycles, 0.0215 * cycles ** 0.5),
    position: Math.min(0.001 * cycles ** 2, 0.0038 * cycles),
    velocity: Math.min(0.0155 * cycles, 0.049 * cycles ** 0.25),
    denoised: 0.0217 * cycles ** 0.5,
  }),
};

/** In a long line of writing, the steady advance would leave few bits for the letters. */
function withLessDrift(path: Columns): Columns {
  const steps = path.map(derivative);
  const drift = steps.map(mean);
  const excess = Math.max(0, 1 - (MOST_DRIFT * extent(steps)) / (Math.hypot(...drift) || 1));
  return path.map((column, axis) => tabulate(column.length, (i) => column[i] - i * excess * drift[axis]));
}

const inThreeAxes = ([x, y, z = zeros(x.length)]: Columns): Columns => [x, y, z];

/** The tip's path in even steps along its length, which no change of timing alters. A phone's is that of its gyroscope. */
function shapeOf(signal: SignatureSignal): Int8Array {
  const path = velocityOf(gestureOf(signal, sourceOf(signal))).map((column) =>
    lowPass(integral(column), JITTER_CUTOFF, column.length),
  );
  const points = resampleByLength(path, POINTS_PER_STEP * SHAPE_STEPS).map((column) =>
    stretch(lowPass(column, SHAPE_CUTOFF, POINTS_PER_STEP), SHAPE_STEPS + 1),
  );
  return toSteps(inThreeAxes(withLessDrift(points)));
}

/** The tip's path in time. A phone's is that of its accelerometer. */
function motionOf(signal: SignatureSignal): Int8Array {
  const [x, y, third] = trajectoryOf(signal);
  return signal.kind === 'touch'
    ? motionTraceOf(inThreeAxes([x, y]), MOTION_STEPS, third)
    : motionTraceOf([x, y, third], MOTION_STEPS);
}

/** A recording is a copy if its shape is, or its motion. */
export const replay: ReplayCheck<SignatureSignal> = {
  traceOf: (signal) => withScratch(() => [shapeOf(signal), motionOf(signal)]),
  distance([shape, motion], earlier) {
    const paths = earlier.flat();
    return leastOf([...distancesTo(shape, paths, SHAPE), ...distancesTo(motion, paths, MOTION)]);
  },
};
