import { tradeOff, type Count, type Estimate } from '@paraph/evaluation';
import { outcomeOf, type Match } from '@paraph/methods';
import { unlessTooLittle } from './fitter';

/** An attempt, scored by constants that were fitted without its writers. */
export interface Tried {
  by: 'owner' | 'guesser' | 'informed';
  /** The number of the account's writer. */
  writer: number;
  match: Match;
}

/**
 * The constants for each half of the writers, fitted on the other half alone: weights and calibration alike. Nothing if
 * a half is too little to fit on.
 */
export const crossFitted = <Constants>(
  name: string,
  fit: (isFitted: (writer: number) => boolean) => Constants,
): Constants[] | undefined =>
  unlessTooLittle(`the held-out figures of ${name}`, () => [0, 1].map((half) => fit((writer) => writer % 2 !== half)));

const BARS = [
  { strictness: 'standard', sharedDevice: false },
  { strictness: 'strict', sharedDevice: false },
  { strictness: 'standard', sharedDevice: true },
] as const;

const percent = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;

/** A rate with its 95% interval, after the counts behind it if it has any. */
export function inWords(figure: Estimate | Count): string {
  const counts = 'errors' in figure ? `${figure.errors} of ${figure.trials}, ` : '';
  return `${counts}${percent(figure.rate)} (${percent(figure.low)} to ${percent(figure.high)})`;
}

/** Prints the errors at `standard`, at `strict` and at a shared device, and the equal error rates. */
export function reportHeldOut(title: string, tried: Tried[], purpose?: 'passcode' | 'code'): void {
  console.log(`  ${title}`);
  const owners = tried.filter(({ by }) => by === 'owner');
  for (const by of ['owner', 'guesser', 'informed'] as const) {
    const trials = tried.filter((trial) => trial.by === by);
    if (!trials.length) continue;
    const figures = [`${trials.length} trials`];
    if (purpose) {
      const wrong = BARS.map((bar) =>
        trials.filter(({ match }) => (outcomeOf([match], { ...bar, purpose }) === 'accepted') !== (by === 'owner')),
      );
      const shares = wrong.map(({ length }) => percent(length / trials.length));
      figures.push(`${by === 'owner' ? 'refused' : 'let in'} ${shares.join(', ')} (standard, strict, shared)`);
    }
    if (by !== 'owner' && owners.length) figures.push(`equal error rate ${equalErrorRate(owners, trials)}`);
    console.log(`    ${by}: ${figures.join('; ')}`);
  }
}

function equalErrorRate(owners: Tried[], impostors: Tried[]): string {
  const key = impostors[0].by === 'guesser' ? 'score' : 'informedScore';
  const scored = (trials: Tried[]) => trials.map(({ writer, match }) => ({ owner: String(writer), score: match[key] }));
  return inWords(tradeOff(scored(owners), scored(impostors)).equalError);
}
