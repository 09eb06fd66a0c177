import { Injectable } from '@nestjs/common';
import { IDEMPOTENCY_HEADER } from '@paraph/contracts';
import { log } from '@paraph/service';
import { IdempotencyRecordsRepository } from '@paraph/store';
import { MINUTE_MS } from '../site/durations';
import type { GuardedRequest } from './request';

const KEPT_MS = 30 * MINUTE_MS;

/**
 * What a repeat of the request has in common with it, if it may be repeated. A new device's key stands in for the header.
 * A page that was reloaded has only its code and that key left, so those two alone get the answer as well.
 */
function identitiesOf({ headers, path, body = {} }: GuardedRequest): string[] {
  const { nonce, ...input } = body;
  const { code, device, serial } = input;
  // Joining by serial number can be repeated as it is, and a kept answer would hide that the device was revoked since.
  if (device && serial) return [];
  const key = device ? 'device' : headers[IDEMPOTENCY_HEADER];
  const inputs = key ? [input, ...(code && device ? [{ code, device }] : [])] : [];
  return [...new Set(inputs.map((each) => JSON.stringify([key, path, headers.authorization, each])))];
}

/** Gives a request that has already succeeded the same answer again, for a client whose first answer was lost. */
@Injectable()
export class Idempotency {
  constructor(private readonly records: IdempotencyRecordsRepository) {}

  async once(request: GuardedRequest, work: () => Promise<unknown>): Promise<unknown> {
    const identities = identitiesOf(request);
    if (!identities.length) return work();
    const earlier = await this.records.find(identities[0]);
    if (earlier) return earlier;
    const answer = await work();
    const expiresAt = new Date(Date.now() + KEPT_MS);
    await Promise.all(identities.map((identity) => this.records.put(identity, answer, expiresAt))).catch(
      (err: unknown) => log.warn({ err }, 'An answer was not kept for a retry'),
    );
    return answer;
  }
}
