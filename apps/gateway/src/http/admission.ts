import { LIMITS } from '@paraph/contracts';
import { overload } from '@paraph/service';
import type { Request, RequestHandler } from 'express';
import type { GuardedRequest } from './request';
import { isFileOrProbe } from './observation';
import { sendProblem } from './problem.filter';

/** What large bodies may hold between them. Ordinary sign-ins are below the first size, so uploads cannot crowd them out. */
const LARGE_BODY_BYTES = 256 * 1024;
const HELD_BYTES = 6 * LIMITS.requestBytes;

/** A body of unknown length may be the largest, until it has arrived. */
const announcedBytes = ({ headers }: Request): number =>
  Math.min(LIMITS.requestBytes, headers['transfer-encoding'] ? Infinity : Number(headers['content-length'] ?? 0));

/**
 * Turns away at once what could only wait and then time out. A request counts as work once it has arrived whole, so
 * slow senders take nobody's place.
 */
export function admission(mostRequests: number): RequestHandler {
  const working = new Set<Request>();
  let heldBytes = 0;

  return (request: GuardedRequest, response, next) => {
    if (isFileOrProbe(request)) return next();
    const bodyBytes = announcedBytes(request);
    const isTooMuch = bodyBytes > LARGE_BODY_BYTES && heldBytes + bodyBytes > HELD_BYTES;
    if (isTooMuch || working.size >= mostRequests) return sendProblem(response, overload());

    let ownBytes = 0;
    const hold = (bytes: number): void => {
      const counted = bytes > LARGE_BODY_BYTES ? bytes : 0;
      heldBytes += counted - ownBytes;
      ownBytes = counted;
    };
    const work = (): void => {
      hold(request.rawBody?.length ?? bodyBytes);
      working.add(request);
    };
    hold(bodyBytes);
    if (bodyBytes) request.once('end', () => queueMicrotask(() => response.closed || work()));
    else work();
    response.once('close', () => {
      hold(0);
      working.delete(request);
    });
    next();
  };
}
