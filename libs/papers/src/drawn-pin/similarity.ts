import { timeFunctions, type Ink } from '@paraph/methods/internals';
import { clamp, dtw, type Columns } from '@paraph/signal';

/** The paper takes the samples as a touch screen gives them. */
const SCREEN_HZ = 60;

/** x and y with their first and second derivatives: the paper's Table III. */
export const BASELINE_FUNCTIONS = [0, 1, 6, 7, 12, 13];

export const functionsOf = (ink: Ink): Columns =>
  timeFunctions(ink, clamp(Math.round((ink.durationMs * SCREEN_HZ) / 1000), 8, 256));

/**
 * The paper's e^(-D/K), for a warping path of K steps that costs D, on the chosen functions. D is taken per function, so
 * that digits with more of them score on the same scale.
 */
export function similarity(first: Columns, second: Columns, chosen: number[]): number {
  const path = dtw(
    chosen.map((index) => first[index]),
    chosen.map((index) => second[index]),
  );
  const cost = (path.distance * (first[0].length + second[0].length)) / 2;
  return Math.exp(-cost / path.a.length / Math.sqrt(chosen.length));
}
