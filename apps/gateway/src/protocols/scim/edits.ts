import * as z from 'zod';
import { ScimError } from './errors';
import { SCIM_LIMITS } from './limits';
import { plainName } from './names';
import { attributesOf, entriesOf, listOf, valueOf } from './values';

/** One change to one attribute. Every form of POST, PUT and PATCH comes down to a list of these. */
export interface Edit {
  op: 'add' | 'replace' | 'remove';
  /** In lower case, with its sub-attribute: `name.givenname`. */
  attribute: string;
  /** What stood in brackets, to pick among its values. */
  filter?: string;
  value: unknown;
}

const PATH = /^([^[\]\s]+)(?:\[(.+)\](\.[\w$-]+)?)?$/;

/** Entra capitalises them. */
const Op = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['add', 'replace', 'remove']));

function editAt(op: Edit['op'], path: string, value: unknown): Edit | undefined {
  const match = PATH.exec(path);
  if (!match) return undefined;
  return { op, attribute: plainName(match[1] + (match.at(3) ?? '')), filter: match.at(2), value };
}

/** With no path, each key of the value is one. Entra sends keys such as `name.givenName`. */
export const editsOfResource = (resource: unknown, op: Edit['op'] = 'replace'): Edit[] =>
  entriesOf('The resource', resource).flatMap(([path, value]) => editAt(op, path, value) ?? []);

function editsOfOperation(operation: unknown, known: string[]): Edit[] {
  const fields = attributesOf('An operation', operation);
  const op = valueOf('op', Op, fields.op);
  const path = valueOf('path', z.string().max(SCIM_LIMITS.filterCharacters).nullish(), fields.path);
  if (op !== 'remove' && fields.value === undefined) throw new ScimError('invalidValue', `${op} needs a value`);
  if (!path && op === 'remove') throw new ScimError('noTarget', 'remove needs a path');
  if (!path) return editsOfResource(fields.value, op);

  const edit = editAt(op, path, fields.value);
  if (edit?.attribute.startsWith('urn:')) return [];
  const [name] = edit?.attribute.split('.') ?? [];
  if (['id', 'meta', 'groups'].includes(name)) throw new ScimError('mutability', `${name} is read-only`);
  if (!edit || !known.includes(name)) throw new ScimError('invalidPath', `${path} is not the path of an attribute`);
  return [edit];
}

/**
 * RFC 7644, 3.5.2. An extension's attributes are passed over. Any other path must name one of the `known` attributes,
 * so that a misspelt `active` does not pass for an offboarding.
 */
export function editsOfPatch(body: unknown, known: string[]): Edit[] {
  const operations = listOf('Operations', attributesOf('The body', body).operations, SCIM_LIMITS.operations);
  if (!operations.length) throw new ScimError('invalidSyntax', 'Operations must hold at least one operation');
  return operations.flatMap((operation) => editsOfOperation(operation, known));
}
