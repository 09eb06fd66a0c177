import { toPage, type Page, type Paging, type Write } from './queries';
import type { Reach } from './reach';
import { Repository } from './repository';

export interface Group {
  id: string;
  name: string;
  externalId: string | null;
}

export class GroupsRepository extends Repository {
  async create(name: string): Promise<Group> {
    const [group] = await this.sql<Group[]>`insert into groups (name) values (${name}) returning *`;
    return group;
  }

  async list({ limit, after = '', reach }: Paging & { reach?: Reach }): Promise<Page<Group & { members: number }>> {
    const { sql } = this;
    const isReached = reach ? sql`id = any(${[...reach]}::uuid[])` : sql`true`;
    const rows = await sql<(Group & { members: number })[]>`
      select *, (select count(*)::int from members where group_id = id) as members
      from groups where lower(name) > lower(${after}) and ${isReached} order by lower(name) limit ${limit + 1}`;
    return toPage(rows, limit, (group) => group.name);
  }

  /** Within a transaction, makes other changes to this group wait. */
  async lock(id: string): Promise<Group | undefined> {
    return (await this.sql<Group[]>`select * from groups where id = ${id} for no key update`).at(0);
  }

  async named(name: string): Promise<Group | undefined> {
    return (await this.sql<Group[]>`select * from groups where lower(name) = lower(${name})`).at(0);
  }

  /** How many pools, apps and people's roles are limited to each group that has any. */
  uses(): Promise<{ groupId: string; count: number }[]> {
    return this.sql<{ groupId: string; count: number }[]>`
      select group_id, count(*)::int from (
        select group_id from pool_groups union all select group_id from client_groups union all select group_id from role_groups
      ) uses where group_id is not null group by group_id`;
  }

  of(personId: string): Promise<Group[]> {
    return this.sql<Group[]>`
      select groups.* from groups join members on group_id = id where person_id = ${personId} order by lower(name)`;
  }

  /** Those of some groups that have a member who can sign in on the device. It may read all of their members. */
  ofUsersOf(deviceId: string, groupIds: string[]): Promise<Group[]> {
    return this.sql<Group[]>`
      select groups.* from groups, devices where devices.id = ${deviceId} and groups.id = any(${groupIds}::uuid[]) and exists (
        select from members where group_id = groups.id and (
          members.person_id = devices.person_id
          or exists (select from pool_people p where (p.pool_id, p.person_id) = (devices.pool_id, members.person_id))
        )
      )`;
  }

  async rename(id: string, name: string): Promise<Group | undefined> {
    return (await this.sql<Group[]>`update groups set name = ${name} where id = ${id} returning *`).at(0);
  }

  async remove(id: string): Promise<Group | undefined> {
    return (await this.sql<Group[]>`delete from groups where id = ${id} returning *`).at(0);
  }

  addMember(groupId: string, personId: string): Write {
    return this.sql`insert into members values (${groupId}, ${personId}) on conflict do nothing`;
  }

  removeMember(groupId: string, personId: string): Write {
    return this.sql`delete from members where group_id = ${groupId} and person_id = ${personId}`;
  }
}
