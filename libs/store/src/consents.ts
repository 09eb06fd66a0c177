import { createHash } from 'node:crypto';
import { usernameKey, type ConsentChoice } from '@paraph/contracts';
import type { Fragment } from 'postgres';
import type { Person } from './people';
import { toPage, type Page, type Paging } from './queries';
import { Repository } from './repository';
import { isSelected, type Selection } from './roster';
import { trustedClock } from './upkeep/trusted-time';

export interface NoticeTerms {
  /** By language. With none, the built-in notice is shown. */
  texts: Record<string, string>;
  leaverDays: number;
  unusedDays: number;
}

export interface ConsentNotice extends NoticeTerms {
  version: number;
  publishedAt: Date;
}

export interface ConsentRecord {
  at: Date;
  choice: ConsentChoice;
  version: number | null;
  language: string | null;
  text: string | null;
  cohort: boolean;
}

/** What somebody was shown. Version 0 has no text, since it was not the site's. */
export interface Shown {
  version: number;
  language?: string;
  text?: string;
}

/** Nothing brings gestures back, not even a restore. So a term that was shortened by mistake can be put right for this long. */
const SHORTER_TERM_WAITS = '168 hours';

/** Unused gestures count as expiring for this long, or for the last quarter of their term if that is shorter. */
const EXPIRING_FOR = '720 hours';

const PEOPLE_AT_ONCE = 5000;

export interface ExpiringPerson extends Person {
  gesturesExpireAt: Date;
}

export type ExpiryCause = 'leaver' | 'unused';

/** The site's notices, who has agreed to which, and whose gestures have had their time. */
export class ConsentsRepository extends Repository {
  async currentNotice(): Promise<ConsentNotice> {
    return (await this.notices(this.sql`order by version desc limit 1`))[0];
  }

  async notice(version: number): Promise<ConsentNotice | undefined> {
    return (await this.notices(this.sql`where version = ${version}`)).at(0);
  }

  /** Newest first, each with the number of people whose latest consent is to it. */
  async listConsentNotices(): Promise<(ConsentNotice & { people: number })[]> {
    const counts = await this.sql<{ version: number; people: number }[]>`
      select consent_version as version, count(*)::int as people from people where consent_version > 0 group by 1`;
    return (await this.notices(this.sql`order by version desc`)).map((notice) => ({
      ...notice,
      people: counts.find(({ version }) => version === notice.version)?.people ?? 0,
    }));
  }

  /** Within a transaction, makes others wait before they publish. */
  async lockNotices(): Promise<void> {
    await this.sql`lock table consent_notices in share row exclusive mode`;
  }

  async publish({ texts, leaverDays, unusedDays }: NoticeTerms): Promise<ConsentNotice> {
    await this.sql`
      insert into consent_notices
      select max(version) + 1, ${JSON.stringify(texts)}::text::jsonb, ${leaverDays}, ${unusedDays}, ${new Date()}
      from consent_notices`;
    return this.currentNotice();
  }

  /** With no `cohort`, their earlier choice stands. Gives the choice that stands afterwards. */
  async give(personId: string, { version, language, text }: Shown, cohort?: boolean): Promise<boolean> {
    const { sql } = this;
    const now = new Date();
    const digest = text === undefined ? null : createHash('sha256').update(text).digest();
    if (text !== undefined) await sql`insert into consent_texts values (${digest}, ${text}) on conflict do nothing`;
    const [given] = await sql<{ cohort: boolean }[]>`
      with person as (
        update people set consent_version = greatest(consent_version, ${version}),
          in_cohort = coalesce(${cohort ?? null}, in_cohort), gestures_used_at = coalesce(gestures_used_at, ${this.startOfTerm()})
        where id = ${personId} returning id, in_cohort
      )
      insert into consents (person_id, at, choice, version, language, text_digest, cohort)
      select id, ${now}, 'given', ${version}, ${language ?? null}, ${digest}, in_cohort from person returning cohort`;
    return given.cohort;
  }

  async setCohort(personId: string, cohort: boolean): Promise<void> {
    await this.sql`
      with person as (update people set in_cohort = ${cohort} where id = ${personId} returning id)
      insert into consents (person_id, at, choice, cohort) select id, ${new Date()}, 'cohort-changed', ${cohort} from person`;
  }

  /** It does nothing for somebody whose consent does not stand. */
  async end(personId: string, choice: 'withdrawn' | 'expired'): Promise<void> {
    await this.sql`
      with person as (
        update people set consent_version = null, in_cohort = false, gestures_used_at = null
        where id = ${personId} and consent_version is not null returning id
      )
      insert into consents (person_id, at, choice, cohort) select id, ${new Date()}, ${choice}, false from person`;
  }

  /** Newest first. */
  historyOf(personId: string): Promise<ConsentRecord[]> {
    return this.sql<ConsentRecord[]>`
      select at, choice, version, language, text, cohort from consents left join consent_texts on digest = text_digest
      where person_id = ${personId} order by id desc`;
  }

  /** When their gestures are destroyed, if nothing changes. Nothing if no consent of theirs stands. */
  async expiryOf(personId: string): Promise<{ at: Date; cause: ExpiryCause; isDue: boolean } | undefined> {
    const { sql } = this;
    const rows = await sql<{ at: Date; cause: ExpiryCause; isDue: boolean }[]>`
      select least(leaver_at, unused_at) as at, case when leaver_at <= unused_at then 'leaver' else 'unused' end as cause,
        least(leaver_at, unused_at) < ${trustedClock.now()} as is_due
      from (${this.expiries(this.lastUse())}) expiries where id = ${personId}`;
    return rows.at(0);
  }

