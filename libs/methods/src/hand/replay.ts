import { Problem } from '@paraph/contracts';
import {
  derivative,
  dot,
  extent,
  integral,
  magnitude,
  movingMean,
  resample,
  stretch,
  sum,
  tabulate,
  toSteps,
  type Columns,
} from '@paraph/signal';
import type { ReplayCheck } from '../method';
import { distancesTo, leastOf, type Comparison } from '../replay/distance';
import { motionTraceOf } from '../replay/motion-trace';
import type { Sightings } from './sightings';

const FRAMES = 160;
const STEPS = 32;
/** The trace covers this many standard deviations of the movement's time to each side of its middle. */
const REACH = 2;
/** A hand whose centre strays less than this has not moved, and a replay of it could not be told from a repeat. */
const LEAST_EXTENT_MM = 0.5;

/** The units are a little below the least misfits between honest repeats, of real hands and of generated ones. */
const comparisonAt = (scale: number): Comparison => ({
  axes: 3,
  mayBeTurned: true,
  unitsAt: () => ({
    overall: 0.04 * scale,
    position: 0.0155 * scale,
    velocity: 0.067 * scale,
    denoised: 0.035 * scale,
  }),
});
/** The core is smoother than the motion, so its honest repeats lie closer together. */
const COMPARISONS = [comparisonAt(0.7), comparisonAt(1)];

/**
 * The path of the hand's centre: its core, and then all of its motion. A hand's shape repeats by nature, and its movement never does. The centre is the mean
 * of all joints, so jitter added to each of them mostly cancels.
 */
export function handTraceOf({ timesMs, frames }: Sightings): Int8Array {
  const centre = [0, 1, 2].map((axis) => {
    const column = frames.map((joints) => {
      let total = 0;
      for (let i = axis; i < joints.length; i += 3) total += joints[i] - frames[0][i];
      return (3 * total) / joints.length;
    });
    return resample(timesMs, column, FRAMES);
  });
  if (extent(centre) < LEAST_EXTENT_MM)
    throw new Problem('bad-capture', 'The hand did not move', { messageId: 'capture-still' });
  return Int8Array.of(...coreOf(centre), ...motionTraceOf(centre, STEPS));
}

/** The smoothed path while the hand is busiest, which nothing that is added before or after it alters. */
function coreOf(centre: Columns): Int8Array {
  const velocity = centre.map((column) => movingMean(derivative(movingMean(column, 3)), 2));
  const [from, to] = busySpan(magnitude(velocity));
  return toSteps(velocity.map((column) => integral(Float32Array.of(0, ...stretch(column, STEPS, from, to)))));
}

/** Found from moments, which a still start or end hardly moves, as it would a threshold. */
function busySpan(speed: Float32Array): [number, number] {
  const energy = speed.map((value) => value * value);
  const meanOf = (valueAt: (frame: number) => number) => dot(energy, tabulate(FRAMES, valueAt)) / sum(energy);
  const middle = meanOf((frame) => frame);
  const half = REACH * Math.sqrt(meanOf((frame) => (frame - middle) ** 2));
  return [Math.max(0, middle - half), Math.min(FRAMES - 1, middle + half)];
}

export const replay: ReplayCheck<{ trace: Int8Array }> = {
  traceOf: ({ trace }) => [trace.slice(0, 3 * STEPS), trace.slice(3 * STEPS)],

  distance(trace, earlier) {
    const distances = COMPARISONS.flatMap((comparison, part) =>
      distancesTo(
        trace[part],
        earlier.flatMap((other) => other.slice(part, part + 1)),
        comparison,
      ),
    );
    return leastOf(distances);
  },
};
