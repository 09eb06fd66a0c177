import type { Purpose, Strictness } from '@paraph/contracts';
import type { Match } from './method';

/** The least that each purpose must score. An ID and a one-time code are no secrets, so every impostor is informed. */
const BARS: Record<Purpose, Record<Strictness, Match>> = {
  passcode: { standard: { score: 40, informedScore: 10 }, strict: { score: 50, informedScore: 20 } },
  code: { standard: { score: 20, informedScore: 20 }, strict: { score: 30, informedScore: 30 } },
  id: { standard: { score: 35, informedScore: 0 }, strict: { score: 35, informedScore: 0 } },
};

/** How far a match clears its bar; below zero it is refused. */
export function margin(match: Match, purpose: Purpose, strictness: Strictness): number {
  const bar = BARS[purpose][strictness];
  return Math.min(match.score - bar.score, match.informedScore - bar.informedScore);
}

export const accepts = (match: Match, purpose: Purpose, strictness: Strictness): boolean =>
  margin(match, purpose, strictness) >= 0;

/** The least informed score of a gesture that stands alone at a shared device, whatever the strictness. */
export const SHARED_BAR = 22;

/** One guesser in a hundred reaches this score, and nearly everyone who writes the right passcode. */
const SAME_PASSCODE = 20;

export const isSamePasscode = ({ score }: Match): boolean => score >= SAME_PASSCODE;

/** An ID must fit its account this much better than any other: "unidentified" costs a retry, the wrong account more. */
const ID_LEAD = 5;

/** Which of the candidates for an ID gesture wrote it, if one clearly did. With `allowTies`, one that it could pass for. */
export function bestAccepted<Key>(matches: Map<Key, Match>, { allowTies = false } = {}): Key | undefined {
  const ranked = [...matches].sort(([, a], [, b]) => b.score - a.score);
  if (!ranked.length) return undefined;
  const [key, best] = ranked[0];
  const lead = best.score - (ranked.at(1)?.[1].score ?? 0);
  return accepts(best, 'id', 'standard') && (allowTies || lead >= ID_LEAD) ? key : undefined;
}
