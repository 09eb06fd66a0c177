// `paraph up` keeps its data on a small file system of its own, which the tests fill.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { eventually, join, outcomeOf, TestSite } from '../../site';
import { copyBlankDatabase } from '../../site/blank-database';
import { canRun } from '../../site/needs.js';

const MB = 2 ** 20;
const mount = (folder) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=120m,mode=700', 'tmpfs', folder]).status === 0;

function canMount() {
  const folder = mkdtempSync(joinPath(tmpdir(), 'paraph-mount-'));
  const isMounted = process.platform === 'linux' && mount(folder);
  if (isMounted) execFileSync('umount', [folder]);
  rmdirSync(folder);
  return isMounted;
}

/** Leaves 300 kB in the log's present segment, which would otherwise take some hundreds of enrolments. */
const NEARLY_FILL_LOG = `
  const db = await (await import('@electric-sql/pglite')).PGlite.create(process.argv[1]);
  const left = "2 ^ 24 - (pg_current_wal_insert_lsn() - '0/0') % (2 ^ 24)::int";
  await db.exec("select pg_logical_emit_message(true, '', repeat('x', (" + left + " - 300000)::int))");
  await db.close();`;

const mayMount = canRun('the tests of a full disk', canMount(), 'run them with the right to mount a tmpfs');

(mayMount ? describe : describe.skip)('a full disk', () => {
  let site, owner;
  const filler = () => joinPath(site.dataFolder, 'filler');
  const free = () => rmSync(filler(), { force: true });
  const status = async (path) => (await fetch(site.url + path)).status;

  function leave(bytes) {
    free();
    const { bavail, bsize } = statfsSync(site.dataFolder);
    writeFileSync(filler(), Buffer.alloc(bavail * bsize - bytes));
  }

  beforeAll(async () => {
    site = await TestSite.start({
      parts: 'embedded',
      async prepare({ dataFolder }) {
        mount(dataFolder);
        await copyBlankDatabase(joinPath(dataFolder, 'postgres'));
      },
    });
    owner = await join(site);
  });
  afterEach(free);
  afterAll(async () => {
    await site.stopAll('SIGKILL');
    execFileSync('umount', [site.dataFolder]);
    await site.remove();
  });

  it('is not ready with no space, says why, and is ready again when there is some', async () => {
    leave(0);
    expect(await status('/readyz')).toBe(503);
    expect(site.output).toMatch(/No space left on device/);
    const { status: exitCode, stdout } = await site.cli(['doctor']);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/It cannot store a sign-in: .*No space left/)]);
    free();
    expect(await status('/readyz')).toBe(200);
  });

  it('ends a start that finds no space, with the cause', async () => {
    await site.stopAll();
    leave(0);
    await expect(site.launch('up', site.port)).rejects.toThrow(/no space left on device/i);
  });

  it('answers 503 once the log has no room for its next segment, and recovers with nothing lost', async () => {
    const database = joinPath(site.dataFolder, 'postgres');
    execFileSync(process.execPath, ['--input-type=module', '-e', NEARLY_FILL_LOG, database]);
    const { child } = await site.launch('up', site.port);
    // Postgres makes a spare segment as it starts. A site that has run for a while has used that one up.
    const log = joinPath(database, 'pg_wal');
    rmSync(
      joinPath(
        log,
        readdirSync(log)
          .sort()
          .findLast((name) => name.startsWith('0')),
      ),
    );
    leave(14 * MB);
    const enrolled = [];
    let outcome;
    do outcome = await outcomeOf(join(site).then((member) => enrolled.push(member)));
    while (outcome === 'ok' && enrolled.length < 40);

    expect([outcome, await outcomeOf(owner.signIn()), await status('/readyz')]).toEqual([
      'unavailable',
      'unavailable',
      503,
    ]);
    expect(child.output).toMatch(/No space left on device.*The database has stopped/);
    free();
    await eventually(async () => expect(await status('/readyz')).toBe(200));
    expect(enrolled).not.toHaveLength(0);
    for (const member of [owner, ...enrolled]) await member.signIn();
    await child.stop();
    expect(child.process.exitCode).toBe(0);
  });
});
