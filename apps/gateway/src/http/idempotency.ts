import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { IDEMPOTENCY_HEADER } from '@paraph/contracts';
import { log } from '@paraph/service';
import { IdempotencyRecordsRepository } from '@paraph/store';
import { lastValueFrom, of, type Observable } from 'rxjs';
import { MINUTE_MS } from '../site/durations';
import type { GuardedRequest } from './request';

const KEPT_MS = 30 * MINUTE_MS;

/** What a repeat of the request has in common with it, if it may be repeated. A new device's key stands in for the header. */
function identityOf({ headers, path, body = {} }: GuardedRequest): string | undefined {
  const { nonce, ...input } = body;
  const key = 'device' in input ? 'device' : headers[IDEMPOTENCY_HEADER];
  return key && JSON.stringify([key, path, headers.authorization, input]);
}

/** Gives a request that has already succeeded the same answer again, for a client whose first answer was lost. */
@Injectable()
export class Idempotency implements NestInterceptor {
  constructor(private readonly records: IdempotencyRecordsRepository) {}

  async intercept(context: ExecutionContext, next: CallHandler<unknown>): Promise<Observable<unknown>> {
    const identity = identityOf(context.switchToHttp().getRequest<GuardedRequest>());
    if (!identity) return next.handle();
    const earlier = await this.records.find(identity);
    if (earlier) return of(earlier);
    const answer = await lastValueFrom(next.handle());
    await this.records
      .put(identity, answer, new Date(Date.now() + KEPT_MS))
      .catch((err: unknown) => log.warn({ err }, 'An answer was not kept for a retry'));
    return of(answer);
  }
}
