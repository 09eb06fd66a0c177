import { timingSafeEqual } from 'node:crypto';
import type { StoredTemplate, Vault } from '@paraph/store';

export const hashPin = (vault: Vault, credentialId: string, pin: string): Buffer =>
  vault.hash('pin', `${credentialId}/${pin}`);

/** True also for a credential that has no PIN. */
export const pinMatches = (vault: Vault, { credentialId, record }: StoredTemplate, pin = ''): boolean =>
  !record.pinHash || timingSafeEqual(record.pinHash, hashPin(vault, credentialId, pin));
