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

interface Arrival {
  upload: Upload;
  stage: 'uncounted' | 'arriving' | 'working';
  /** Gives back all that the request holds. */
  release(): void;
}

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
  /**
   * The uploads that hold bytes and are not yet whole, oldest first. A Set would keep what has been deleted from it in
   * memory until the next full collection, and with each upload its whole request.
   */
  const arriving: Arrival[] = [];
  let heldBytes = 0;
  let working = 0;

  function firstToGiveWay(newest: Arrival): Arrival | undefined {
    const stranger = arriving.find((other) => other !== newest && other.upload.isFromStranger);
    if (stranger) return stranger;
    const oldest = arriving.find((other) => other !== newest);
    if (oldest && performance.now() - oldest.upload.startedMs > STALLED_MS) return oldest;
    return newest.upload.bytes > LARGE_BODY_BYTES && newest.stage === 'arriving' ? newest : undefined;
  }

  function makeRoomFor(newest: Arrival): void {
    while (heldBytes > MOST_HELD_BYTES) {
      const arrival = firstToGiveWay(newest);
      if (!arrival) return;
      arrival.release();
      arrival.upload.refuse(overload());
    }
  }

  function move(arrival: Arrival, stage: Arrival['stage']): void {
    if (arrival.stage === stage) return;
    if (arrival.stage === 'arriving') arriving.splice(arriving.lastIndexOf(arrival), 1);
    if (arrival.stage === 'working') working--;
    if (stage === 'arriving') arriving.push(arrival);
    if (stage === 'working') working++;
    arrival.stage = stage;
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
      move(arrival, 'uncounted');
      upload.settle({ wasInVain });
    };
    const arrival: Arrival = { upload, release, stage: 'uncounted' };
    response.once('close', () => {
      release(isRefusal(response) || !response.writableEnded);
      if (upload.hasBody && !request.readableEnded) discardRest(request, upload);
    });
    // An answer that its client is slow to read, or never reads, is no longer work.
    response.once('prefinish', () => {
      if (arrival.stage === 'working') move(arrival, 'uncounted');
      if (response.writableLength) request.socket.setTimeout(UNREAD_MS);
    });
    if (upload.isOverdrawn) pauseBeforeRefusal(response, release);

    if (upload.hasBody) {
      request.onBytes = (bytes) => {
        upload.bytes += bytes;
        heldBytes += bytes;
        move(arrival, 'arriving');
        makeRoomFor(arrival);
      };
      request.once('end', () => move(arrival, isReleased || response.writableEnded ? 'uncounted' : 'working'));
      // Node discards a body that was never read by itself, however long it is. After this it leaves that to us.
      request.read(0);
    }
    if (working >= mostRequests) return sendProblem(response, overload());
    if (!upload.hasBody) move(arrival, 'working');
    next();
  };
}
