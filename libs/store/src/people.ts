import {
  NewUsername,
  parse,
  Problem,
  usernameKey,
  withChanges,
  type AttributeChanges,
  type Attributes,
  type Role,
} from '@paraph/contracts';
import * as z from 'zod';
import { LOOK_ALIKE } from './database-problems';
import { termsOf, toPage, type Page, type Paging, type Write } from './queries';
import { isWithin, type Reach } from './reach';
import { Repository } from './repository';
import { formsOf, isNamed } from './usernames';
import { hasWayIn } from './ways-in';

export interface Person {
  id: string;
  username: string;
  name: string | null;
  givenName: string | null;
  familyName: string | null;
  email: string | null;
  emailVerified: boolean;
  /** A BCP 47 tag. The site need not have that language. */
  language: string | null;
  externalId: string | null;
  externalIssuer: string | null;
  attributes: Attributes;
  admin: boolean;
  /** `RolesRepository` has each one's groups. */
  roles: Role[];
  active: boolean;
  passwordHash: string | null;
  wasReset: boolean;
  /** They have a way in, or once had one. */
  wasEnrolled: boolean;
  /** Goes up whenever all of their sessions are ended. */
  sessionsVersion: number;
  /** The latest notice that they have agreed to, while their consent stands. `ConsentsRepository` keeps both. */
  consentVersion: number | null;
  inCohort: boolean;
  createdAt: Date;
  modifiedAt: Date | null;
}

type Columns = Partial<
  Omit<
    Person,
    | 'id'
    | 'roles'
    | 'wasEnrolled'
    | 'attributes'
    | 'sessionsVersion'
    | 'consentVersion'
    | 'inCohort'
    | 'createdAt'
    | 'modifiedAt'
  >
>;

export type PersonChanges = Columns & { attributes?: AttributeChanges };

const Naming = z.object({ username: NewUsername });

const ADMINS_LOCK = 0x61646d6e;

const withForms = (fields: Columns): Record<string, string | boolean | null> =>
  fields.username ? { ...fields, ...formsOf(fields.username) } : fields;

export class PeopleRepository extends Repository {
  async create({ attributes = {}, ...fields }: PersonChanges & { username: string }): Promise<Person> {
    const { sql } = this;
    await this.requireUsable(fields.username);
    const row = { ...withForms(fields), attributes: sql.json(withChanges({}, attributes)), createdAt: new Date() };
    const [person] = await sql<Person[]>`insert into people ${sql(row)} returning *`;
    return person;
  }

  async find(id: string): Promise<Person | undefined> {
    return (await this.sql<Person[]>`select * from people where id = ${id}`).at(0);
  }

  async named(username: string): Promise<Person | undefined> {
    return (await this.sql<Person[]>`select * from people where ${isNamed(this.sql, username)}`).at(0);
  }

  /** Whether anybody has this name, or one that looks like it. A person who is renamed may keep a likeness that they have. */
  async isTaken(username: string, renamedId?: string): Promise<boolean> {
    const { usernameFold, lowerCaseLook, writtenLook } = formsOf(username);
    const { count } = await this.sql`
      select from people left join people own on own.id = ${renamedId ?? null}
      where (people.username_fold = ${usernameFold} and own.username_fold is distinct from people.username_fold)
        or (people.lower_case_look = ${lowerCaseLook} and own.lower_case_look is distinct from people.lower_case_look)
        or (people.written_look = ${writtenLook} and own.written_look is distinct from people.written_look)`;
    return count > 0;
  }

  /** Every way of naming a person passes here. Two requests at once are kept apart by the unique indexes. */
  private async requireUsable(username: string, renamedId?: string): Promise<void> {
    if (await this.isTaken(username, renamedId))
      throw new Problem('conflict', LOOK_ALIKE, { messageId: 'username-taken' });
    parse(Naming, { username });
  }

  async withExternalId(externalId: string): Promise<Person | undefined> {
    return (await this.sql<Person[]>`select * from people where external_id = ${externalId}`).at(0);
  }

  async list(
    filter: Paging & { search?: string; username?: string; groupId?: string; reach?: Reach },
  ): Promise<Page<Person>> {
    const { sql } = this;
    const { limit, after = '', search, username, groupId, reach } = filter;
    const conditions = sql`and`.join([
      sql`username_key > ${usernameKey(after)}`,
      username && isNamed(sql, username),
      ...(search ? termsOf(search) : []).map((term) => sql`strpos(search_text, (select search_key(${term}))) > 0`),
      reach && isWithin(sql, 'id', reach),
      groupId && sql`id in (select person_id from members where group_id = ${groupId})`,
    ]);
    const rows = await sql<Person[]>`select * from people where ${conditions} order by username_key limit ${limit + 1}`;
    return toPage(rows, limit, (person) => person.username);
  }

  async update(id: string, { attributes = {}, ...changes }: PersonChanges): Promise<Person | undefined> {
    const { sql } = this;
    if (changes.username) await this.requireUsable(changes.username, id);
    const columns = sql({ ...withForms(changes), modifiedAt: new Date() });
    const updated = await sql<Person[]>`
      update people set ${columns}, attributes = jsonb_strip_nulls(attributes || ${sql.json(attributes)})
      where id = ${id} returning *`;
    return updated.at(0);
  }

  /** Their devices, credentials, templates and models go with them. */
  remove(id: string): Write {
    return this.sql`delete from people where id = ${id}`;
  }

  /** Within a transaction, makes all other changes to this person's credentials wait. */
  async lock(id: string): Promise<Person | undefined> {
    return (await this.sql<Person[]>`select * from people where id = ${id} for no key update`).at(0);
  }

  /** Removes someone who has just been created, unless another request has finished enrolling them meanwhile. */
  removeIfUnused(id: string): Write {
    return this
      .sql`delete from people where id = ${id} and not admin and not exists (select from devices where person_id = ${id})`;
  }

  async hasWayIn(id: string): Promise<boolean> {
    const { count } = await this.sql`select from people where id = ${id} and ${hasWayIn(this.sql)}`;
    return count > 0;
  }

  /** Whether another active admin has a device or a recovery code. Within a transaction, other such questions wait. */
  async hasAdminBesides(id: string): Promise<boolean> {
    const { sql } = this;
    await sql`select pg_advisory_xact_lock(${ADMINS_LOCK})`;
    const { count } = await sql`
      select from people where admin and active and id <> ${id} and (
        exists (select from devices where person_id = people.id and not unconfirmed) or exists (select from recovery_codes where person_id = people.id)
      ) limit 1`;
    return count > 0;
  }

  /** The active ones. */
  admins(): Promise<Person[]> {
    return this.sql<Person[]>`select * from people where admin and active order by username_key`;
  }
}
