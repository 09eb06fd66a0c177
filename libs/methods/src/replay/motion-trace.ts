import { derivative, lowPass, magnitude, mean, resample, stretch, toSteps, zeros } from '@paraph/signal';
import type { Columns } from '@paraph/signal';

/** In cycles per step: low enough that the curve between the steps can be interpolated. */
const CUTOFF = 0.25;
const OVERSAMPLING = 4;
/** Below this share of the mean speed, time counts for less. */
const RESTING_SPEED = 0.2;
/** How much time counts at the least, so that it always advances. */
const LEAST_PACE = 1e-3;
const LIFTED_PACE = 0.1;

/**
 * A path as so many steps in time. Time nearly stops while the path rests and while a pen is `lifted`, so that pauses
 * which are put into a recording, or taken out of it, hardly change the trace.
 */
export function motionTraceOf(path: Columns, steps: number, lifted?: Float32Array): Int8Array {
  const frames = path[0].length;
  const speeds = magnitude(path.map((column) => derivative(lowPass(column, 2 * CUTOFF * steps, frames))));
  const restingSpeed = RESTING_SPEED * mean(speeds) || 1;
  const times = zeros(frames);
  for (let i = 0, before = 0; i < frames; i++) {
    const pace = Math.min(1, speeds[i] / restingSpeed + LEAST_PACE) * (lifted ? 1 - (1 - LIFTED_PACE) * lifted[i] : 1);
    times[i] = i && times[i - 1] + before + pace;
    before = pace;
  }
  const even = path.map((column) => resample(times, column, OVERSAMPLING * steps + 1));
  return toSteps(even.map((column) => stretch(lowPass(column, CUTOFF, OVERSAMPLING), steps + 1)));
}
