// A clock that ran fast leaves times in the future. Once it is corrected, waits would last too long, queues would stand
// still, and sessions and codes would outlive their terms. This brings those times back to the present.
import type { Fragment } from 'postgres';
import type { Queries, Write } from '../queries';
import { listTables } from './tables';
import { CLOCK_TOLERANCE_MS, trustedClock } from './trusted-time';

const HOUR_MS = 3600_000;
const DAY_MS = 24 * HOUR_MS;

/** Of the tables that have both `created_at` and `expires_at`, those whose rows are troublesome to issue again. */
const LASTING_TABLES = ['api_tokens', 'tickets'];

/** Gives the number of rows that it has changed in each table. The audit log keeps the times that it was given. */
export async function mendFutureTimes(sql: Queries): Promise<Record<string, number>> {
  // Both are read at one moment, since the clock may jump again while this runs.
  const [nowMs, isBehind] = [Date.now(), trustedClock.aheadMs < 0];
  const at = (aheadMs: number): Fragment => sql`${new Date(nowMs + aheadMs)}::timestamptz`;
  const now = (): Fragment => at(0);

  /** For a column that is never rightly more than `aheadMs` in the future. */
  const cap = (table: string, column: string, aheadMs = 0, to = aheadMs): [string, Write] => [
    table,
    sql`update ${sql(table)} set ${sql(column)} = ${at(to)} where ${sql(column)} > ${at(aheadMs + CLOCK_TOLERANCE_MS)}`,
  ];
  /** For a row that was written at `start`. It keeps its length. */
  const shift = (table: string, start: string, ...ends: string[]): [string, Write] => {
    const moved = [start, ...ends].map((column) => sql`${sql(column)} = ${sql(column)} - (${sql(start)} - ${now()})`);
    return [table, sql`update ${sql(table)} set ${sql`,`.join(moved)} where ${sql(start)} > ${at(CLOCK_TOLERANCE_MS)}`];
  };

  const tables = await listTables(sql);
  const having = (...wanted: string[]): string[] =>
    tables.filter(({ columns }) => wanted.every((column) => columns.includes(column))).map(({ name }) => name);

  const fleeting = [
    cap('failures', 'failed_at'),
    // No bucket holds a week. Smaller ones are emptied by the first attempt that they would hold up.
    cap('rate_limit_buckets', 'empty_at', 7 * DAY_MS, 0),
    shift('sessions', 'signed_in_at', 'expires_at'),
    // Its true time is lost, so it is given one that no rule takes for a fresh sign-in.
    cap('sign_ins', 'at', 0, -HOUR_MS),
    cap('templates', 'updated_at'),
    cap('templates', 'leased_until'),
    ...['changed_at', 'waiting_since', 'leased_until'].map((column) => cap('populations', column)),
    [
      'populations',
      sql`
        update populations set resting_until = null
        where resting_until > ${now()} and (last_run ->> 'endedAt')::timestamptz > ${at(CLOCK_TOLERANCE_MS)}`,
    ] satisfies [string, Write],
    // Messages to apps are tried again within an hour.
    ...having('due_at').map((table) => cap(table, 'due_at', HOUR_MS, 0)),
    shift('approvals', 'created_at', 'sign_by', 'expires_at'),
    ...having('created_at', 'expires_at')
      .filter((table) => !LASTING_TABLES.includes(table))
      .map((table) => shift(table, 'created_at', 'expires_at')),
  ];
  const lasting = [
    ...LASTING_TABLES.map((table) => shift(table, 'created_at', 'expires_at')),
    shift('signing_keys', 'created_at', 'signs_from'),
    ...['last_sign_in_at', 'last_seen_at'].map((column) => cap('devices', column)),
    // A trigger keeps this one from going back past the latest time that the site has seen.
    [
      'devices',
      sql`
        update devices set idle_since = ${now()} where idle_since > ${at(CLOCK_TOLERANCE_MS)}
          and idle_since > (select latest from trusted_time)`,
    ] satisfies [string, Write],
    ...having('provisional_until').map((table) => cap(table, 'provisional_until', DAY_MS)),
    cap('site_models', 'line_began_at'),
    ...['inactive_since', 'gestures_used_at'].map((column) => cap('people', column)),
    cap('traces', 'traced_at'),
  ];

  // A clock that is behind the site's own count may be the wrong one, and would date everything back to 1970.
  const mended: Record<string, number> = {};
  for (const [table, write] of isBehind ? fleeting : [...fleeting, ...lasting]) {
    // Once the clock has moved on, what is written by it would be taken for the future. The next sweep does the rest.
    if (Math.abs(Date.now() - nowMs) > CLOCK_TOLERANCE_MS) break;
    const { count } = await write;
    if (count) mended[table] = (mended[table] ?? 0) + count;
  }
  return mended;
}
