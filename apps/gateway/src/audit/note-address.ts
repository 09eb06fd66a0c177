import { isIP } from 'node:net';
import { callerAddress } from '@paraph/store';
import type { RequestHandler } from 'express';

/** Lets whatever a request records say where it came from. A trusted proxy may pass on any text, so that is checked. */
export const noteAddress: RequestHandler = ({ ip = '' }, _, next) =>
  callerAddress.run(isIP(ip) ? ip.replace(/^::ffff:(?=\d+\.)|%.*/i, '').toLowerCase() : undefined, next);
