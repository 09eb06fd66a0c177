import { Problem, type Capture } from '@paraph/contracts';
import type { Method } from '@paraph/methods';
import { sum } from 'd3-array';
import type { Account } from './corpus';
import { OfflineSite, type Verdict } from './offline-site';
import type { Fold, Trial } from './plan';

export interface Outcome extends Verdict {
  trial: Trial;
}

export interface Run {
  outcomes: Outcome[];
  /** The accounts that the enrolment gate lets in. */
  admitted: Set<Account>;
}

/** An unusable capture lets nobody in, at any threshold. */
const UNUSABLE: Verdict = { score: -Infinity, informedScore: -Infinity, accepted: false, acceptedWhenStrict: false };

/** The same method, but it preprocesses each capture only once, however many trials use it. */
export function remembering(method: Method, onUnusable: (problem: Problem) => void = () => undefined): Method {
  const signals = new Map<Capture, unknown>();
  const attempt = (capture: Capture): unknown => {
    try {
      return method.normalise(capture);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      onUnusable(error);
      return error;
    }
  };
  return {
    ...method,
    normalise(capture) {
      if (!signals.has(capture)) signals.set(capture, attempt(capture));
      const signal = signals.get(capture);
      if (signal instanceof Problem) throw signal;
      return signal;
    },
  };
}

/** Runs a plan through the code that the services run. `samples` shortens every enrolment. */
export async function run(
  method: Method,
  folds: Fold[],
  options: { cold: boolean; samples?: number; onProgress: (share: number) => void },
): Promise<Run> {
  const total = sum(folds, ({ trials }) => trials.length);
  const outcomes: Outcome[] = [];
  const admitted = new Set<Account>();
  options.onProgress(0);
  for (const { accounts, cohort, trials } of folds.filter((fold) => fold.accounts.length)) {
    const site = new OfflineSite(method, { train: !options.cold });
    for (const { enroll, text } of cohort) site.addToCohort(enroll, text);
    // Names come from files, and need not be unique.
    const ids = new Map(accounts.map((account, index) => [account, String(index)]));
    for (const [account, id] of ids) {
      if (site.enrol(id, account.enroll.slice(0, options.samples), account.text)) admitted.add(account);
    }
    for (const trial of trials) {
      const [verdict = UNUSABLE] = await site.verify([ids.get(trial.account) ?? ''], trial.capture, trial.account.text);
      if (Number.isNaN(verdict.score)) throw new Error(`${method.name} gave a score that is not a number`);
      options.onProgress(outcomes.push({ ...verdict, trial }) / total);
    }
  }
  return { outcomes, admitted };
}

export const ofKind = (outcomes: Outcome[], kind: Trial['kind']): Outcome[] =>
  outcomes.filter(({ trial }) => trial.kind === kind);
