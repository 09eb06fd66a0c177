// Every request passes here before any route reads it, so these bounds hold for the API and for each protocol alike.
import { LIMITS } from '@paraph/contracts';
import { overload } from '@paraph/service';
import type { RequestHandler, Response } from 'express';
import { Allowances } from './allowances';
import { isFileOrProbe } from './observation';
import { sendProblem } from './answers';
import type { GuardedRequest } from './request';
import { LARGE_BODY_BYTES, Upload } from './upload';

/** What the bodies of all requests under way may hold between them. */
const MOST_HELD_BYTES = 4 * LIMITS.requestBytes;
/** A known sender's upload gives way to another only once it has taken this long. */
const STALLED_MS = 10_000;
/** How long a sender who has spent their allowance waits for each further refusal. */
const REFUSAL_PAUSE_MS = 250;
/** Closing a connection with unread data resets it, so its client first gets a moment to read the answer. */
const LINGER_MS = 1000;
/** A connection is closed once its client has taken nothing of a finished answer for this long. */
const UNREAD_MS = 60_000;

const isRefusal = ({ statusCode }: Response): boolean => statusCode >= 400 && statusCode < 500;

/** Keeps a flood to a few requests a second on each connection. Whatever succeeds from the same address is not delayed. */
function pauseBeforeRefusal(response: Response, onRefusal: () => void): void {
  const end = response.end.bind(response);
  response.end = ((...args: Parameters<typeof end>) => {
    if (!isRefusal(response)) return end(...args);
    if (!response.headersSent) response.writeHead(response.statusCode);
    onRefusal();
    setTimeout(end, REFUSAL_PAUSE_MS, ...args);
    return response;
  }) as typeof end;
}

/** Reads the rest of a body that nobody wants, so that its connection can be used again, for as long as the sender can pay. */
function discardRest(request: GuardedRequest, upload: Upload): void {
  const hangUp = (): void => {
    request.pause();
    setTimeout(() => request.socket.destroy(), LINGER_MS).unref();
  };
  request.onBytes = (bytes) => {
    upload.chargeWaste(bytes);
    if (!upload.isOverdrawn) return;
    request.onBytes = undefined;
    hangUp();
  };
  if (!request.complete && upload.isOverdrawn) hangUp();
  else request.resume();
}

/**
 * Turns away at once what could only wait and then time out. A request counts as work once it has arrived whole, and
 * holds only the bytes that have arrived, so slow senders take nobody's place.
 */
export function admission(mostRequests: number): RequestHandler {
  const allowances = new Allowances();
  const working = new Set<Upload>();
  /** The uploads that hold bytes and are not yet whole, oldest first, each with the way to release them. */
  const arriving = new Map<Upload, () => void>();
  let heldBytes = 0;

  function firstToGiveWay(newest: Upload): Upload | undefined {
    let oldest: Upload | undefined;
    for (const upload of arriving.keys()) {
      if (upload === newest) continue;
      if (upload.isFromStranger) return upload;
      oldest ??= upload;
    }
    if (oldest && performance.now() - oldest.startedMs > STALLED_MS) return oldest;
    return newest.bytes > LARGE_BODY_BYTES && arriving.has(newest) ? newest : undefined;
  }

  function makeRoomFor(newest: Upload): void {
    while (heldBytes > MOST_HELD_BYTES) {
      const upload = firstToGiveWay(newest);
      if (!upload) return;
      arriving.get(upload)?.();
      upload.refuse(overload());
    }
  }

  return (request: GuardedRequest, response, next) => {
    const upload = (request.upload = new Upload(request, allowances));
    if (!upload.hasBody && isFileOrProbe(request)) return next();

    let isReleased = false;
    const release = (wasInVain = true): void => {
      if (isReleased) return;
      isReleased = true;
      request.onBytes = undefined;
      heldBytes -= upload.bytes;
      arriving.delete(upload);
      working.delete(upload);
      upload.settle({ wasInVain });
    };
    response.once('close', () => {
      release(isRefusal(response) || !response.writableEnded);
      if (upload.hasBody && !request.readableEnded) discardRest(request, upload);
    });
    // An answer that its client is slow to read, or never reads, is no longer work.
    response.once('prefinish', () => {
      working.delete(upload);
      if (response.writableLength) request.socket.setTimeout(UNREAD_MS);
    });
    if (upload.isOverdrawn) pauseBeforeRefusal(response, release);

    if (upload.hasBody) {
      request.onBytes = (bytes) => {
        upload.bytes += bytes;
        heldBytes += bytes;
        arriving.set(upload, release);
        makeRoomFor(upload);
      };
      request.once('end', () => {
        arriving.delete(upload);
        if (!isReleased && !response.writableEnded) working.add(upload);
      });
      // Node discards a body that was never read by itself, however long it is. After this it leaves that to us.
      request.read(0);
    }
    if (working.size >= mostRequests) return sendProblem(response, overload());
    if (!upload.hasBody) working.add(upload);
    next();
  };
}
