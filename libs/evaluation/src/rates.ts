import { quantile, seededRandom } from '@paraph/signal';
import { range } from 'd3-array';
import type { Count, Estimate } from './report';

/** The rule of three: a rate shows only in enough trials to expect three errors at it. */
export const ERRORS_NEEDED = 3;

/** With fewer trials, even a run with no error at all leaves a rate of over one in ten possible. */
const FEWEST_TRIALS = 30;

const RESAMPLES = 400;
const Z_95 = 1.96;

/** The people whom a trial depends on. */
export interface People {
  owner: string;
  attacker?: string;
}

/** Wilson's interval, which is right for independent trials, even with no errors. */
function binomialInterval(rate: number, trials: number): { low: number; high: number } {
  const pull = Z_95 ** 2 / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
  return { low: rate === 0 ? 0 : centre - reach, high: rate === 1 ? 1 : centre + reach };
}

/**
 * Measures again on many draws of the writers, with replacement. One person's trials resemble each other, so drawing
 * trials would promise too much. A trial weighs as often as its owner was drawn, times as often as its attacker was.
 */
export function resampled<Result>(trials: People[], measure: (weights: Float64Array) => Result): Result[] {
  const names = new Set(trials.flatMap(({ owner, attacker }) => [owner, attacker ?? owner]));
  const places = new Map([...names].map((name, place) => [name, place]));
  const nobody = places.size;
  const placeOf = (name?: string): number => (name === undefined ? nobody : (places.get(name) ?? nobody));
  const owners = Int32Array.from(trials, ({ owner }) => placeOf(owner));
  const attackers = Int32Array.from(trials, ({ attacker }) => placeOf(attacker));

  const random = seededRandom(11);
  const weights = new Float64Array(trials.length);
  return range(RESAMPLES).map(() => {
    const drawn = new Float64Array(nobody + 1);
    drawn[nobody] = 1;
    for (let i = 0; i < nobody; i++) drawn[random.below(nobody)]++;
    for (let i = 0; i < weights.length; i++) weights[i] = drawn[owners[i]] * drawn[attackers[i]];
    return measure(weights);
  });
}

/** Resampling sees no doubt where there were no errors, so the interval is never narrower than the binomial one. */
export function estimate(rate: number, resamples: number[], trials: number): Estimate {
  const rates = [rate, ...resamples.filter(Number.isFinite)];
  const { low, high } = binomialInterval(rate, trials);
  const interval = { low: Math.min(low, quantile(rates, 0.025)), high: Math.max(high, quantile(rates, 0.975)) };
  return { rate, ...interval, trials, inconclusive: trials < FEWEST_TRIALS };
}

/** How often something went wrong. There must be a trial. */
export function count(trials: (People & { isError: boolean })[]): Count {
  const flags = Uint8Array.from(trials, ({ isError }) => Number(isError));
  const rateUnder = (weights: Float64Array): number => {
    let wrong = 0;
    let all = 0;
    for (let i = 0; i < flags.length; i++) {
      wrong += flags[i] * weights[i];
      all += weights[i];
    }
    return wrong / all;
  };
  const errors = trials.filter(({ isError }) => isError).length;
  return { ...estimate(errors / trials.length, errors ? resampled(trials, rateUnder) : [], trials.length), errors };
}
