import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { CLOCK_TOLERANCE_MS, Vault, type ShownKind } from '@paraph/store';
import type { Challenge } from '../../http/callers';
import { MINUTE_MS } from '../../site/durations';

export const NONCE_LIFETIME_MS = 5 * MINUTE_MS;

/** A nonce's expiry. It throws if that has passed. */
export function liveUntil(expiresMs: number): Date {
  const isFromFastClock = expiresMs > Date.now() + NONCE_LIFETIME_MS + CLOCK_TOLERANCE_MS;
  if (expiresMs < Date.now() || isFromFastClock) throw new Problem('bad-challenge', 'That challenge has expired');
  return new Date(expiresMs);
}

type Terms = Omit<Challenge, 'nonce'>;
type Carried = Omit<Terms, 'badge'> & { badge?: { kind: ShownKind; hash: string } };

/**
 * A nonce carries its challenge under a keyed hash, so nothing is stored until it is spent. Anyone can read it, so it
 * holds nothing that its asker did not know or is not shown.
 */
@Injectable()
export class Nonces {
  constructor(private readonly vault: Vault) {}

  issue({ badge, ...terms }: Terms): { nonce: string; expiresAt: Date } {
    const expiresAt = new Date(Date.now() + NONCE_LIFETIME_MS);
    const salt = randomBytes(16).toString('base64url');
    const carried: Carried = { badge: badge && { kind: badge.kind, hash: badge.hash.toString('base64url') }, ...terms };
    const body = Buffer.from(JSON.stringify([salt, expiresAt.getTime(), carried])).toString('base64url');
    return { nonce: `${body}.${this.vault.hash('nonce', body).toString('base64url')}`, expiresAt };
  }

  open(nonce: unknown): Challenge {
    if (typeof nonce !== 'string') throw new Problem('bad-request', 'nonce: is missing; ask for a challenge first');
    const [body, tag = ''] = nonce.split('.', 2);
    const [given, expected] = [Buffer.from(tag, 'base64url'), this.vault.hash('nonce', body)];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new Problem('bad-challenge', 'That nonce was not issued here');
    }
    const [salt, expiresMs, { badge: shown, ...terms }] = JSON.parse(Buffer.from(body, 'base64url').toString()) as [
      string,
      number,
      Carried,
    ];
    const badge = shown && { kind: shown.kind, hash: Buffer.from(shown.hash, 'base64url') };
    return { nonce: { id: Buffer.from(salt, 'base64url'), expiresAt: liveUntil(expiresMs) }, badge, ...terms };
  }
}
