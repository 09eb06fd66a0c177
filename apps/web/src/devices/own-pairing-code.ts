// A browser that used its own pairing code would give up its key, and be left with nothing to confirm the new one.
import type { SignedIn } from '@paraph/client';
import { knownDevices, remember } from './known-devices';
import { hashOf } from './sharing';

const hashOfCode = (code: string): Promise<string> => hashOf(code.toUpperCase().replace(/[^A-Z\d]/g, ''));

export const noteShownCode = async (person: SignedIn['person'], code: string): Promise<void> =>
  remember({ person }, { pairingCodeHash: await hashOfCode(code) });

export async function wasShownHere(code: string): Promise<boolean> {
  const hash = await hashOfCode(code);
  return (await knownDevices()).some(({ pairingCodeHash }) => pairingCodeHash === hash);
}
