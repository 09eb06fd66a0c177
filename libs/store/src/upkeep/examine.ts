import { setTimeout as sleep } from 'node:timers/promises';
import { expiresSoon, plainHttpAddressesOf } from '@paraph/contracts';
import { ApiTokensRepository } from '../api-tokens';
import { ClientsRepository, type Client } from '../clients';
import { listDataKeys } from '../data-keys';
import { appliedMigrations, MIGRATION_NAMES } from '../migrate';
import { ModelsRepository } from '../models';
import { PoolsRepository } from '../pools';
import type { Queries } from '../queries';
import type { Connection } from '../repository';
import { RevocationsRepository } from '../revocations';
import { Vault } from '../vault';
import { keysOpenSite } from './open-site';
import { probe } from './probe';
import { holdsSite } from './tables';
import { storedCount } from './trusted-time';

export interface ServerFacts {
  version: string;
  /** How far its clock is ahead of this host's. */
  skewMs: number;
  isDurable: boolean;
  connections: number;
  mostConnections: number;
}

export interface SiteFacts {
  schema: 'current' | 'earlier' | 'later';
  /** Why it cannot store a sign-in, if it cannot. */
  writeFault?: string;
  keyOpens: boolean;
  isRotating: boolean;
  /** How far this host's clock is ahead of the time that the site has seen pass. */
  clockAheadMs: number;
  admins: number;
  trainingBacklog: number;
  lastBackupAt: string | null;
  /** Where gateways have kept the record of revocations. */
  revocationFiles: string[];
  /** The names of the pools that list a password among their methods. */
  passwordPools: string[];
  expiringTokens: { name: string; expiresAt?: string }[];
  /** The apps' addresses that are neither https nor on loopback. */
  plainHttp: { clientId: string; address: string }[];
  /** The ids of the apps that open in the browsers of the site's shared devices, and cannot be told of a sign-out. */
  untoldApps: string[];
}

/** An app with a server has a session of its own. That of a second factor belongs to the provider that asks for it. */
const canStayOpen = ({ type, grants, minimumAcr, secondFactor, backchannelLogoutUri }: Client): boolean =>
  (type === 'saml' || (type === 'web' && grants.includes('code'))) &&
  minimumAcr === 'shared' &&
  !secondFactor &&
  !backchannelLogoutUri;

async function examineAccess(
  connection: Connection,
): Promise<Pick<SiteFacts, 'passwordPools' | 'expiringTokens' | 'plainHttp' | 'untoldApps'>> {
  const [pools, tokens] = [
    await new PoolsRepository(connection).list(),
    await new ApiTokensRepository(connection).list(),
  ];
  const clients = (await new ClientsRepository(connection).list()).filter(({ source }) => source !== 'demo');
  return {
    plainHttp: clients.flatMap((app) => plainHttpAddressesOf(app).map((address) => ({ clientId: app.id, address }))),
    untoldApps: pools.length ? clients.filter(canStayOpen).map(({ id }) => id) : [],
    passwordPools: pools.filter(({ methods }) => methods.includes('password')).map(({ name }) => name),
    expiringTokens: tokens
      .filter(expiresSoon)
      .map(({ name, expiresAt }) => ({ name, expiresAt: expiresAt?.toISOString() })),
  };
}

const writeFaultOf = (sql: Queries): Promise<string | undefined> =>
  Promise.race([
    probe(sql).then(
      () => undefined,
      (error: unknown) => (error as Error).message,
    ),
    sleep(5000, 'a write was not committed within 5 s', { ref: false }),
  ]);

async function examineSite(sql: Queries, siteKeys: Buffer[]): Promise<SiteFacts> {
  const applied = await appliedMigrations(sql);
  const isLater = applied.some((name) => !MIGRATION_NAMES.includes(name));
  const [{ admins, lastBackupAt }] = await sql<{ admins: number; lastBackupAt: Date | null }[]>`
    select (select count(*)::int from people where admin and active) as admins,
      (select at from audit where person_id is null and event = 'backup.made' order by id desc limit 1) as last_backup_at`;
  const connection = { sql, vault: new Vault(() => Promise.resolve(siteKeys)) };
  const training = await new ModelsRepository(connection).status();
  const schema = isLater ? 'later' : applied.length < MIGRATION_NAMES.length ? 'earlier' : 'current';
  return {
    schema,
    ...(schema === 'current'
      ? await examineAccess(connection)
      : { passwordPools: [], expiringTokens: [], plainHttp: [], untoldApps: [] }),
    writeFault: schema === 'current' ? await writeFaultOf(sql) : undefined,
    keyOpens: await keysOpenSite(sql, siteKeys),
    isRotating: siteKeys.length > 1 || (await listDataKeys(sql)).length > 2,
    clockAheadMs: schema === 'current' ? Date.now() - (await storedCount(sql)).atMs : 0,
    revocationFiles: schema === 'current' ? await new RevocationsRepository(connection).paths() : [],
    admins,
    trainingBacklog: training.reduce((sum, { waiting }) => sum + waiting, 0),
    lastBackupAt: lastBackupAt?.toISOString() ?? null,
  };
}

/** What `paraph doctor` needs to know of a database. It changes nothing. */
export async function examine(sql: Queries, siteKeys: Buffer[]): Promise<{ server: ServerFacts; site?: SiteFacts }> {
  const site = (await holdsSite(sql)) ? await examineSite(sql, siteKeys) : undefined;
  const [{ now, ...server }] = await sql<(Omit<ServerFacts, 'skewMs'> & { now: Date })[]>`
    select split_part(current_setting('server_version'), ' ', 1) as version, clock_timestamp() as now,
      current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off' as is_durable,
      (select count(*)::int from pg_stat_activity where datname is not null) as connections,
      current_setting('max_connections')::int as most_connections`;
  return { server: { ...server, skewMs: now.getTime() - Date.now() }, site };
}
