import { calibrated, type Calibration } from '../calibration';
import type { Match } from '../method';
import type { Cues } from './cues';
import { FUSION } from './tuning';

/** A logistic regression, whose output is the log odds that the owner wrote the attempt. */
export interface Regression {
  weights: Partial<Cues>;
  bias: number;
}

export interface Regressions {
  /** What was written: the owner against people who write something else. */
  content: Regression;
  /** How it was written: the owner against people who write the same. */
  manner: Regression;
}

/** The fitted constants of one source. */
export interface Fusion extends Regressions {
  guessers: Calibration;
  informed: Calibration;
}

export interface Evidence {
  againstGuessers: number;
  againstInformed: number;
}

function logOdds(cues: Cues, { weights, bias }: Regression): number {
  return Object.entries(weights).reduce((total, [name, weight]) => total + weight * cues[name as keyof Cues], bias);
}

/**
 * A guesser has neither the content nor the manner, so both count against one. But an owner on a bad day still writes the
 * right thing, so there the manner can only speak for the attempt.
 */
export function evidenceOf(cues: Cues, { content, manner }: Regressions): Evidence {
  const againstInformed = logOdds(cues, manner);
  const floored = Math.log1p(Math.exp(againstInformed));
  return {
    againstGuessers: FUSION.contentWeight * logOdds(cues, content) + floored - cues.simplicity - cues.blur,
    againstInformed,
  };
}

export function matchOf(cues: Cues, fusion: Fusion): Match {
  const { againstGuessers, againstInformed } = evidenceOf(cues, fusion);
  return {
    score: calibrated(againstGuessers, fusion.guessers),
    informedScore: calibrated(againstInformed, fusion.informed),
  };
}
