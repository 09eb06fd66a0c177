// Which attempts spend a person's tries, and which sign-ins cancel their failures.
import type { Claimant, Device } from '@paraph/store';
import { allows, type Judged } from './acts';
import { has, lowestOf, mayBeDecoy } from './proofs';

/** Whatever a watcher can forge has a budget of tries where anybody can walk up. */
export const drawsOnBudget = ({ isForgeable = false }: { isForgeable?: boolean }, { poolId }: Device): boolean =>
  isForgeable && poolId !== null;

/** Whether a sign-in ends the run of failures on the way in that it used. */
export function endsFailures(signIn: Judged, { credentials }: Claimant): boolean {
  const ceiling = lowestOf(signIn.proofs.find(({ kind }) => kind === 'gesture')?.ceiling);
  const passcodes = credentials.filter(({ purpose }) => purpose !== 'id');
  return allows(signIn, { name: 'end-failures' }) && !mayBeDecoy(ceiling, passcodes);
}

/** Only the passcode wins back tries at it. A drawn one-time code is no secret. */
export const regainsTries = (signIn: Judged, person: Claimant): boolean =>
  has(signIn.proofs, 'gesture') && endsFailures(signIn, person);
