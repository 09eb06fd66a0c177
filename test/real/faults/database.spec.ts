// A frozen Postgres, a failover to a real standby, and PgBouncer. Each test starts the services that a sign-in needs.
import { spawn } from 'node:child_process';
import postgres from 'postgres';
import { eventually, join, outcomeOf, useSite } from '../../site';
import { Child, freePort } from '../../site/child';
import { findServers, onPath } from '../../site/find-servers.js';
import { canRun } from '../../site/needs.js';
import { postgresFromPath, startPooler } from '../../site/servers';

const hasPrograms = canRun(
  'the tests of a failover and a pooler',
  findServers() === 'path' && onPath('pgbouncer'),
  'put postgres and pgbouncer on the PATH, and set TEST_SERVERS=path',
);

(hasPrograms ? describe : describe.skip)('a site on Postgres', () => {
  const running = useSite({ replicas: { gateway: 0, preprocess: 0, verifier: 0, identifier: 0, trainer: 0 } });
  const cleanUps = [];
  afterEach(async () => {
    await running.site.stopAll();
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });

  let services;
  async function startAt(DATABASE_URL) {
    const { site } = running;
    site.options.env = { DATABASE_URL };
    services = await Promise.all([
      site.launch('gateway', site.port),
      site.launch('preprocess'),
      site.launch('verifier'),
    ]);
    return site;
  }

  /** What this test's services have printed. The site's output also holds that of earlier tests. */
  const output = () => services.map(({ child }) => child.output).join('');

  function connectTo({ url }) {
    const sql = postgres(url, { max: 1 });
    cleanUps.push(() => sql.end());
    return sql;
  }

  const readiness = async () => {
    const { url, monitorUrl } = running.site.replicas.find(({ service }) => service === 'gateway');
    return Promise.all([url, monitorUrl].map(async (origin) => (await fetch(`${origin}/readyz`)).status));
  };

  it('carries a rush behind a pooler in transaction mode, where rotating the key leaves no lock', async () => {
    const pooler = await startPooler(running.site.servers.postgres.url);
    cleanUps.push(() => pooler.remove());
    const site = await startAt(pooler.url);
    // Twice as many people as a process has connections, so that queries have to wait for one.
    const owners = await Promise.all(Array.from({ length: 16 }, () => join(site)));
    const signInAll = () => Promise.all(owners.map((owner) => owner.signIn()));
    await signInAll();

    const sql = connectTo(site.servers.postgres);
    const locks = () => sql`select from pg_locks where locktype = 'advisory'`;
    const rotation = site.cli(['key', 'rotate']);
    await eventually(async () => expect(await locks()).toHaveLength(1), 20_000);
    expect((await site.cli(['key', 'rotate'])).stderr).toMatch(/Another `paraph key` command is running/);
    await signInAll();
    expect(await rotation).toMatchObject({ status: 0 });
    expect(await locks()).toHaveLength(0);
    await signInAll();
    expect(output()).not.toMatch(/prepared statement|query_timeout/);
  });

  it('refuses a sign-in long before its query would time out, while Postgres is frozen', async () => {
    const site = await startAt(running.site.servers.postgres.url);
    const owner = await join(site);
    const rows = await connectTo(site.servers.postgres)`
      select split_part(pg_read_file('postmaster.pid'), E'\n', 1)::int as pid union all select pid from pg_stat_activity`;
    const challenge = await owner.device.challenge();
    for (const { pid } of rows) signal(pid, 'SIGSTOP');
    try {
      expect(await outcomeOf(owner.device.attempt(challenge, owner.hand.next()))).toBe('unavailable');
      expect(output()).not.toMatch(/query_timeout/);
      expect(await readiness()).toEqual([503, 503]);
      await eventually(async () => expect(output()).toMatch(/has gone silent/), 5000);
    } finally {
      for (const { pid } of rows) signal(pid, 'SIGCONT');
    }
    await eventually(() => owner.signIn(), 5000);
  });

  it('is not ready on a demoted primary, and follows the promoted standby within 10 s', async () => {
    const primary = running.site.servers.postgres;
    const standby = await postgresFromPath(primary.url);
    cleanUps.push(() => standby.remove());
    const site = await startAt(primary.url.replace(/\/postgres$/, `,${new URL(standby.url).host}$&`));
    const owner = await join(site);
    const [former, next] = [connectTo(primary), connectTo(standby)];

    // As a managed service demotes it: the connections stay open, and can no longer write.
    await former`alter system set default_transaction_read_only = on`;
    await former`select pg_reload_conf()`;
    await eventually(async () => expect(await outcomeOf(owner.signIn())).toBe('unavailable'), 5000);
    expect(await readiness()).toEqual([503, 503]);
    const { stdout } = await site.cli(['doctor'], { DATABASE_URL: primary.url });
    expect(stdout).toMatch(/fault +database +It cannot store a sign-in: .*read-only/);
    expect(stdout).toMatch(/fault +gateway/);

    await next`select pg_promote()`;
    await eventually(async () => expect(await readiness()).toEqual([200, 200]), 10_000);
    await owner.signIn();
    await join(site);
  });

  it('does not start on a NATS server with the default payload, and says what to set', async () => {
    const port = await freePort();
    const nats = new Child(spawn('nats-server', ['-a', '127.0.0.1', '-p', String(port)]));
    cleanUps.push(() => nats.stop());
    await nats.printed(/Server is ready/);
    running.site.options.env = { NATS_URL: `nats://127.0.0.1:${port}` };
    await expect(running.site.launch('preprocess')).rejects.toThrow(/NATS_URL: .*Set max_payload: 16MB/);
  });
});

/** A connection's process may have ended since it was listed. */
function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}