  /** Some of those whose gestures may have had their time. `expiryOf` has the last word. */
  async overdue(limit: number): Promise<string[]> {
    const { sql } = this;
    const now = trustedClock.now();
    await sql`update people set inactive_since = ${this.startOfTerm()} where not active and inactive_since is null`;
    await this.catchUpOnUse();
    const rows = await sql<{ id: string }[]>`
      select id from (${this.expiries(sql`gestures_used_at`)}) expiries where least(leaver_at, unused_at) < ${now} limit ${limit}`;
    return rows.map(({ id }) => id);
  }

  /** The active people whose unused gestures will soon be destroyed, by username. */
  async expiring(selection: Selection, { limit, after = '' }: Paging): Promise<Page<ExpiringPerson>> {
    const { sql } = this;
    const rows = await sql<ExpiringPerson[]>`
      select * from (${this.expiringPeople()}) expiring
      where ${isSelected(sql, 'id', selection)} and username_key > ${usernameKey(after)}
      order by username_key limit ${limit + 1}`;
    return toPage(rows, limit, ({ username }) => username);
  }

  /** Some of those people who have had no reminder of their present date, or had no mail and can now be sent one. */
  unreminded(
    limit: number,
    { canMail, personIds }: { canMail: boolean; personIds?: string[] },
  ): Promise<ExpiringPerson[]> {
    const { sql } = this;
    return sql<ExpiringPerson[]>`
      select * from (${this.expiringPeople()}) expiring
      where ${isSelected(sql, 'id', { personIds, reach: undefined })} and gestures_expire_at <> all(array(
        select (detail ->> 'expiresAt')::timestamptz from audit
        where person_id = expiring.id and event = 'gestures.expiring'
          and (detail -> 'mailed' = 'true' or not ${canMail} or expiring.email is null)
      ))
      limit ${limit}`;
  }

  private expiringPeople(): Fragment {
    const now = trustedClock.now();
    return this.sql`
      select people.*, date_trunc('milliseconds', unused_at) as gestures_expire_at
      from people join (
        select id, unused_at from (${this.expiries(this.lastUse())}) expiries
        where id = any(array(${this.seemingIdle()})) and expiring_from <= ${now} and unused_at > ${now}
      ) soon using (id)
      where active and exists (select from credentials c where c.person_id = people.id and c.active)`;
  }

  /** The ids of those whose gestures would be expiring, if their stored time of use were their last. */
  private seemingIdle(): Fragment {
    const { sql } = this;
    return sql`select id from (${this.expiries(sql`gestures_used_at`)}) stored where expiring_from <= ${trustedClock.now()}`;
  }

  /** A sign-in does not write to its person's row. So the stored time of use is brought up to date when it begins to matter. */
  private async catchUpOnUse(): Promise<void> {
    for (let count = PEOPLE_AT_ONCE; count === PEOPLE_AT_ONCE;) {
      ({ count } = await this.sql`
        update people set gestures_used_at = ${this.lastUse()}
        where id = any(array(
          select id from people where id = any(array(${this.seemingIdle()})) and gestures_used_at < ${this.lastUse()}
          limit ${PEOPLE_AT_ONCE} for no key update skip locked
        ))`);
    }
  }

  /** The replay check has the time of every enrolment and every accepted gesture. */
  private lastUse(): Fragment {
    return this.sql`greatest(gestures_used_at, (select max(traced_at) from traces where person_id = people.id))`;
  }

  /** The present moment. A clock that is behind must not shorten a term. */
  private startOfTerm(): Fragment {
    return this.sql`greatest(${new Date()}::timestamptz, (select at from trusted_time))`;
  }

  /** A shorter term holds for everybody after a week, and a longer one only for those who have agreed to it. */
  private expiries(usedAt: Fragment): Fragment {
    const { sql } = this;
    const wait = () => sql`${SHORTER_TERM_WAITS}::text::interval`;
    const endOf = (start: Fragment, days: string): Fragment => {
      const by = (notice: string) => sql`${start} + ${sql(notice)}.${sql(days)} * interval '24 hours'`;
      return sql`case when ${start} is not null then
        least(${by('agreed')}, greatest(${by('latest')}, least(${by('recent')}, latest.published_at + ${wait()}))) end`;
    };
    // With `offset 0`, Postgres works out the time of use once for a person, and not again wherever it is named.
    return sql`
      select people.id, ${endOf(sql`inactive_since`, 'leaver_days')} as leaver_at, unused_at,
        unused_at - least(${EXPIRING_FOR}::text::interval, (unused_at - used_at) / 4) as expiring_from
      from people left join consent_notices agreed on agreed.version = consent_version,
        lateral (select ${usedAt} as used_at offset 0) use,
        (select * from consent_notices order by version desc limit 1) latest,
        lateral (
          select max(leaver_days) as leaver_days, max(unused_days) as unused_days from consent_notices former
          where not exists (
            select from consent_notices later
            where later.version > former.version and later.published_at < latest.published_at - ${wait()}
          )
        ) recent,
        lateral (select ${endOf(sql`used_at`, 'unused_days')} as unused_at) term
      where consent_version is not null`;
  }

  private notices(clause: Fragment): Promise<ConsentNotice[]> {
    return this.sql<ConsentNotice[]>`select * from consent_notices ${clause}`;
  }
}
