import type { Calibration } from '@paraph/methods/internals';
import { quantile } from '@paraph/signal';
import { TooLittleData } from './fitter';

/** A population supports a score only if at least this many of its impostors reach it. */
const LEAST_IN_TAIL = 3;

/**
 * The evidence that impostors reach at each of the scores. Of several populations (corpora, say) it takes the one that
 * does best, so that a score holds for all. Scores that no population has enough trials for are left out.
 */
export function fitCalibration(populations: number[][], scores: number[]): Calibration {
  const points = scores.flatMap((score) => {
    const chance = 10 ** (-score / 10);
    if (populations.every(({ length }) => length * chance < LEAST_IN_TAIL)) return [];
    return [[Math.max(...populations.map((evidence) => quantile(evidence, 1 - chance))), score] as const];
  });
  if (points.length < 2) throw new TooLittleData('there are too few impostors to calibrate on');
  return points;
}
