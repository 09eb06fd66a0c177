// Each fault strikes a site under steady load. FAULT_ROUNDS=10 FAULT_SECONDS=5 makes the long form.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@nats-io/transport-node';
import { Device } from '@paraph/client';
import { EVENTS, REQUESTS, ServiceName } from '@paraph/contracts';
import { encode } from 'cbor-x';
import postgres from 'postgres';
import { eventually, join, joinWithId, kiosk, useSite, whoWrote } from '../../site';
import { Traffic } from './traffic';

const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);
const FAULT_MS = 1000 * Number(process.env.FAULT_SECONDS ?? 0.6);
const BACK_WITHIN_MS = 5000;

const running = useSite({ replicas: { gateway: 2, verifier: 2 } });
const owners = [];
let urls, token, witness, sharedDevice;

beforeAll(async () => {
  const { site } = running;
  urls = site.gatewayUrls;
  ({ secret: token } = await site.admin.call('createApiToken', { name: 'Faults', scopes: ['people'] }));
  while (owners.length < 8) owners.push(await join(site));
  [witness, sharedDevice] = [await joinWithId(site), await kiosk(site)];
});

const replicaOf = (name) => running.site.replicas.findLast(({ service }) => service === name);
const relaunch = ({ service, url }) => running.site.launch(service, Number(new URL(url).port));

async function everythingWorks() {
  for (const url of urls) await new Device(url, witness.device.identity).signIn({}, witness.hand.next());
  expect(await whoWrote(sharedDevice, witness.idHand)).toBe(witness.id);
}

/** `strike` resolves when the part is back. */
async function underLoad(strike) {
  const { site } = running;
  const victim = await join(site);
  const startedAt = site.now();
  const traffic = new Traffic(urls, token, owners, victim);
  try {
    await sleep(400);
    await strike(site);
    await eventually(everythingWorks, BACK_WITHIN_MS);
    await eventually(async () => expect(Math.min(traffic.enrolled.length, traffic.guessesJudged)).toBeGreaterThan(0));
  } finally {
    await traffic.stop();
  }
  expect(traffic.violations).toEqual([]);
  expect(traffic.guessesJudged).toBeLessThanOrEqual(5 + Math.floor((site.now() - startedAt) / 30_000));
  for (const member of traffic.enrolled) await member.signIn();
  return traffic;
}

describe.each(Array.from({ length: ROUNDS }, (_, i) => i + 1))('round %i', () => {
  it.each(ServiceName.options)('outlives kill -9 of the %s', (name) =>
    underLoad(async () => {
      const replica = replicaOf(name);
      await replica.child.stop('SIGKILL');
      await sleep(FAULT_MS);
      await relaunch(replica);
    }),
  );

  it.each(['nats', 'postgres'])('outlives a restart of %s, and says meanwhile that it is not ready', (name) =>
    underLoad(async ({ servers }) => {
      await servers[name].stop();
      await sleep(FAULT_MS);
      const { monitorUrl } = replicaOf('verifier');
      const [health, readiness] = await Promise.all([fetch(`${monitorUrl}/healthz`), fetch(`${monitorUrl}/readyz`)]);
      await servers[name].start();
      expect([health.status, readiness.status]).toEqual([200, 503]);
    }),
  );

  it('outlives a frozen verifier', () =>
    underLoad(async () => {
      const { process: frozen } = replicaOf('verifier').child;
      frozen.kill('SIGSTOP');
      await sleep(3000 + FAULT_MS);
      frozen.kill('SIGCONT');
    }));

  it('trains a model whose trainer was killed before it could save it', () =>
    underLoad(async (site) => {
      const sql = postgres(site.servers.postgres.url);
      const saving = () => sql`select pid from pg_locks where relation = 'models'::regclass and not granted`;
      let member;
      await sql.begin(async (holder) => {
        await holder`lock table models in share mode`;
        member = await join(site);
        await eventually(async () => expect(await saving()).not.toHaveLength(0));
        await replicaOf('trainer').child.stop('SIGKILL');
        await sql`select pg_terminate_backend(pid, 5000) from (${saving()}) blocked`;
      });
      const orphaned = await sql`select credential_id from templates where leased_until > ${site.now()}`;
      expect(orphaned).not.toHaveLength(0);
      await site.advanceClock(30_000);
      await site.launch('trainer');
      const ids = new Set([member.gestureId, ...orphaned.map((row) => row.credential_id)]);
      await eventually(async () =>
        expect(await sql`select from models where credential_id = any(${[...ids]}::uuid[])`).toHaveLength(ids.size),
      );
      await sql.end();
    }));

  it('outlives malformed messages on every subject', () =>
    underLoad(async (site) => {
      const { host, username: user, password: pass } = new URL(site.servers.nats.url);
      const nats = await connect({ servers: host, user, pass });
      const before = site.replicas.length;
      for (const subject of [...Object.keys(REQUESTS), ...Object.keys(EVENTS)]) {
        const packets = [null, 7, {}, { trace: {} }, { claims: [{}] }];
        const endlessArray = Buffer.from('9affffffff', 'hex');
        for (const bytes of [
          Buffer.alloc(0),
          randomBytes(64),
          endlessArray,
          ...packets.map((packet) => encode(packet)),
        ])
          nats.publish(subject, bytes, { reply: 'nobody' });
      }
      await nats.drain();
      await sleep(FAULT_MS);
      expect(site.replicas).toHaveLength(before);
    }));

  it('fails no request while the services on the bus are replaced', async () => {
    const { ownerOutcomes } = await underLoad(async (site) => {
      const leaving = ['preprocess', 'verifier', 'identifier', 'trainer'].map(replicaOf);
      await Promise.all(leaving.map(({ service }) => site.launch(service)));
      await Promise.all(leaving.map(({ child }) => child.stop()));
      expect(leaving.map(({ child }) => child.process.exitCode)).toEqual([0, 0, 0, 0]);
    });
    expect(ownerOutcomes).toContain('ok');
    expect(ownerOutcomes).not.toContain('unavailable');
  });
});
