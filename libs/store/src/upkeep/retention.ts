import type { Fragment } from 'postgres';
import { AttemptsRepository } from '../attempts';
import type { Queries } from '../queries';
import type { Connection } from '../repository';
import { listTables } from './tables';
import { trustedClock } from './trusted-time';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const ROWS_AT_ONCE = 2000;

export interface Retention {
  auditDays: number;
  /** The count of failures that closes a way in. */
  closedAfter: number;
  /** The ways in that need no device, and the most runs of failures that are kept for them. */
  strangers: { ways: string[]; mostRuns: number };
  /** How long a signing key is still published once another signs in its place. */
  keyRetirementMs: number;
}

/** Rows that anybody can cause, and that nobody misses after a few minutes. */
const FLEETING_TABLES = ['spent_nonces', 'oidc_records', 'idempotency_records'];
const FAILURES_KEPT_MS = 90 * DAY_MS;

/** Every age is counted back from trusted time, so a clock that has jumped ahead removes nothing early. */
const ago = (ms: number): Date => new Date(trustedClock.now().getTime() - ms);

const NAMED_TABLES = { device: 'devices', pool: 'pools', group: 'groups', token: 'api_tokens', client: 'clients' };

const presentRefs = (sql: Queries): Fragment =>
  sql`union all`.join(
    Object.entries(NAMED_TABLES).map(([kind, table]) => sql`select ${kind} || ':' || id from ${sql(table)}`),
  );

/** Which rows have had their time, by table. docs/reference/privacy.md states this for personal data. */
async function expiries(sql: Queries, retention: Retention): Promise<Record<string, Fragment>> {
  const { auditDays, closedAfter, strangers, keyRetirementMs } = retention;
  // A spent nonce must outlast its expiry by every gateway's clock, and not only by this one's.
  const isOver = (column: string): Fragment => sql`${sql(column)} < ${ago(5 * MINUTE_MS)}`;
  // A clock may be doubted for months. The stretch that it has been seen to pass through has passed for its own rows.
  const isOverByEitherClock = (column: string): Fragment => sql`(${isOver(column)} or ${sql(column)}
    between ${new Date(Date.now() - trustedClock.doubtedForMs)} and ${new Date(Date.now() - 5 * MINUTE_MS)})`;
  const expiring = (await listTables(sql)).filter(({ columns }) => columns.includes('expires_at'));
  // A refused enrolment leaves traces with no consent behind, and so may a sign-in that was under way at a withdrawal.
  const unused = (table: string): Fragment => sql`
    person_id in (select id from people where consent_version is null)
    and not exists (select from credentials c where c.person_id = ${sql(table)}.person_id) or
    not exists (select from credentials c where (c.person_id, c.method) = (${sql(table)}.person_id, ${sql(table)}.method))
    and not exists (
      select from traces t where (t.person_id, t.method) = (${sql(table)}.person_id, ${sql(table)}.method)
      and t.traced_at > ${ago(30 * DAY_MS)}
    )`;
  return {
    ...Object.fromEntries(expiring.map(({ name }) => [name, isOver('expires_at')])),
    ...Object.fromEntries(FLEETING_TABLES.map((name) => [name, isOverByEitherClock('expires_at')])),
    // An admin should be able to see why a token has stopped working. One that has made others goes after them.
    api_tokens: sql`expires_at < ${ago(30 * DAY_MS)}
      and not exists (select from api_tokens made where made.parent_id = api_tokens.id)`,
    badges: sql`revoked_at < ${ago(90 * DAY_MS)}`,
    // A suspension lasts until an admin has ruled on it.
    security_notices: sql`${isOver('expires_at')} and (disputed_at is null or resolved_at is not null)
      and not exists (select from noticed_credentials where notice_id = id and suspended_by is not null)`,
    rate_limit_buckets: isOverByEitherClock('empty_at'),
    signing_keys: sql`exists (
      select from signing_keys later where later.algorithm = signing_keys.algorithm
        and (later.signs_from, later.id) > (signing_keys.signs_from, signing_keys.id)
        and later.signs_from < ${ago(keyRetirementMs)}
    )`,
    // Past their limit, strangers' shortest runs go first, so that pushing out a run costs far more guesses than it wins.
    failures: sql`failed_at < ${ago(FAILURES_KEPT_MS)} and (count < ${closedAfter} or way = any(${strangers.ways}))
      or ctid in (
        select ctid from failures where way = any(${strangers.ways}) and failed_at >= ${ago(FAILURES_KEPT_MS)}
        order by count desc, failed_at desc offset ${strangers.mostRuns} limit ${ROWS_AT_ONCE}
      )`,
    credentials: sql`not active and created_at < ${ago(60 * MINUTE_MS)}`,
    // A gesture that was removed is often enrolled again soon, and its old recordings must still be refused then.
    traces: unused('traces'),
    enrolment_traces: unused('enrolment_traces'),
    // A slow clock gives old dates to new entries, so none goes while one that was written before it is still due to stay.
    audit: sql`at < ${ago(auditDays * DAY_MS)} and id < all (
      select id from audit where at between ${ago(auditDays * DAY_MS)} and ${ago(0)} order by id limit 1
    )`,
    // The name of something that is gone is kept for as long as an entry needs it.
    audit_names: sql`ref in (
      select ref from audit_names where ref not like 'person:%' except (${presentRefs(sql)})
    ) and not exists (select from audit where actor = ref)
      and not exists (select from audit where subject_of(event, detail) = ref)
      and not exists (select from audit where device_id = substring(ref from '^device:(.*)')::uuid)
      and not exists (select from audit_names device where device.pool_ref = audit_names.ref)`,
    sign_in_counts: sql`hour < ${ago(auditDays * DAY_MS)}`,
  };
}

/** Deletes in small batches that wait for no lock, so replicas can do it together. Gives the count for each table. */
export async function removeExpired(
  connection: Connection,
  retention: Retention,
  stopping: AbortSignal,
): Promise<Record<string, number>> {
  const { sql } = connection;
  const removed: Record<string, number> = {};
  for (const [table, isExpired] of Object.entries(await expiries(sql, retention))) {
    for (let count = ROWS_AT_ONCE; count === ROWS_AT_ONCE && !stopping.aborted;) {
      ({ count } = await sql`
        delete from ${sql(table)} where ctid = any(array(
          select ctid from ${sql(table)} where ${isExpired} limit ${ROWS_AT_ONCE} for update skip locked
        ))`);
      if (count) removed[table] = (removed[table] ?? 0) + count;
    }
  }
  const attempts = new AttemptsRepository(connection);
  const unknown = await attempts.forgetUnknownNames(retention.closedAfter, ago(FAILURES_KEPT_MS));
  if (unknown) removed.failures = ('failures' in removed ? removed.failures : 0) + unknown;
  return removed;
}
