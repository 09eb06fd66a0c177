import type { Strictness } from '@paraph/contracts';
import { bin, greatest, groups, max, median, sort } from 'd3-array';
import { count, ERRORS_NEEDED, type People } from './rates';
import type { AccountFigures, Attack, AttackFigures, Calibration, Comparison, Count } from './report';
import { ofKind, type Outcome, type Run } from './run';
import { tradeOff, type Scored } from './trade-off';

const ATTACKS = ['guess', 'known', 'forgery'] as const;
const LEVELS: Record<Attack, number[]> = { guess: [10, 20, 30, 40], known: [10, 20], forgery: [10, 20] };
const WEAKEST_SHOWN = 10;
const HISTOGRAM_BINS = 40;

const peopleOf = ({ trial }: Outcome): People => ({ owner: trial.account.writer, attacker: trial.attacker });
const scored = (outcome: Outcome): Scored => ({ ...peopleOf(outcome), score: outcome.score });

/** An unusable capture is shown as a score of 0. */
const shownScore = ({ score }: Outcome): number => Math.max(score, 0);

const countWhere = (outcomes: Outcome[], isError: (outcome: Outcome) => boolean): Count =>
  count(outcomes.map((outcome) => ({ ...peopleOf(outcome), isError: isError(outcome) })));

/** Those that the corpus allows, with their trials. */
const attacksIn = (outcomes: Outcome[]): { attack: Attack; impostors: Outcome[] }[] =>
  ATTACKS.map((attack) => ({ attack, impostors: ofKind(outcomes, attack) })).filter(
    ({ impostors }) => impostors.length,
  );

/** How often the decision at each strictness was wrong. */
export function wrongDecisions(outcomes: Outcome[]): Record<Strictness, Count> {
  const isOwner = ({ trial }: Outcome): boolean => trial.kind === 'owner';
  return {
    standard: countWhere(outcomes, (outcome) => outcome.accepted !== isOwner(outcome)),
    strict: countWhere(outcomes, (outcome) => outcome.acceptedWhenStrict !== isOwner(outcome)),
  };
}

function histogramOf(outcomes: Outcome[]): AttackFigures['histogram'] {
  const highest = Math.floor(max(outcomes, shownScore) ?? 0) + 1;
  const width = Math.ceil((2 * highest) / HISTOGRAM_BINS) / 2;
  const binCount = Math.ceil(highest / width);
  const binned = bin<Outcome, number>()
    .value(shownScore)
    .domain([0, binCount * width])
    .thresholds(Array.from({ length: binCount - 1 }, (_, index) => (index + 1) * width));
  return binned(outcomes).map((inside, index) => {
    const owners = ofKind(inside, 'owner').length;
    return { from: index * width, to: (index + 1) * width, owners, impostors: inside.length - owners };
  });
}

export function attackFigures(outcomes: Outcome[]): AttackFigures[] {
  const owners = ofKind(outcomes, 'owner');
  return attacksIn(outcomes).map(({ attack, impostors }) => ({
    attack,
    trials: impostors.length,
    accepted: wrongDecisions(impostors),
    ...tradeOff(owners.map(scored), impostors.map(scored)),
    histogram: histogramOf([...owners, ...impostors]),
  }));
}

export function comparisons(outcomes: Outcome[]): Comparison[] {
  const owners = ofKind(outcomes, 'owner');
  return attacksIn(outcomes).map(({ attack, impostors }) => {
    const { equalError, curve } = tradeOff(owners.map(scored), impostors.map(scored));
    return { attack, ownerTrials: owners.length, impostorTrials: impostors.length, equalError, curve };
  });
}

export function findingOn(reached: Count, promised: number): Calibration['finding'] {
  if (reached.low > promised) return 'broken';
  if (reached.trials * promised < ERRORS_NEEDED) return 'too-few-trials';
  return reached.high <= promised ? 'kept' : 'consistent';
}

export function calibration(outcomes: Outcome[]): Calibration[] {
  return attacksIn(outcomes).flatMap(({ attack, impostors }) =>
    LEVELS[attack].map((level) => {
      const promised = 1 / 10 ** (level / 10);
      const reached = countWhere(
        impostors,
        (outcome) => outcome[attack === 'guess' ? 'score' : 'informedScore'] >= level,
      );
      return { attack, level, promised, reached, finding: findingOn(reached, promised) };
    }),
  );
}

/** The accounts whose best impostor comes closest to the owner's usual score, or passes it. */
export function weakestAccounts({ outcomes, admitted }: Run): AccountFigures[] {
  const all = groups(outcomes, ({ trial }) => trial.account).flatMap(([account, own]) => {
    const owners = ofKind(own, 'owner');
    const impostors = own.filter(({ trial }) => trial.kind !== 'owner');
    const best = greatest(impostors, shownScore);
    if (!best || best.trial.kind === 'owner') return [];
    return {
      account: account.name,
      admitted: admitted.has(account),
      ownerTrials: owners.length,
      ownerRejected: owners.filter(({ accepted }) => !accepted).length,
      ownerMedianScore: median(owners, shownScore) ?? 0,
      impostorTrials: impostors.length,
      impostorsAccepted: impostors.filter(({ accepted }) => accepted).length,
      attacks: attacksIn(impostors).map(({ attack, impostors: alike }) => ({
        attack,
        trials: alike.length,
        accepted: alike.filter(({ accepted }) => accepted).length,
        bestScore: max(alike, shownScore) ?? 0,
      })),
      bestImpostor: { score: shownScore(best), attack: best.trial.kind, writer: best.trial.attacker ?? null },
    };
  });
  return sort(all, (figures) => figures.ownerMedianScore - figures.bestImpostor.score).slice(0, WEAKEST_SHOWN);
}
