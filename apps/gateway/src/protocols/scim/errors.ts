import { PROBLEMS, type ProblemCode } from '@paraph/contracts';
import { problemOf } from '@paraph/service';
import type { ErrorRequestHandler } from 'express';
import type { GuardedRequest } from '../../http/request';
import { messageSchema } from './names';

/** RFC 7644, table 9. */
type ScimType =
  | 'invalidFilter'
  | 'invalidPath'
  | 'invalidSyntax'
  | 'invalidValue'
  | 'mutability'
  | 'noTarget'
  | 'tooMany'
  | 'uniqueness';

export class ScimError extends Error {
  constructor(
    readonly scimType: ScimType | undefined,
    detail: string,
    readonly status = 400,
  ) {
    super(detail);
  }
}

const SCIM_TYPES: Partial<Record<ProblemCode, ScimType>> = { 'bad-request': 'invalidValue', conflict: 'uniqueness' };

function scimErrorOf(error: unknown, { trace }: GuardedRequest): ScimError {
  if (error instanceof ScimError) return error;
  const { code, message } = problemOf(error, trace);
  return new ScimError(SCIM_TYPES[code], message, PROBLEMS[code].status);
}

/** RFC 7644, 3.12. */
export const sendError: ErrorRequestHandler = (error, request, response, next) => {
  if (response.headersSent) {
    next(error);
    return;
  }
  const { scimType, message: detail, status } = scimErrorOf(error, request);
  if (status === 401) response.set('www-authenticate', 'Bearer');
  if (status === 503) response.set('retry-after', '1');
  response.status(status).json({ schemas: [messageSchema('Error')], status: String(status), scimType, detail });
};
