import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import type { Response } from 'express';
import { sendError } from './answers';

/** What Nest's router refuses is the client's fault too. */
function routingProblem(error: unknown): Problem | undefined {
  if (!(error instanceof HttpException) || error.getStatus() >= 500) return undefined;
  return error.getStatus() === 404 ? new Problem('not-found', 'There is no such route') : new Problem('bad-request');
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendError(host.switchToHttp().getResponse<Response>(), routingProblem(error) ?? error);
  }
}
