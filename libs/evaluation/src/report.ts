import type { CaptureKind, MethodName, Strictness } from '@paraph/contracts';

/** `guess`: another person writes something else. `known`: they write the same, in their own way. `forgery`: they imitate. */
export type Attack = 'guess' | 'known' | 'forgery';

/** A share from 0 to 1, as observed, with its 95% confidence interval. */
export interface Estimate {
  rate: number;
  low: number;
  high: number;
  /** How many trials it rests on. A rate below one in this many says no more than `high` does. */
  trials: number;
  /** Whether the trials are too few for the rate to say anything that its interval does not. */
  inconclusive: boolean;
}

export interface Count extends Estimate {
  errors: number;
}

export interface CurvePoint {
  falseAccepts: number;
  falseRejects: number;
}

export interface AttackFigures {
  attack: Attack;
  trials: number;
  equalError: Estimate;
  /** Null where there are too few trials to find that threshold. */
  falseRejectsAt: { oneIn: number; trialsNeeded: number; falseRejects: Estimate | null }[];
  accepted: Record<Strictness, Count>;
  curve: CurvePoint[];
  histogram: { from: number; to: number; owners: number; impostors: number }[];
}

/** A score promises that an impostor reaches it once in 10^(score/10) tries at most. */
export interface Calibration {
  attack: Attack;
  /** Of `score` for guesses, and of `informedScore` for the other attacks. */
  level: number;
  promised: number;
  reached: Count;
  /** With `consistent` the interval holds the promised rate. It is as inconclusive as `too-few-trials`. */
  finding: 'kept' | 'consistent' | 'broken' | 'too-few-trials';
}

export interface AccountFigures {
  account: string;
  admitted: boolean;
  ownerTrials: number;
  ownerRejected: number;
  ownerMedianScore: number;
  /** Of all attacks together. */
  impostorTrials: number;
  impostorsAccepted: number;
  /** The same for each attack that was tried on it. */
  attacks: { attack: Attack; trials: number; accepted: number; bestScore: number }[];
  bestImpostor: { score: number; attack: Attack; writer: string | null };
}

/** A matcher's figures on the sample of the trials that the slower comparisons use. */
export interface Comparison {
  attack: Attack;
  ownerTrials: number;
  impostorTrials: number;
  equalError: Estimate;
  curve: CurvePoint[];
}

export interface Identification {
  accounts: number;
  /** How often the right account is not among the first `rank`. */
  ranks: { rank: number; missed: Count }[];
}

/** Weeks at a shared device of a default pool, with its bar, its budget of tries and its learning. Null is not measured. */
export interface Weeks {
  /** The owners' sittings in which the first try failed, and in which all three did. */
  retried: Count;
  turnedAway: Count | null;
  /** Who attacked: forgers where the corpus has any, and else other people who wrote the same. */
  attack: Attack | null;
  /** Accounts opened with five tries a day, straight after enrolment and after the owner's last sitting. */
  openedNew: Count | null;
  openedUsed: Count | null;
  /** Accounts opened with two tries after each of the owner's sittings. */
  openedPatiently: Count | null;
  /** Accounts opened by at least one of those three attacks. */
  openedAtAll: Count | null;
  /** Of the informed score, once the owner has made their first `season` attempts. */
  laterEqualError: Estimate | null;
  season: number;
}

/** One attempt on one account. The scores are null for a capture that preprocessing refuses. */
export interface TrialScore {
  account: string;
  writer: string;
  kind: 'owner' | Attack;
  /** Who made the recording, for a guess and for known content. */
  attacker: string | null;
  /** Which recording it was, such as `p01 genuine 3`: whose account, its role, and its place in that role from 1. */
  recording: string;
  score: number | null;
  informedScore: number | null;
  accepted: boolean;
  acceptedWhenStrict: boolean;
}

export interface Report {
  format: 1;
  method: MethodName;
  kind: CaptureKind;
  cold: boolean;
  /** Whether the method only adds to another, and so accepts nobody by itself. */
  supplement: boolean;
  writers: number;
  accounts: number;
  /** What was left out or could not be measured, and why. */
  notes: string[];
  /** Accounts that the enrolment gate refuses. */
  refused: Count;
  ownerTrials: number;
  /** On the accounts that the gate admits; null if there are none. */
  ownersRejected: Record<Strictness, Count> | null;
  attacks: AttackFigures[];
  calibration: Calibration[];
  /** Null unless the recordings have sittings. */
  weeks: Weeks | null;
  weakestAccounts: AccountFigures[];
  identification: Identification | null;
  byEnrolmentSamples: { samples: number; attack: Attack; equalError: Estimate }[];
  /** Both matchers on the same trials. */
  paper: { ours: Comparison; theirs: Comparison }[] | null;
}

/** `share` runs from 0 to 1 in each stage. */
export type OnProgress = (stage: string, share: number) => void;
