import { Problem } from '@paraph/contracts';
import { Router, type RequestHandler } from 'express';
import type { Administrators } from '../../flows/access/administrators';
import { jsonReader } from '../../http/json-body';
import { bearerOf } from '../../http/request';
import type { Site } from '../../site/site';
import { discovery } from './discovery';
import { endpoint } from './endpoint';
import { ScimError, sendError } from './errors';
import type { Groups } from './groups';
import { SCIM_LIMITS } from './limits';
import { baseUrlOf, MEDIA_TYPE, SCIM_PATH } from './names';
import type { Users } from './users';

const refuse =
  (status: number, detail: string): RequestHandler =>
  () => {
    throw new ScimError(undefined, detail, status);
  };

const asSyntaxError = (error: unknown): unknown =>
  error instanceof Problem && error.code === 'bad-request' ? new ScimError('invalidSyntax', error.message) : error;

/** SCIM 2.0 (RFC 7643 and 7644). No body is read before its sender is known. */
export function scimRouter(users: Users, groups: Groups, administrators: Administrators, site: Site): Router {
  const baseUrl = baseUrlOf(site);
  const [readPlain, readGroup] = [SCIM_LIMITS.bodyBytes, SCIM_LIMITS.groupBodyBytes].map(jsonReader);
  const service = Router()
    .use(async (request, response, next) => {
      response.type(MEDIA_TYPE).set({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
      response.locals.caller = { ...(await administrators.authenticate(bearerOf(request), 'scim')), isDirectory: true };
      const read = /^\/groups(?!\/\.search)/i.test(request.path) ? readGroup : readPlain;
      read(request, response, (error: unknown) => next(asSyntaxError(error)));
    })
    .use(endpoint(users, baseUrl))
    .use(endpoint(groups, baseUrl))
    .use(discovery(baseUrl))
    .all(['/Bulk', '/Me', '/.search'], refuse(501, 'That part of SCIM is not supported'))
    .use(refuse(404, `There is no such endpoint; users are at ${baseUrl}/Users`))
    .use(sendError);
  return Router().use(SCIM_PATH, service);
}
