import type { Attack, Estimate, Weeks } from '@paraph/evaluation';

export const ATTACKS: Record<Attack, { title: string; accepted: string; meaning: string }> = {
  guess: { title: 'Guesses', accepted: 'Guesses accepted', meaning: 'Other people write something else.' },
  known: {
    title: 'Known content',
    accepted: 'Accepted, knowing the content',
    meaning: 'Other people write the same thing, in their own way.',
  },
  forgery: { title: 'Forgeries', accepted: 'Forgeries accepted', meaning: 'Other people imitate the owner.' },
};

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export const percent = (share: number): string => `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;

/** A rate finer than one trial is not claimed; only its upper bound is. Nor is one from too few trials. */
export function claim({ rate, low, high, trials, inconclusive }: Estimate): { figure: string; interval?: string } {
  const interval = `${percent(low)} to ${percent(high)}`;
  if (inconclusive) return { figure: 'inconclusive', interval };
  if (Math.round(1e6 * rate * trials) < 1e6) return { figure: `under ${percent(high)}` };
  return { figure: percent(rate), interval };
}

/** The figures of weeks at a shared device, each with its label and its meaning. Null is not measured. */
export const weeksRows = (weeks: Weeks): [label: string, meaning: string, figure: Estimate | null][] => [
  ['Sittings with a retry', "The owner's first try failed.", weeks.retried],
  ['Sittings turned away', 'All three tries failed, and the owner needed another way in.', weeks.turnedAway],
  ['Accounts opened when new', 'Five tries a day, straight after enrolment.', weeks.openedNew],
  ['Accounts opened after use', "Five tries a day, after the owner's last sitting.", weeks.openedUsed],
  ['Accounts opened patiently', "Two tries after each of the owner's sittings.", weeks.openedPatiently],
  ['Accounts opened at all', 'By at least one of those three attacks.', weeks.openedAtAll],
  [
    'Later equal error rate',
    `Of the informed score, after the owner's first ${weeks.season} attempts.`,
    weeks.laterEqualError,
  ],
];
