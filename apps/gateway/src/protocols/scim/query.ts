import { parse } from '@paraph/contracts';
import * as z from 'zod';
import { SCIM_LIMITS } from './limits';
import { messageSchema } from './names';
import { Projection } from './projection';
import type { Representation } from './resource';
import { attributesOf } from './values';

/** RFC 7644, 3.4.2.4: a number out of range is read as the nearest one in it. */
const clamped = (least: number, most: number) =>
  z.coerce
    .number('must be a whole number')
    .int('must be a whole number')
    .transform((number) => Math.min(most, Math.max(least, number)));

/** Separated by commas in a URL, and a list in a search's body. */
const Names = z
  .union([z.string().transform((text) => text.split(',')), z.array(z.string())])
  .transform((names) => names.map((name) => name.trim()).filter(Boolean))
  .default([]);

const Query = z
  .object({
    filter: z.string().optional(),
    startindex: clamped(1, 2 ** 31).default(1),
    count: clamped(0, SCIM_LIMITS.pageSize).default(100),
    attributes: Names,
    excludedattributes: Names,
  })
  .transform(({ startindex, excludedattributes, ...query }) => ({
    ...query,
    startIndex: startindex,
    projection: new Projection(query.attributes, excludedattributes),
  }));
export type Query = z.output<typeof Query>;

export const queryOf = (parameters: unknown): Query => parse(Query, attributesOf('The query', parameters));

export const listResponse = (resources: Representation[], totalResults = resources.length, startIndex = 1): object => ({
  schemas: [messageSchema('ListResponse')],
  totalResults,
  startIndex,
  itemsPerPage: resources.length,
  Resources: resources,
});
