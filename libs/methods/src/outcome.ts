import type { Purpose, Strictness } from '@paraph/contracts';
import { acceptsAll, fuse } from './fuse';
import type { Match } from './method';
import { isSamePasscode, SHARED_BAR } from './strictness';

export interface Conditions {
  purpose: Purpose;
  strictness: Strictness;
  /** Whether the gesture stands alone at a shared device. */
  sharedDevice: boolean;
}

/** The verdict on a sign-in of one or more gestures, the primary first. Only a near miss spends a try of the budget. */
export function outcomeOf(
  matches: Match[],
  { purpose, strictness, sharedDevice }: Conditions,
): 'accepted' | 'near-miss' | 'mismatch' {
  const clearsSharedBar = !sharedDevice || fuse(matches).informedScore >= SHARED_BAR;
  if (clearsSharedBar && acceptsAll(matches, purpose, strictness)) return 'accepted';
  return isSamePasscode(matches[0]) ? 'near-miss' : 'mismatch';
}
