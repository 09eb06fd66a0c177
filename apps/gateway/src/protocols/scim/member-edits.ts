import type { DirectoryRepository } from '@paraph/store';
import type { Filter } from 'scim2-parse-filter';
import type { Edit } from './edits';
import { ScimError } from './errors';
import { badFilter, parseFilter } from './filter';
import { SCIM_LIMITS } from './limits';
import { attributesOf, isId, listOf } from './values';

/** Keeps each statement far from the database's time limit. */
const BATCH = 20_000;

function idsPickedBy(filter: Filter): unknown[] {
  if (filter.op === 'or') return filter.filters.flatMap(idsPickedBy);
  if (filter.op === 'eq' && filter.attrPath.toLowerCase() === 'value') return [filter.compValue];
  throw badFilter('can pick members only by their ids: members[value eq "ID"]');
}

function idsListedIn(members: unknown): string[] {
  return listOf('members', members, SCIM_LIMITS.members).map((member) => {
    const { value } = attributesOf('A member', member);
    if (typeof value !== 'string') throw new ScimError('invalidValue', "members: each needs a user's id as its value");
    return value;
  });
}

/**
 * Changes a group's members in the database, without reading them. An id that is nobody's is passed over: one person
 * who has erased their account must not hold up everyone else's removal.
 */
export async function editMembers(
  directory: DirectoryRepository,
  groupId: string,
  edit: Edit,
  actor: string,
): Promise<void> {
  const { op, filter, value } = edit;
  if (filter && op !== 'remove') throw new ScimError('mutability', 'A member can be added or removed, but not changed');
  const ids = (filter ? idsPickedBy(parseFilter(filter)) : idsListedIn(value)).filter(isId);
  // Entra lists those to remove in `value`, where RFC 7644 would have a filter. Only with neither does everyone go.
  const isOfEveryone = !filter && (value === undefined || value === null);

  if (op === 'replace' || (op === 'remove' && isOfEveryone)) await directory.removeMembersExcept(groupId, ids, actor);
  else if (op === 'remove') await directory.removeMembers(groupId, ids, actor);
  if (op === 'remove') return;
  for (let start = 0; start < ids.length; start += BATCH) {
    await directory.addMembers(groupId, ids.slice(start, start + BATCH), actor);
  }
}
