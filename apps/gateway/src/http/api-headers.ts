import { IDEMPOTENCY_HEADER, SIGNATURE_HEADER } from '@paraph/contracts';
import cors from 'cors';
import type { RequestHandler } from 'express';

const unstored: RequestHandler = (_, response, next) => {
  response.setHeader('cache-control', 'no-store');
  response.setHeader('x-content-type-options', 'nosniff');
  next();
};

/** The API reads no cookie, so a kiosk or headset app may call it from any origin. */
const anyOrigin = cors({
  allowedHeaders: ['authorization', 'content-type', IDEMPOTENCY_HEADER, SIGNATURE_HEADER],
  maxAge: 86_400,
});

export const apiHeaders: RequestHandler[] = [unstored, anyOrigin];
