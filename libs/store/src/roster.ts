import { usernameKey } from '@paraph/contracts';
import type { Fragment } from 'postgres';
import { insertAll, rowsOf } from './bulk';
import type { Group } from './groups';
import type { MailState } from './mails';
import type { Person } from './people';
import { toPage, type Page, type Paging, type Queries, type Write } from './queries';
import { isWithin, type Reach } from './reach';
import { Repository } from './repository';
import type { Subject } from './roles';
import { formsOf } from './usernames';
import { hasWayIn } from './ways-in';

/** A group's members, or these people, or with neither everybody; but never anyone beyond the reach. */
export interface Selection {
  groupId?: string;
  personIds?: string[];
  reach: Reach;
}

/** How far a person has got. The codes and the badge count only while they work. */
export interface RosterEntry extends Subject, Pick<Person, 'username' | 'name' | 'email' | 'language'> {
  hasWayIn: boolean;
  hasBadge: boolean;
  /** Another active person has the same address. */
  sharesEmail: boolean;
  sheetExpiresAt: Date | null;
  invitationExpiresAt: Date | null;
  /** Of the mail that carries that invitation, if one does. */
  mailState: MailState | null;
  mailFailure: string | null;
}

type NewPerson = Pick<Person, 'id' | 'username' | 'attributes'> & Partial<Omit<Person, 'attributes'>>;

const IMPORTS_LOCK = 0x696d706f;

/** The condition that a column names one of the selected people. */
export const isSelected = (sql: Queries, column: string, { groupId, personIds, reach }: Selection): Fragment =>
  sql`and`.join([
    isWithin(sql, column, reach),
    groupId && isWithin(sql, column, [groupId]),
    personIds && sql`${sql(column)} = any(${personIds}::uuid[])`,
  ]);

/** People by the thousand: for an import, for a batch of invitations, and for the report on who has not enrolled. */
export class RosterRepository extends Repository {
  /** Within a transaction, makes other imports wait. */
  async lockImports(): Promise<void> {
    await this.sql`select pg_advisory_xact_lock(${IMPORTS_LOCK})`;
  }

  /** Within a transaction, makes all other changes to these people wait. The fixed order avoids deadlocks. */
  lock(personIds: string[]): Promise<Person[]> {
    return this.sql<Person[]>`select * from people where id = any(${personIds}::uuid[]) order by id for no key update`;
  }

  groups(): Promise<Group[]> {
    return this.sql<Group[]>`select * from groups`;
  }

  /** Whoever has one of these usernames, even with leading zeros or only in looks, or these external ids or cards; and the admins. */
  touchedBy(listed: { usernames: string[]; externalIds: string[]; cardHashes: Buffer[] }): Promise<Person[]> {
    const hashes = listed.cardHashes.map((hash) => hash.toString('hex'));
    const forms = listed.usernames.map(formsOf);
    const each = (form: keyof (typeof forms)[number]) =>
      this.sql`select unnest(${forms.map((one) => one[form])}::text[]) collate "C"`;
    return this.sql<Person[]>`
      with keys (key) as (${each('usernameKey')})
      select * from people where id in (
        select id from people where username_key in (select key from keys)
        union select id from people where username_key like '0%' and ltrim(username_key, '0') in (select key from keys)
        union select id from people where lower_case_look in (${each('lowerCaseLook')})
        union select id from people where written_look in (${each('writtenLook')})
        union select id from people where external_id in (select unnest(${listed.externalIds}::text[]))
        union select person_id from badges
          where revoked_at is null and hash in (select decode(unnest(${hashes}::text[]), 'hex'))
        union select id from people where admin
      )`;
  }

  async create(people: NewPerson[]): Promise<void> {
    const createdAt = new Date();
    const rows = people.map((person) => ({
      active: true,
      ...person,
      ...formsOf(person.username),
      createdAt,
    }));
    await insertAll(this.sql, 'people', rows);
  }

