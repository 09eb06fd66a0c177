import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';
import { isSecondFactor, Problem } from '@paraph/contracts';
import { ClientsRepository } from '@paraph/store';
import { text } from 'express';
import { isAt, OIDC_ROUTES } from '../paths';
import type { Middleware } from './context';

const readForm: (request: IncomingMessage, response: ServerResponse) => Promise<void> = promisify(
  text({ type: 'application/x-www-form-urlencoded', limit: '16kb', inflate: false }),
);

/**
 * An app may post its request to sign in or out. A browser sends no cookie with another site's post, so it is sent round
 * again with a GET. A second factor needs no cookie, and its hint stays out of addresses.
 */
@Injectable()
export class PostedRequests {
  constructor(private readonly clients: ClientsRepository) {}

  readonly step: Middleware = async (ctx, next) => {
    const route = [OIDC_ROUTES.authorization, OIDC_ROUTES.end_session].find((path) => isAt(ctx.path, path));
    if (ctx.method !== 'POST' || !route) return next();
    await readForm(ctx.req, ctx.res).catch(() => {
      throw new Problem('bad-request', 'The body must be a form of 16 kB at most');
    });
    const params = new URLSearchParams((ctx.req as { body?: string }).body);
    const client = await this.clients.find(params.get('client_id') ?? '');
    if (route === OIDC_ROUTES.authorization && client && isSecondFactor(client)) {
      ctx.method = 'GET';
      ctx.querystring = params.toString();
      return next();
    }
    ctx.status = 303;
    ctx.redirect(`${route}?${params.toString()}`);
  };
}
