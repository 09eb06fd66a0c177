import { Problem } from '@paraph/contracts';
import { useOf, type Method } from '@paraph/methods';
import { paperMatcherOf } from '@paraph/papers';
import { median, rollups, sort } from 'd3-array';
import { accountsOf, type Account, type Take } from './corpus';
import { attackFigures, calibration, comparisons, weakestAccounts, wrongDecisions } from './figures';
import { identification } from './identification';
import { pinAccounts, PINS } from './pins';
import { FEWEST_WRITERS_FOR_COHORT, plan, sampleOf, type Fold } from './plan';
import { count } from './rates';
import type { Comparison, OnProgress, Report, TrialScore } from './report';
import { ofKind, remembering, run } from './run';
import { trialScores } from './trial-scores';
import { weeks } from './weeks';

export interface EvaluationOptions {
  /** About the most trials of each kind. */
  trials: number;
  /** No cohort and no training, as for a site's first account. */
  cold?: boolean;
  /** Enrol with no more than this many samples. */
  samples?: number;
  /** How many of their attempts owners make before the later equal error rate is taken. */
  season?: number;
  paper?: boolean;
  onProgress?: OnProgress;
}

/** The paper's matcher is slow, and shorter enrolments repeat all the work, so both take a sample of the trials. */
const SAMPLE = { accounts: 50, trials: 1000 };
const SHORTER_ENROLMENTS = [1, 2, 3, 4, 5, 8, 12, 20];

/** Below this, an interval from resampling writers is itself unreliable. */
const FEW_WRITERS = 10;

const writersOf = (accounts: Account[]): number => new Set(accounts.map(({ writer }) => writer)).size;

function measurableAccounts(takes: Take[], method: Method, samples: number | undefined, notes: string[]): Account[] {
  let all = accountsOf(takes);
  if (!method.kinds.includes(takes[0].capture.kind)) {
    all = pinAccounts(all);
    notes.push(`Each writer's single digits were put together into the PINs ${PINS.join(', ')}.`);
  }
  const accounts = all
    .filter(({ enroll, genuine }) => enroll.length && genuine.length)
    .map((account) => ({ ...account, enroll: account.enroll.slice(0, samples) }));
  if (!accounts.length) {
    throw new Problem(
      'bad-request',
      'Nobody has both recordings to enrol with and later ones to sign in with (see --samples)',
    );
  }
  if (accounts.length < all.length) {
    notes.push(
      `Left out for lack of an enrolment or of a later recording: ${all.length - accounts.length} of ${all.length} accounts.`,
    );
  }
  if (writersOf(accounts) < 2 && !accounts.some(({ forgery }) => forgery.length)) {
    throw new Problem('bad-request', 'There is no impostor: a corpus needs two people, or forgeries');
  }
  return accounts;
}

function describeUnusable(causes: string[]): string[] {
  const tally = sort(
    rollups(causes, ({ length }) => length, String),
    ([, times]) => -times,
  );
  const commonest = tally.slice(0, 3).map(([cause, times]) => `${cause} (${times})`);
  return causes.length
    ? [`Preprocessing refused ${causes.length} of the recordings, which count as rejected: ${commonest.join('; ')}.`]
    : [];
}

type Compare = (method: Method, stage: string, samples?: number) => Promise<Comparison[]>;

async function byEnrolmentSamples(method: Method, sample: Fold[], full: Comparison[], compare: Compare) {
  const usual = Math.floor(
    median(
      sample.flatMap(({ accounts }) => accounts),
      ({ enroll }) => enroll.length,
    ) ?? 0,
  );
  const rows = [];
  for (const samples of [...SHORTER_ENROLMENTS.filter((shorter) => shorter < usual), usual]) {
    const figures = samples === usual ? full : await compare(method, `Enrolling with ${samples}`, samples);
    rows.push(...figures.map(({ attack, equalError }) => ({ samples, attack, equalError })));
  }
  return rows;
}

/** Measures a method on a corpus, through the code that the services run. The same input gives the same report. */
export async function evaluate(
  takes: Take[],
  chosen: Method,
  options: EvaluationOptions,
): Promise<{ report: Report; trials: TrialScore[] }> {
  const notes: string[] = [];
  const unusable: string[] = [];
  const method = remembering(chosen, ({ message }) => unusable.push(message));
  const accounts = measurableAccounts(takes, method, options.samples, notes);
  const writers = writersOf(accounts);
  const cold = options.cold === true || writers < FEWEST_WRITERS_FOR_COHORT;
  if (cold && !options.cold)
    notes.push("There are too few people for a cohort, so each account was measured as a site's first.");
  if (writers < FEW_WRITERS)
    notes.push(
      `With fewer than ${FEW_WRITERS} people, the figures are inconclusive: even the intervals say little about anyone else.`,
    );
  const during = (stage: string) => ({ cold, onProgress: (share: number) => options.onProgress?.(stage, share) });

  const folds = plan(accounts, { trials: options.trials, cold });
  const { outcomes, admitted } = await run(method, folds, during('Signing in'));
  if (outcomes.every(({ score }) => score === -Infinity)) {
    throw new Problem('bad-capture', `${method.name} can use none of these recordings: ${unusable[0]}`);
  }
  const owners = ofKind(outcomes, 'owner');
  const admittedOwners = owners.filter(({ trial }) => admitted.has(trial.account));

  const supplement = useOf(method, 'passcode').standing === 'supplement';
  const inWeeks = supplement
    ? null
    : await weeks(method, accounts, folds, { ...during('Weeks of use'), season: options.season });

  const sample = sampleOf(folds, SAMPLE);
  const sampled = new Set(sample.flatMap(({ trials }) => trials));
  const ours = comparisons(outcomes.filter(({ trial }) => sampled.has(trial)));
  const compare: Compare = async (other, stage, samples) =>
    comparisons((await run(other, sample, { ...during(stage), samples })).outcomes);
  const shorter = await byEnrolmentSamples(method, sample, ours, compare);
  const theirs =
    options.paper === false
      ? undefined
      : await compare(remembering(paperMatcherOf(method.name)), "The paper's matcher");
  const identified =
    method.gallery && writers > 1 ? await identification(method, accounts, during('Identifying')) : null;

  const report: Report = {
    format: 1,
    method: method.name,
    kind: accounts[0].enroll[0].kind,
    cold,
    supplement,
    writers,
    accounts: accounts.length,
    notes: [...notes, ...describeUnusable(unusable)],
    refused: count(accounts.map((account) => ({ owner: account.writer, isError: !admitted.has(account) }))),
    ownerTrials: owners.length,
    ownersRejected: admittedOwners.length ? wrongDecisions(admittedOwners) : null,
    attacks: attackFigures(outcomes),
    calibration: calibration(outcomes),
    weeks: inWeeks,
    weakestAccounts: weakestAccounts({ outcomes, admitted }),
    identification: identified,
    byEnrolmentSamples: shorter,
    paper: theirs?.map((figures, index) => ({ ours: ours[index], theirs: figures })) ?? null,
  };
  return { report, trials: trialScores(accounts, outcomes) };
}
