import { Injectable } from '@nestjs/common';
import { IDEMPOTENT_ROUTES, readInput, ROUTES, type Route, type RouteName, type Verb } from '@paraph/contracts';
import { Router, type RequestHandler } from 'express';
import { sendAnswer, sendError } from '../../http/answers';
import { Endpoints } from '../../http/endpoint';
import { Idempotency } from '../../http/idempotency';
import type { GuardedRequest } from '../../http/request';
import { AccessGuard } from './access-guard';

const hasParameter = (name: RouteName): number => Number(ROUTES[name][1].includes(':'));

/**
 * Serves the JSON API from its table of routes. The table already says all that Nest's guards, pipes and interceptors
 * would look up for each request, and they would hold each capture in memory until a full collection.
 */
@Injectable()
export class ApiRouter {
  constructor(
    private readonly endpoints: Endpoints,
    private readonly guard: AccessGuard,
    private readonly idempotency: Idempotency,
  ) {}

  /** Routes are tried in the table's order, which begins with a sign-in's, and fixed paths before those with a parameter. */
  build(): RequestHandler {
    const router = Router();
    for (const name of (Object.keys(ROUTES) as RouteName[]).sort((a, b) => hasParameter(a) - hasParameter(b))) {
      const [verb, path] = ROUTES[name];
      router[verb.toLowerCase() as Lowercase<Verb>](path, this.serve(name));
    }
    return router;
  }

  private serve(name: RouteName): RequestHandler {
    const [, , access, right]: Route = ROUTES[name];
    const handle = this.endpoints.handlerOf(name);
    const isIdempotent = IDEMPOTENT_ROUTES.includes(name);
    return async (request: GuardedRequest, response) => {
      try {
        request.caller = await this.guard.callerOf(request, access, right);
        if (request.unparsed) request.body = request.unparsed.parse();
        const answer = (): Promise<unknown> => handle(readInput(name, request), request.caller);
        sendAnswer(response, await (isIdempotent ? this.idempotency.once(request, answer) : answer()));
      } catch (error) {
        sendError(response, error);
      }
    };
  }
}