  /** Stores their profiles, and whether they are active. */
  update(people: Person[]): Write {
    const { sql } = this;
    const rows = people.map(({ passwordHash, ...person }) => person);
    return sql`
      update people set (
        name, given_name, family_name, email, email_verified, language, external_id, external_issuer, attributes, active, modified_at
      ) = (
        new.name, new.given_name, new.family_name, new.email, new.email_verified, new.language, new.external_id, new.external_issuer,
        new.attributes, new.active, ${new Date()}
      )
      from ${rowsOf(sql, 'people', rows)} new where new.id = people.id`;
  }

  /**
   * Ends their sessions, and the codes and enrolment requests that are for them or rest on their word. Gives how many
   * sessions each one had, if any.
   */
  shutOut(personIds: string[]): Promise<{ personId: string; count: number }[]> {
    const { sql } = this;
    const namesLeaver = (...columns: string[]): Fragment =>
      sql`or`.join(columns.map((column) => sql`${sql(column)} in (select id from leavers)`));
    return sql<{ personId: string; count: number }[]>`
      with leavers as (
        update people set sessions_version = sessions_version + 1 where id = any(${personIds}::uuid[]) returning id
      ), codes as (delete from tickets where ${namesLeaver('person_id', 'issuer_id', 'seconder_id')}),
      requests as (delete from enrolment_requests where ${namesLeaver('person_id', 'requester_id', 'seconder_id')}),
      ended as (delete from sessions where ${namesLeaver('person_id')} returning person_id)
      select person_id, count(*)::int from ended group by person_id`;
  }

  /** By username. */
  entries(selection: Selection, limit: number): Promise<RosterEntry[]> {
    return this.entriesWhere(isSelected(this.sql, 'id', selection), limit);
  }

  async unenrolled(
    selection: Selection,
    { limit, after = '', mail }: Paging & { mail?: MailState },
  ): Promise<Page<RosterEntry>> {
    const { sql } = this;
    const condition = sql`and`.join([
      isSelected(sql, 'id', selection),
      sql`active and not ${hasWayIn(sql)} and username_key > ${usernameKey(after)}`,
      mail &&
        sql`id in (select person_id from mails where state = ${mail} and ticket_hash is not null and expires_at > ${new Date()})`,
    ]);
    return toPage(await this.entriesWhere(condition, limit + 1), limit, ({ username }) => username);
  }

  async progress(selection: Selection): Promise<{ people: number; unenrolled: number }> {
    const { sql } = this;
    const [counts] = await sql<{ people: number; unenrolled: number }[]>`
      select count(*)::int as people, count(*) filter (where not ${hasWayIn(sql)})::int as unenrolled
      from people where active and ${isSelected(sql, 'id', selection)}`;
    return counts;
  }

  private entriesWhere(condition: Fragment, limit: number): Promise<RosterEntry[]> {
    const now = new Date();
    return this.sql<RosterEntry[]>`
      select people.id, username, name, email, language, admin, roles, active, was_reset, was_enrolled,
        array(select group_id::text from members where person_id = people.id) as group_ids,
        ${hasWayIn(this.sql)} as has_way_in,
        exists (
          select from badges where person_id = people.id and kind = 'qr' and revoked_at is null
          and coalesce(valid_until > ${now}, true)
        ) as has_badge,
        coalesce(lower(email) in (select lower(email) from people where active group by 1 having count(*) > 1), false)
          as shares_email,
        (select max(expires_at) from tickets where person_id = people.id and kind = 'sheet' and expires_at > ${now})
          as sheet_expires_at,
        invitation.*
      from (select * from people where ${condition} order by username_key limit ${limit}) people
      left join lateral (
        select tickets.expires_at as invitation_expires_at, state as mail_state, failure as mail_failure
        from tickets left join mails on ticket_hash = hash
        where tickets.person_id = people.id and kind = 'invitation' and tickets.expires_at > ${now} limit 1
      ) invitation on true
      order by username_key`;
  }
}
