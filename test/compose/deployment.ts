import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from '@paraph/client';
import { GeneratedPerson } from 'paraph/testing';
import { Agent, setGlobalDispatcher } from 'undici';
import { blocksOf } from '../manual/pages';
import { freePort } from '../site/child';
import { steadily, sumOf } from '../site/load';

// A project and ports of its own, so that it cannot touch a real deployment on the same host.
const port = await freePort();
const url = `https://localhost:${port}`;
const folder = await mkdtemp(join(tmpdir(), 'paraph-compose-'));
const project = `paraph-test-${process.pid}`;
const env = {
  ...process.env,
  COMPOSE_FILE: resolve('docker-compose.yml'),
  COMPOSE_PROJECT_NAME: project,
  // With the slash that a browser's address bar adds.
  PARAPH_PUBLIC_URL: `${url}/`,
  PARAPH_HTTPS_PORT: `${port}`,
  PARAPH_HTTP_PORT: `${await freePort()}`,
  PARAPH_VERIFIER_CACHE_MB: '48',
};

async function run(program: string, args: string[]): Promise<string> {
  const child = spawn(program, args, { env, cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (status) throw new Error(`${program} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}
const docker = (args: string[]) => run('docker', args);
const compose = (line: string) => docker(['compose', ...line.split(' ')]);

/** Runs the manual's block that has these words. The checkout, and a real deployment's volumes, are left as they are. */
function asDocumented(page: string, words: string): Promise<string> {
  const code = blocksOf(page).find((block) => block.includes(words));
  assert.ok(code, `${page} has no "${words}"`);
  return run('bash', ['-ec', code.replace('git pull\n', '').replaceAll(' paraph_', ` ${project}_`)]);
}
const step = (name: string) => console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${name}`);
const scaled = (replicas: Record<string, number>): string =>
  Object.entries(replicas)
    .map(([service, count]) => `--scale ${service}=${count}`)
    .join(' ');

async function trustCaddy(): Promise<void> {
  const ca = await compose('exec -T caddy cat /data/caddy/pki/authorities/local/root.crt');
  setGlobalDispatcher(new Agent({ connect: { ca } }));
}

async function checkConfinement(): Promise<void> {
  const containers = JSON.parse(await docker(['inspect', ...(await compose('ps -q')).split('\n')]));
  for (const { Config, HostConfig, Mounts, State } of containers) {
    const service = Config.Labels['com.docker.compose.service'];
    const mounts = (volume: string) => Mounts.some(({ Name }) => Name?.endsWith(volume));
    assert.ok(HostConfig.ReadonlyRootfs && HostConfig.Memory && State.Health.Status === 'healthy', service);
    assert.equal(Object.keys(HostConfig.PortBindings ?? {}).length > 0, service === 'caddy', service);
    assert.equal(Config.User === '', service === 'caddy', service);
    assert.equal(mounts('site-key'), ['gateway', 'verifier', 'identifier', 'trainer'].includes(service), service);
  }
}

async function assertEachHasServed(service: string, replicas: number, stage: string): Promise<void> {
  const ids = (await compose(`ps -q ${service}`)).split('\n');
  assert.equal(ids.length, replicas);
  const scrape = String.raw`exec 3<>/dev/tcp/127.0.0.1/9464; printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3; cat <&3`;
  for (const id of ids) {
    const metrics = await docker(['exec', id, 'bash', '-c', scrape]);
    assert.ok(sumOf(metrics, 'paraph_stage_seconds_count', stage) > 0, `A ${service} has had no request`);
  }
}

async function scaleUnderLoad(people: GeneratedPerson[]): Promise<void> {
  const failures: unknown[] = [];
  let signIns = 0;
  const signIn = async (n: number) => {
    await people[n % people.length].signIn().catch((error) => failures.push(String(error)));
    signIns++;
  };
  const stop = steadily(20, signIn, people.length);
  try {
    await compose(`up --wait ${scaled({ gateway: 3, verifier: 4, preprocess: 2, identifier: 2, trainer: 2 })}`);
    await sleep(2000);
    await assertEachHasServed('gateway', 3, 'POST');
    await assertEachHasServed('verifier', 4, 'verifier.verify');
    await compose(`up --wait ${scaled({ gateway: 1, verifier: 1, preprocess: 1, identifier: 1, trainer: 1 })}`);
    await sleep(2000);
  } finally {
    await stop();
  }
  console.log(`        ${signIns} sign-ins, ${failures.length} failed`);
  assert.deepEqual(failures, []);
}

try {
  step('Building the image, and installing');
  await compose('build');
  await asDocumented('docs/guides/operator.md', 'docker compose up --wait\n');
  const printed = await asDocumented('docs/guides/operator.md', 'logs gateway');
  assert.ok(printed.includes(`${url}/enrol#`), 'No admin link was printed');
  await asDocumented('docs/guides/operator.md', 'key export');

  step('Starting two gateways and three verifiers');
  await asDocumented('docs/guides/operator.md', scaled({ gateway: 2, verifier: 3 }));
  await Promise.all([trustCaddy(), checkConfinement()]);
  assert.equal(await compose('exec -T verifier printenv PARAPH_VERIFIER_CACHE_MB'), env.PARAPH_VERIFIER_CACHE_MB);

  step('Signing in through Caddy');
  const admin = new Api(url, { bearer: await compose('exec -T gateway paraph token create Test --scope people') });
  const people: GeneratedPerson[] = [];
  while (people.length < 12) people.push(await GeneratedPerson.enrol(admin));
  await people[0].signIn();
  await assert.rejects(people[0].device.signIn({}, people[0].wrongGesture()), { code: 'no-match' });
  assert.match(await (await fetch(url)).text(), /<html/);
  assert.equal((await (await fetch(`${url}/.well-known/openid-configuration`)).json()).issuer, url);

  step('Scaling every service up and down under load');
  await scaleUnderLoad(people);

  step('Backing up, and upgrading');
  const natsBefore = await compose('ps -q nats');
  await asDocumented('docs/guides/operator.md', 'before-upgrade.backup');
  assert.notEqual(await compose('ps -q nats'), natsBefore, "NATS has not read the new release's permissions");
  console.log(await asDocumented('docs/guides/operator.md', 'cli doctor'));

  step('Restoring onto fresh volumes');
  await asDocumented('docs/guides/operator.md', 'monday.backup');
  await compose('down --volumes --timeout 0');
  await asDocumented('docs/reference/backups.md', 'key import');
  await trustCaddy();
  await Promise.all(people.map((person) => person.signIn()));

  step('Restoring on the same host');
  await asDocumented('docs/reference/backups.md', 'volume rm');
  await Promise.all(people.map((person) => person.signIn()));
  step('The same gestures work');
} catch (error) {
  console.error(
    (await compose('logs'))
      .split('\n')
      .filter((line) => !line.includes('"Answered"'))
      .join('\n'),
  );
  throw error;
} finally {
  await compose('down --volumes --timeout 0');
  await rm(folder, { recursive: true });
}
