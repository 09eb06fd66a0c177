import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { connect } from '@nats-io/transport-node';
import { ROUTES, ServiceName } from '@paraph/contracts';
import postgres from 'postgres';
import { eventually, Hand, join, outcomeOf, problemOf, useSite } from '../site';
import { scrape, sumOf } from '../site/load';

const spans = [];
const collector = createServer(async (incoming, response) => {
  for (const { scopeSpans } of (await json(incoming)).resourceSpans) spans.push(...scopeSpans[0].spans);
  response.end('{}');
});
await once(collector.listen(0, '127.0.0.1'), 'listening');

const running = useSite({
  env: {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_BSP_SCHEDULE_DELAY: '200',
    PARAPH_MAX_REQUESTS: '4',
  },
});
afterAll(() => void collector.close());

const replicaOf = (name) => running.site.replicas.find(({ service }) => service === name);
const logged = () => running.site.output.match(/^\{.*\}$/gm).map((line) => JSON.parse(line));
const ATTEMPT = `POST ${ROUTES.attempt[1]}`;

let owner;
beforeAll(async () => {
  owner = await join(running.site, { username: 'seen-person' });
  await owner.signIn();
  await problemOf(owner.device.signIn({}, Hand.writing(901).next()));
});

describe('a sign-in', () => {
  it('has one id in the logs and the spans of every service that it passes', () =>
    eventually(async () => {
      const { traceId } = logged().find(({ stage, outcome }) => stage === ATTEMPT && outcome === 'ok');
      const lines = logged().filter((line) => line.traceId === traceId);
      expect(lines.map(({ service }) => service).sort()).toEqual(['gateway', 'preprocess', 'verifier']);
      const [gateway, preprocess, verifier] = [ATTEMPT, 'preprocess.verify', 'verifier.verify'].map((name) =>
        spans.find((span) => span.traceId === traceId && span.name === name),
      );
      expect([preprocess.parentSpanId, verifier.parentSpanId]).toEqual([gateway.spanId, preprocess.spanId]);
    }, 20_000));

  it('is counted by method and outcome, on the private port alone, and names nobody', async () => {
    const metrics = await scrape(replicaOf('gateway').monitorUrl);
    for (const outcome of ['"ok"', '"no-match"'])
      expect(sumOf(metrics, 'paraph_sign_ins_total', 'method="signature"', outcome)).toBe(1);
    expect(await scrape(running.site.url)).not.toContain('paraph_sign_ins_total');
    for (const personal of [owner.username, owner.id])
      expect(metrics + JSON.stringify([spans, logged()])).not.toContain(personal);
  });
});

describe('each service', () => {
  it.each(ServiceName.options)('%s is alive and ready', async (name) => {
    for (const path of ['healthz', 'readyz'])
      expect((await fetch(`${replicaOf(name).monitorUrl}/${path}`)).status).toBe(200);
  });

  it('serves every metric that the dashboard and the alerts use', async () => {
    const served = (await Promise.all(running.site.replicas.map(({ monitorUrl }) => scrape(monitorUrl)))).join();
    const queries = ['deploy/alerts.yml', 'deploy/dashboard.json'].map((file) => readFileSync(file, 'utf8')).join();
    for (const [, name] of queries.matchAll(/\b((?:paraph|process|nodejs)_\w+?)(?:_bucket|_count)?\b/g))
      expect(served).toContain(`# TYPE ${name} `);
  });

  it("is kept to its own subjects: the trainer's user can neither hear a gesture nor ask for a verdict", async () => {
    const { host, password: pass } = new URL(running.site.servers.nats.url);
    const nats = await connect({ servers: host, user: 'trainer', pass });
    for (const subject of ['preprocess.verify', '_INBOX.gateway.>'])
      await expect(nats.subscribe(subject)[Symbol.asyncIterator]().next()).rejects.toThrow(/Permissions Violation/);
    await expect(nats.request('verifier.verify')).rejects.toThrow(/Permissions Violation/);
    await nats.close();
  });
});

describe('overload', () => {
  it('is refused at once, while the admitted requests still wait, and passes', async () => {
    const { process: verifier } = replicaOf('verifier').child;
    const challenges = [];
    while (challenges.length < 4) challenges.push(await owner.device.challenge());
    const sql = postgres(running.site.servers.postgres.url);
    const spentNonces = async () => (await sql`select from spent_nonces`).length;
    const before = await spentNonces();
    verifier.kill('SIGSTOP');
    const admitted = challenges.map((challenge) => outcomeOf(owner.device.attempt(challenge, owner.hand.next())));
    try {
      await eventually(async () => expect(await spentNonces()).toBe(before + 4)).finally(() => sql.end());
      await eventually(async () => {
        const { status, headers } = await fetch(`${running.site.url}${ROUTES.listMethods[1]}`);
        expect([status, headers.get('retry-after')]).toEqual([503, '1']);
      }, 2000);
    } finally {
      verifier.kill('SIGCONT');
    }
    expect(await Promise.all(admitted)).toContain('ok');
    await owner.signIn();
  });
});
