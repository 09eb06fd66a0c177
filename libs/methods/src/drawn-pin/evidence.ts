import { clamp, dot, mean, quantile } from '@paraph/signal';
import { calibrated, type Calibration } from '../calibration';
import tuned from './tuned.json' with { type: 'json' };

/** No one digit, botched or lucky, decides alone. */
const LOG_ODDS_LIMIT = 7;

/** The log odds that the owner drew a digit, by logistic regression on its cues. */
export const digitEvidence = (cues: number[], { weights, bias } = tuned.weighing): number =>
  clamp(dot(cues, weights) + bias, -LOG_ODDS_LIMIT, LOG_ODDS_LIMIT);

/**
 * The evidence that one in ten of other people's digits reaches. It moves with the sensor and with how alike a site's
 * people write, while error rates measured from it hardly do, so evidence is always taken relative to it.
 */
export const parOf = (impostorEvidence: number[]): number => quantile(impostorEvidence, 0.9);

/** Each learnt drawing is one more that an impostor may come close to, so par rises with their number. */
export const parRise = (enrolled: number, learnt: number, rise = tuned.learningRise): number =>
  rise * Math.log1p(learnt / enrolled);

/**
 * Pools the digits' leads over par, so that impostors spread alike whatever the length. One hand's digits are far from
 * independent, and a digit that is drawn twice counts once.
 */
export function pooled(leads: number[], distinctDigits: number, { meanLead, correlation } = tuned.impostors): number {
  return (mean(leads) - meanLead) / Math.sqrt(correlation + (1 - correlation) / distinctDigits);
}

/** The corpora say nothing of rarer impostors than the last point's, so from there the score rises slowly. */
export function informedScoreOf(pooledLead: number, points = tuned.calibration as unknown as Calibration): number {
  const [lastLead, lastScore] = points[points.length - 1];
  return calibrated(pooledLead, [...points, [lastLead + 1, lastScore + 2]]);
}
