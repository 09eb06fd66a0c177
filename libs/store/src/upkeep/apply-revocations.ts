import type { Fragment } from 'postgres';
import { recordEvent } from '../audit';
import type { Queries, Write } from '../queries';

/** Sessions and the like come and go too often to be recorded, so none outlives a restore. Their logouts go last. */
const SHORT_LIVED_TABLES = ['sessions', 'oidc_records', 'idempotency_records', 'logouts', 'front_channel_logouts'];

/** How each kind of grant is taken away again. The schema's `grants_of` functions say which grants a row has. */
function undoings(sql: Queries): [what: string, Write][] {
  const now = new Date();
  const revoked = (table: string, kind: string): Fragment => sql`is_revoked(grants_of(${sql(table)}), ${kind})`;
  const remove = (table: string, kind: string): [string, Write] => [
    kind,
    sql`delete from ${sql(table)} where ${revoked(table, kind)}`,
  ];
  const change = (table: string, kind: string, assignments: Fragment): [string, Write] => [
    kind,
    sql`update ${sql(table)} set ${assignments} where ${revoked(table, kind)}`,
  ];
  /** For a row that has several grants of one kind. */
  const changeOne = (table: string, kind: string, key: Fragment, assignments: Fragment): [string, Write] => [
    kind,
    sql`update ${sql(table)} set ${assignments} where is_revoked(array[${kind}::text || ':' || ${key}], ${kind})`,
  ];
  const noteChoice = (kind: string, choice: string): Fragment => sql`
    insert into consents (person_id, at, choice, cohort)
    select id, ${now}, ${choice}, false from people where ${revoked('people', kind)} returning person_id`;

  return [
    remove('people', 'person'),
    change('people', 'active', sql`active = false, modified_at = ${now}`),
    change('people', 'admin', sql`admin = false`),
    change('people', 'never-reset', sql`was_reset = true`),
    change('people', 'password', sql`password_hash = null`),
    change(
      'people',
      'role',
      sql`roles = array(select role from unnest(roles) role where not is_revoked(array['role:' || id || role], 'role'))`,
    ),
    [
      'consent',
      sql`
        with noted as (${noteChoice('consent', 'withdrawn')})
        update people set consent_version = null, in_cohort = false where id in (select person_id from noted)`,
    ],
    [
      'cohort',
      sql`
        with noted as (${noteChoice('cohort', 'cohort-changed')})
        update people set in_cohort = false where id in (select person_id from noted)`,
    ],
    remove('credentials', 'gesture'),
    remove('typed_pins', 'pin'),
    remove('recovery_codes', 'recovery-code'),
    remove('passkeys', 'passkey'),
    [
      'undisputed',
      sql`
        with suspended as (
          update noticed_credentials set suspended_by = notice_id
          where ${revoked('noticed_credentials', 'undisputed')} returning notice_id
        )
        update security_notices set disputed_at = ${now}, resolved_at = null where id in (select * from suspended)`,
    ],
    change('badges', 'badge', sql`revoked_at = ${now}`),
    remove('tickets', 'invitation'),
    remove('devices', 'device'),
    change('devices', 'serial', sql`revoked_at = ${now}`),
    remove('device_keys', 'device-key'),
    changeOne('pools', 'pool-token', sql`encode(previous_token_hash, 'hex')`, sql`previous_token_hash = null`),
    changeOne('pools', 'pool-token', sql`encode(token_hash, 'hex')`, sql`token_hash = null`),
    change('pools', 'open-pool', sql`everyone = false`),
    remove('pool_groups', 'pool-group'),
    remove('members', 'member'),
    remove('role_groups', 'role-group'),
    remove('api_tokens', 'api-token'),
    remove('api_token_groups', 'token-group'),
    remove('clients', 'app'),
    changeOne(
      'clients',
      'app-secret',
      sql`id || encode(previous_secret_hash, 'hex')`,
      sql`previous_secret_hash = null`,
    ),
    // An app with no secret would be a public one, so it gets one that nobody knows.
    changeOne(
      'clients',
      'app-secret',
      sql`id || encode(secret_hash, 'hex')`,
      sql`secret_hash = sha256(uuid_send(gen_random_uuid()))`,
    ),
    remove('webhooks', 'webhook'),
    // It keeps its place in the feed while it waits for a new secret.
    change('webhooks', 'webhook-secret', sql`paused = true`),
    change('webhooks', 'webhook-authorization', sql`authorization_hash = null`),
    remove('signing_keys', 'signing-key'),
    change(
      'receipt_keys',
      'receipt-key',
      sql`compromised_at = ${now}, retired_at = coalesce(retired_at, ${now}), sealed = null`,
    ),
  ];
}

/**
 * Takes away all that the `revocations` table says is revoked, and ends every session. It belongs in a transaction, and
 * gives the number of rows that it changed for each kind of grant.
 */
export async function applyRevocations(sql: Queries): Promise<Record<string, number>> {
  const undone: Record<string, number> = {};
  for (const [kind, write] of undoings(sql)) {
    const { count } = await write;
    if (count) undone[kind] = (kind in undone ? undone[kind] : 0) + count;
  }
  for (const table of ['traces', 'enrolment_traces']) {
    await sql`
      delete from ${sql(table)} kept where not exists (select from credentials where person_id = kept.person_id)`;
  }
  await sql`delete from tickets where kind not in ('invitation', 'sheet')`;
  for (const table of SHORT_LIVED_TABLES) await sql`delete from ${sql(table)}`;
  await recordEvent(sql, { event: 'revocations.applied', actor: 'host', detail: { undone } });
  return undone;
}
