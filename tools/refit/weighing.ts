import type { Weighing } from '@paraph/methods/internals';
import { dot } from '@paraph/signal';
import { fitCalibration } from './calibrate';
import { fitLogistic } from './logistic';

/** The cues of owners and of impostors, under one condition such as a number of enrolment samples. */
export interface Trials {
  genuine: number[][];
  impostor: number[][];
}

const SCORES = [1, 3, 6, 10, 20];

/**
 * Weights for cues that all rise with likeness. The corpora are small, so the weights are held close to `prior`, and none
 * may turn negative. The calibration holds under every one of the conditions.
 */
export function fitWeights(conditions: Trials[], prior: number[], ridge: number): number[] {
  const groups = conditions.flatMap(({ genuine, impostor }) => [
    { rows: genuine, genuine: true, weight: 1 },
    { rows: impostor, genuine: false, weight: 1 },
  ]);
  return fitLogistic(groups, ridge, prior).weights.map((weight) => Math.max(0, weight));
}

export function calibratedWeighing(weights: number[], conditions: Trials[]): Weighing {
  const populations = conditions.map(({ impostor }) => impostor.map((cues) => dot(cues, weights)));
  return { weights, calibration: fitCalibration(populations, SCORES).map((point) => [...point]) };
}
