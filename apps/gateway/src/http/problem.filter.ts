import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { problemOf } from '@paraph/service';
import type { Response } from 'express';
import type { GuardedRequest } from './request';

/** What Nest's router refuses is the client's fault too. */
function routingProblem(error: unknown): Problem | undefined {
  if (!(error instanceof HttpException) || error.getStatus() >= 500) return undefined;
  return error.getStatus() === 404 ? new Problem('not-found', 'There is no such route') : new Problem('bad-request');
}

export function sendProblem(response: Response, problem: Problem): void {
  const document = problem.toJSON();
  response.locals.outcome = problem.code;
  if (document.retryAfterSeconds) response.set('retry-after', String(document.retryAfterSeconds));
  if (document.status === 401) response.set('www-authenticate', 'Bearer');
  response.status(document.status).type('application/problem+json').json(document);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const problem = routingProblem(error) ?? problemOf(error, (response.req as GuardedRequest).trace);
    if (response.headersSent) response.destroy();
    else sendProblem(response, problem);
  }
}
