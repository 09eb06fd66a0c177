import type { Sql } from 'postgres';
import { approvals } from './schema/approvals';
import { apis } from './schema/apis';
import { attempts } from './schema/attempts';
import { attributes } from './schema/attributes';
import { auditNames } from './schema/audit-names';
import { auditSearch } from './schema/audit-search';
import { badges } from './schema/badges';
import { buckets } from './schema/buckets';
import { consent } from './schema/consent';
import { credentials } from './schema/credentials';
import { devices } from './schema/devices';
import { events } from './schema/events';
import { fleet } from './schema/fleet';
import { idempotency } from './schema/idempotency';
import { languages } from './schema/languages';
import { lessons } from './schema/lessons';
import { logoutLanes } from './schema/logout-lanes';
import { mails } from './schema/mails';
import { oneSession } from './schema/one-session';
import { passkeys } from './schema/passkeys';
import { people } from './schema/people';
import { personalTraces } from './schema/personal-traces';
import { populations } from './schema/populations';
import { previousSecrets } from './schema/previous-secrets';
import { revocations } from './schema/revocations';
import { roles } from './schema/roles';
import { saml } from './schema/saml';
import { search } from './schema/search';
import { site } from './schema/site';
import { sso } from './schema/sso';
import { standing } from './schema/standing';
import { trustedTime } from './schema/trusted-time';
import { usernameForms } from './schema/username-forms';
import type { Queries } from './queries';
import { securityNotices } from './schema/security-notices';
import type { Vault } from './vault';

/** In order. A released migration is never changed: add another. It is SQL, unless it must open sealed values. */
const MIGRATIONS = {
  site,
  people,
  devices,
  credentials,
  attempts,
  populations,
  sso,
  lessons,
  buckets,
  oneSession,
  standing,
  search,
  auditNames,
  previousSecrets,
  personalTraces,
  idempotency,
  roles,
  badges,
  attributes,
  logoutLanes,
  saml,
  fleet,
  approvals,
  apis,
  mails,
  trustedTime,
  passkeys,
  events,
  languages,
  securityNotices,
  consent,
  revocations,
  usernameForms,
  auditSearch,
};

export const MIGRATION_NAMES = Object.keys(MIGRATIONS);

const MIGRATION_LOCK = 0x70617261;

/** Within a transaction, makes replicas that start together take turns. */
export async function lockSchema(sql: Queries): Promise<void> {
  await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`;
}

export async function appliedMigrations(sql: Queries): Promise<string[]> {
  return (await sql<{ name: string }[]>`select name from migrations`).map(({ name }) => name);
}

/** Applies those of the wanted migrations that the database lacks. */
export async function applyMigrations(sql: Queries, vault: Vault, wanted: string[]): Promise<void> {
  await sql`create table if not exists migrations (name text primary key)`;
  const applied = await appliedMigrations(sql);
  const unknown = [...applied, ...wanted].find((name) => !MIGRATION_NAMES.includes(name));
  if (unknown) throw new Error(`The data is from a later version of Paraph (it has the migration "${unknown}")`);
  // A migration that starts a clock reads the time from here, since all other times come from this process too.
  await sql`select set_config('paraph.now', ${new Date().toISOString()}, true)`;
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (applied.includes(name) || !wanted.includes(name)) continue;
    await (typeof migration === 'string' ? sql.unsafe(migration) : migration(sql, vault));
    await sql`insert into migrations values (${name})`;
  }
}

/** Brings the schema up to date and unlocks the vault, in one transaction: if that throws, nothing has changed. */
export function migrate(sql: Sql, vault: Vault): Promise<void> {
  return sql.begin(async (sql) => {
    await lockSchema(sql);
    await applyMigrations(sql, vault, MIGRATION_NAMES);
    await vault.unlock(sql);
  });
}
