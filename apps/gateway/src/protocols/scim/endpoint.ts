import { Router, type Request, type Response } from 'express';
import { found } from '../../http/found';
import type { Administrator } from '../../http/callers';
import { conditionOf, EVERYTHING } from './conditions';
import { editsOfPatch, editsOfResource } from './edits';
import { parseFilter } from './filter';
import { listResponse, queryOf, type Query } from './query';
import type { Representation, Resources } from './resource';
import { isId } from './values';

const callerOf = ({ locals }: Response): Administrator => locals.caller as Administrator;

/** RFC 7644, 3.3 to 3.6, for one kind of resource. A request is read whole before it changes anything. */
export function endpoint<Item extends { id: string }>(resources: Resources<Item>, baseUrl: string): Router {
  const path = `/${resources.type}s`;

  const named = async ({ params: { id } }: Request): Promise<Item> =>
    found(isId(id) ? await resources.find(id) : undefined, resources.type.toLowerCase());

  const show = async (items: Item[], { projection }: Query): Promise<Representation[]> =>
    (await resources.represent(items, projection.wants)).map((resource) => projection.apply(resource));

  const showOne = async (item: Item, query: Query): Promise<Representation> => (await show([item], query))[0];

  async function search(query: Query): Promise<object> {
    const { filter, startIndex, count } = query;
    const condition = filter === undefined ? EVERYTHING : conditionOf(parseFilter(filter), resources.searchable);
    const { items, total } = await resources.list({ condition, offset: startIndex - 1, limit: count });
    return listResponse(await show(items, query), total, startIndex);
  }

  return Router()
    .get(path, async (request, response) => response.json(await search(queryOf(request.query))))
    .post(`${path}/.search`, async (request, response) => response.json(await search(queryOf(request.body))))
    .get(`${path}/:id`, async (request, response) =>
      response.json(await showOne(await named(request), queryOf(request.query))),
    )
    .post(path, async (request, response) => {
      const query = queryOf(request.query);
      const item = await resources.create(editsOfResource(request.body), callerOf(response));
      const resource = await showOne(item, query);
      response.status(201).location(`${baseUrl}${path}/${item.id}`).json(resource);
    })
    .put(`${path}/:id`, async (request, response) => {
      const query = queryOf(request.query);
      const item = await resources.replace(await named(request), editsOfResource(request.body), callerOf(response));
      response.json(await showOne(item, query));
    })
    .patch(`${path}/:id`, async (request, response) => {
      const query = queryOf(request.query);
      const edits = editsOfPatch(request.body, resources.attributes);
      const item = await resources.patch(await named(request), edits, callerOf(response));
      // A group may be huge, and is sent back only on request (RFC 7644, 3.5.2).
      if (resources.type === 'Group' && !query.attributes.length) response.status(204).end();
      else response.json(await showOne(item, query));
    })
    .delete(`${path}/:id`, async (request, response) => {
      await resources.remove(await named(request), callerOf(response));
      response.status(204).end();
    });
}
