import type { Account } from './corpus';
import type { TrialScore } from './report';
import type { Outcome } from './run';

const finite = (score: number): number | null => (Number.isFinite(score) ? score : null);

/** Every trial with its scores, so that others can check the report or draw their own curves. */
export function trialScores(accounts: Account[], outcomes: Outcome[]): TrialScore[] {
  const recordings = new Map(
    accounts.flatMap((account) =>
      (['enroll', 'genuine', 'forgery'] as const).flatMap((role) =>
        account[role].map((capture, n) => [capture, `${account.name} ${role} ${n + 1}`] as const),
      ),
    ),
  );
  return outcomes.map(({ trial, score, informedScore, accepted, acceptedWhenStrict }) => ({
    account: trial.account.name,
    writer: trial.account.writer,
    kind: trial.kind,
    attacker: trial.attacker ?? null,
    recording: recordings.get(trial.capture) ?? '',
    score: finite(score),
    informedScore: finite(informedScore),
    accepted,
    acceptedWhenStrict,
  }));
}
