import { Injectable } from '@nestjs/common';
import { line } from '@paraph/contracts';
import {
  DirectoryRepository,
  GroupsRepository,
  Transactions,
  type Group,
  type Listing,
  type Slice,
} from '@paraph/store';
import { group as groupBy } from 'd3-array';
import { GroupsService } from '../../directory/groups.service';
import type { Administrator } from '../../http/callers';
import { found } from '../../http/found';
import { Site } from '../../site/site';
import type { Searchable } from './conditions';
import type { Edit } from './edits';
import { ScimError } from './errors';
import { SCIM_LIMITS } from './limits';
import { editMembers } from './member-edits';
import { baseUrlOf, coreSchema } from './names';
import type { Representation, Resources } from './resource';
import { ExternalId, valueOf } from './values';

const nameOf = (value: unknown): string => valueOf('displayName', line(256), value);

/** A POST or a PUT must have one. */
const nameIn = (edits: Edit[]): string => nameOf(edits.find(({ attribute }) => attribute === 'displayname')?.value);

@Injectable()
export class Groups implements Resources<Group> {
  readonly type = 'Group';
  readonly attributes = ['displayname', 'externalid', 'members', 'description'];
  readonly searchable: Searchable = new Map([
    ['id', 'id'],
    ['displayname', 'name'],
    ['externalid', 'externalId'],
    ['members', 'hasMember'],
    ['members.value', 'hasMember'],
  ]);

  constructor(
    private readonly directory: DirectoryRepository,
    private readonly stored: GroupsRepository,
    private readonly groups: GroupsService,
    private readonly transactions: Transactions,
    private readonly site: Site,
  ) {}

  list(slice: Slice): Promise<Listing<Group>> {
    return this.directory.groups(slice);
  }

  find(id: string): Promise<Group | undefined> {
    return this.directory.findGroup(id);
  }

  create(edits: Edit[], { actor }: Administrator): Promise<Group> {
    const name = nameIn(edits);
    return this.transactions.run(async () => this.apply(await this.groups.create(name, actor), edits, actor));
  }

  /** What a PUT leaves out stays, so that a rename empties no group. */
  replace(group: Group, edits: Edit[], caller: Administrator): Promise<Group> {
    return this.patch(group, [{ op: 'replace', attribute: 'displayname', value: nameIn(edits) }, ...edits], caller);
  }

  patch({ id }: Group, edits: Edit[], { actor }: Administrator): Promise<Group> {
    return this.transactions.run(async () => this.apply(found(await this.stored.lock(id), 'group'), edits, actor));
  }

  remove({ id }: Group, { actor }: Administrator): Promise<void> {
    return this.groups.remove(id, actor);
  }

  async represent(groups: Group[], wanted: (attribute: string) => boolean): Promise<Representation[]> {
    const most = SCIM_LIMITS.members;
    const ids = groups.map(({ id }) => id);
    const members = wanted('members') ? await this.directory.membersOf(ids, most + 1) : [];
    if (members.length > most) {
      throw new ScimError(
        'tooMany',
        `That is over ${most} members; ask for fewer groups, or excludedAttributes=members`,
      );
    }
    const membersOf = groupBy(members, ({ groupId }) => groupId);
    return groups.map(({ id, name, externalId }) => ({
      schemas: [coreSchema(this.type)],
      id,
      externalId: externalId ?? undefined,
      displayName: name,
      members: membersOf.get(id)?.map(({ id: value, username: display }) => ({ value, display })) ?? [],
      meta: { resourceType: this.type, location: `${baseUrlOf(this.site)}/Groups/${id}` },
    }));
  }

  private async apply(before: Group, edits: Edit[], actor: string): Promise<Group> {
    const { id } = before;
    let { name, externalId } = before;
    for (const edit of edits) {
      const value = edit.op === 'remove' ? null : edit.value;
      if (edit.attribute === 'displayname') name = nameOf(value);
      if (edit.attribute === 'externalid') externalId = valueOf('externalId', ExternalId, value);
      if (edit.attribute === 'members') await editMembers(this.directory, id, edit, actor);
      if (edit.attribute.startsWith('members.'))
        throw new ScimError('mutability', 'A member is added or removed whole');
    }
    if (externalId !== before.externalId) await this.directory.setExternalId(id, externalId);
    if (name !== before.name) await this.groups.rename(id, name, actor);
    return { id, name, externalId };
  }
}
