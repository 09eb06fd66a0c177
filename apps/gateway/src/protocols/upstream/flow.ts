import { Problem } from '@paraph/contracts';
import type { SpendableNonce, Vault } from '@paraph/store';
import { MINUTE_MS } from '../../site/durations';
import { newSecret } from '../../site/secrets';

const LIFETIME_MS = 15 * MINUTE_MS;

/** What ties a provider's answer to the request for it. */
export interface Flow {
  state: string;
  nonce: string;
  codeVerifier: string;
  once: SpendableNonce;
}

/** Only the browser that began a sign-in holds this. */
export const newFlowSecret = (): string => `${newSecret('paraph_flow')}.${Date.now() + LIFETIME_MS}`;

/** All of it is keyed hashes of the secret. So nothing is stored, any replica can finish, and the expiry cannot be altered. */
export function flowOf(vault: Vault, secret: string): Flow {
  const expiresAt = new Date(Number(secret.split('.').at(1)));
  const leftMs = expiresAt.getTime() - Date.now();
  if (!(leftMs > 0 && leftMs < 2 * LIFETIME_MS)) throw new Problem('bad-challenge', 'That sign-in has expired');
  const derive = (use: string): string => vault.hash(`upstream-${use}`, secret).toString('base64url');
  return {
    state: derive('state'),
    nonce: derive('nonce'),
    codeVerifier: derive('verifier'),
    once: { id: vault.hash('upstream-flow', secret), expiresAt },
  };
}
