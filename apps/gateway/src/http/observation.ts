import { ROUTES } from '@paraph/contracts';
import { Span } from '@paraph/service';
import type { Request, RequestHandler, Response } from 'express';
import { Counter } from 'prom-client';
import type { GuardedRequest } from './request';

const signIns = new Counter({
  name: 'paraph_sign_ins_total',
  help: 'Attempts from known devices, by method and by what the client was told',
  labelNames: ['method', 'outcome'],
});

const FILE_OR_PROBE = /^\/(assets\/|mediapipe\/|(healthz|readyz)$)/;

/** These cost next to nothing, and are neither counted nor turned away. */
export const isFileOrProbe = ({ method, path }: Request): boolean => method === 'GET' && FILE_OR_PROBE.test(path);

function outcomeOf({ locals, headersSent, statusCode }: Response): string {
  if (!headersSent) return 'abandoned';
  if (typeof locals.outcome === 'string') return locals.outcome;
  return statusCode < 400 ? 'ok' : statusCode < 500 ? 'refused' : statusCode === 503 ? 'unavailable' : 'internal';
}

function signInMethodOf({ caller }: GuardedRequest, route?: string): string | undefined {
  if (!caller || !('challenge' in caller)) return undefined;
  if (route === ROUTES.signInWithPassword[1]) return 'password';
  if (route === ROUTES.signInWithOwnDevice[1]) return 'own-device';
  if (route === ROUTES.identify[1]) return 'id';
  return route === ROUTES.attempt[1]
    ? caller.challenge.steps.find(({ purpose }) => purpose !== 'id')?.method
    : undefined;
}

/** Gives each request its trace id, and reports it by its route's pattern: a URL may hold a name or a code. */
export const observation: RequestHandler = (request: GuardedRequest, response, next) => {
  if (isFileOrProbe(request)) return next();
  const span = new Span(request.headers.traceparent);
  request.trace = span.trace;
  response.setHeader('x-request-id', span.traceId);
  response.on('close', () => {
    const route = (request.route as { path: string } | undefined)?.path;
    const [outcome, method] = [outcomeOf(response), signInMethodOf(request, route)];
    if (method) signIns.inc({ method, outcome });
    span.end({ stage: route ? `${request.method} ${route}` : 'other', outcome, method }, method ? 'info' : 'debug');
  });
  next();
};
