import { pipeline } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import type { Problem } from '@paraph/contracts';
import { problemOf } from '@paraph/service';
import type { Response } from 'express';
import type { GuardedRequest } from './request';

export function sendAnswer(response: Response, answer: unknown): void {
  if (answer instanceof StreamableFile) return sendFile(response, answer);
  const body = JSON.stringify(answer);
  response.setHeader('content-type', 'application/json; charset=utf-8');
  response.setHeader('content-length', Buffer.byteLength(body)).end(body);
}

/** If the file fails halfway, its connection is cut, so that the client does not take a part for the whole. */
function sendFile(response: Response, file: StreamableFile): void {
  const { type, disposition } = file.getHeaders();
  response.set({ 'content-type': type, 'content-disposition': disposition });
  pipeline(file.getStream(), response, (error) => {
    if (error && error.code !== 'ERR_STREAM_PREMATURE_CLOSE') sendError(response, error);
  });
}

export function sendProblem(response: Response, problem: Problem): void {
  const document = problem.toJSON();
  response.locals.outcome = problem.code;
  if (document.retryAfterSeconds) response.set('retry-after', String(document.retryAfterSeconds));
  if (document.status === 401) response.set('www-authenticate', 'Bearer');
  response.status(document.status).type('application/problem+json').json(document);
}

export function sendError(response: Response, error: unknown): void {
  const problem = problemOf(error, (response.req as GuardedRequest).trace);
  if (response.headersSent) response.destroy();
  else sendProblem(response, problem);
}
