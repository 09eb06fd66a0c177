// What somebody with no credentials can make a gateway do. bench/flood.ts measures memory and latency under a flood.
import { once } from 'node:events';
import { connect } from 'node:net';
import { Api, describeDevice, generateDeviceKey } from '@paraph/client';
import { LIMITS } from '@paraph/contracts';
import postgres from 'postgres';
import { eventually, Hand, join, outcomeOf, useSite } from '../../site';
import { begin, send } from '../../site/raw-requests';

const DAY = 86_400_000;
const running = useSite({ replicas: { identifier: 0, trainer: 0 }, env: { PARAPH_TRUSTED_PROXIES: '127.0.0.1,::1' } });
const at = (path) => running.site.url + path;

let owner, sql;
let senders = 0;
/** An address whose allowance is whole. */
const anew = () => ({ from: `192.0.2.${++senders}` });
const numbers = (bytes) => `{"gestures":[${'0.123456,'.repeat(bytes / 9)}1]}`;
const longGesture = () => Hand.writing(104, { kind: 'air', durationMs: 50_000, rateHz: 100 }).next();

beforeAll(async () => {
  owner = await join(running.site);
  sql = postgres(running.site.servers.postgres.url);
});
afterAll(() => sql.end());

describe('a body', () => {
  // Each is refused while most of it has yet to be sent, so it cannot have been parsed.
  it.each([
    ['/v1/attempts', '[', 400, /nested more than 32 deep/],
    ['/v1/invitations/accept', '{},', 413, /limit of 2000 objects/],
    ['/v1/devices/prove', '"",', 413, /limit of 10000 strings/],
    ['/v1/challenges', '1,', 413, /limit of 500 values/],
    ['/v1/imports', '{"a":', 400, /nested/],
    ['/v1/no-such-route', '[],', 413, /limit of 5000 lists/],
    ['/scim/v2/Groups', '[', 400, /nested/],
  ])('to %s that repeats %s is refused by its shape', async (path, part, status, message) => {
    const { secret } = await running.site.admin.call('createApiToken', { name: path, scopes: ['scim'] });
    const [sent, answer] = begin(at(path), { ...anew(), headers: { authorization: `Bearer ${secret}` } });
    sent.write(`[${part.repeat(60_000 / part.length)}`);
    const late = setTimeout(() => sent.destroy(), 5000);
    expect(await answer).toEqual({ status, text: expect.stringMatching(message) });
    clearTimeout(late);
    sent.destroy();
  });

  it.each(['/v1/attempts', '/v1/me/gestures', '/v1/imports'])('to %s is not parsed for a stranger', async (path) => {
    const { nonce } = await owner.device.challenge();
    const malformed = `{"nonce": "${nonce}", "gestures": [${'1234,'.repeat(40_000)} NaN]}`;
    expect((await send(at(path), malformed, anew())).status).toBe(401);
  });

  it('is charged to its sender if it is refused, and not to those who share their address', async () => {
    const statuses = [];
    while (statuses.length < 4) statuses.push((await send(at('/v1/devices/prove'), numbers(5e6))).status);
    expect(statuses).toEqual([400, 400, 429, 429]);
    expect((await send(at('/v1/devices/prove'), numbers(2e5), anew())).status).toBe(400);

    expect(await outcomeOf(owner.device.signIn({}, longGesture()))).toBe('no-match');
    await owner.signIn();
    const hand = Hand.writing(105, { kind: 'air', durationMs: 8000, rateHz: 300 });
    expect(JSON.stringify(hand.samples()).length).toBeGreaterThan(2e5);
    await join(running.site, { hand });
  });

  it.each(['/healthz', '/oidc/token', '/saml/sso', '/scim/v2/Users', '/nothing'])(
    'that never ends is cut off at %s',
    async (path) => {
      const [sent] = begin(at(path), { ...anew(), headers: { 'content-type': 'application/x-www-form-urlencoded' } });
      const chunk = Buffer.alloc(2 ** 20, 'a');
      let megabytes = 0;
      // The request would stop sending once it has been answered, so the chunks go straight to its socket.
      sent.flushHeaders();
      const socket = await new Promise((resolve) => sent.on('socket', resolve));
      await new Promise((resolve) => sent.write('a', resolve));
      const framed = Buffer.concat([Buffer.from('100000\r\n'), chunk, Buffer.from('\r\n')]);
      while (!socket.destroyed && megabytes++ < 100) await new Promise((resolve) => socket.write(framed, resolve));
      sent.destroy();
      expect(megabytes).toBeLessThan(50);
    },
  );
});

describe('uploads that stall', () => {
  it('take no room by what they announce', async () => {
    const headers = { 'content-length': LIMITS.requestBytes };
    const stalled = Array.from({ length: 20 }, () => begin(at('/v1/attempts'), { ...anew(), headers })[0]);
    await Promise.all(stalled.map((sent) => new Promise((resolve) => sent.write('{', resolve))));
    const [chunked, answer] = begin(at('/v1/challenges'));
    chunked.write('{"deviceId":');
    chunked.end(`"${owner.device.identity.id}"}`);
    expect((await answer).status).toBe(200);
    expect(await outcomeOf(owner.device.signIn({}, longGesture()))).toBe('no-match');
    for (const sent of [chunked, ...stalled]) sent.destroy();
  });

  it('give way, oldest first, once they hold 32 MB between them', async () => {
    const [part, refusals] = [`[${' '.repeat(100_000)}`, []];
    const stalled = [];
    for (let n = 0; n < 400; n++) {
      const [sent, answer] = begin(at('/v1/attempts'), { from: `2001:db8:${n}::1` });
      stalled.push(sent);
      void answer.then(({ status }) => refusals.push([n, status]));
      await new Promise((resolve) => sent.write(part, resolve));
    }
    try {
      await eventually(async () => expect(refusals.length).toBeGreaterThanOrEqual(64), 5000);
      expect(refusals).toContainEqual([0, 503]);
      expect(await outcomeOf(owner.device.signIn({}, longGesture()))).toBe('no-match');
      await owner.signIn();
    } finally {
      for (const sent of stalled) sent.destroy();
    }
  });
});

describe('pipelined requests', () => {
  function pipeline(paths, onSent = () => undefined) {
    const { port } = running.site;
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nhost: localhost:${port}\r\n\r\n`).join(''), onSent);
    return socket;
  }

  it('are all answered', async () => {
    let text = '';
    const socket = pipeline(Array(10).fill('/v1/keys')).on('data', (chunk) => (text += chunk));
    await eventually(async () => expect(text.match(/HTTP\/1.1 200/g)).toHaveLength(10), 5000);
    socket.destroy();
  });

  it("take nobody's place once their sender has hung up", async () => {
    // The probe is not counted and takes a while, so all the others still wait behind it when the connection ends.
    const socket = pipeline(['/readyz', ...Array(300).fill('/v1/methods')], () => socket.destroy());
    await once(socket, 'close');
    // The gateway has read them by the time that it answers a later probe. It may not have seen their connection end yet.
    await fetch(`${running.site.url}/readyz`);
    await eventually(async () => expect((await fetch(`${running.site.url}/v1/methods`)).status).toBe(200));
    await owner.signIn();
  });
});

describe('the tables', () => {
  it('take only so many audit entries for wrong recovery codes, and still those about a person', async () => {
    const [api, device] = [new Api(running.site.url), await describeDevice('Laptop', await generateDeviceKey())];
    const guess = (username) => outcomeOf(api.call('recover', { username, code: 'AAAA-AAAA-AAAA-AAAA', device }));
    const outcomes = await Promise.all(Array.from({ length: 60 }, (_, n) => guess(`nobody-${n}`)));
    expect(new Set([...outcomes, await guess(owner.username)])).toEqual(new Set(['bad-code']));
    const entries = await sql`select person_id from audit where detail ->> 'way' = 'recovery-code' order by id`;
    expect(entries.map((entry) => entry.person_id)).toEqual([...Array(20).fill(null), owner.id]);
  });

  it('forget the long runs of names that nobody has, and keep only so many for strangers', async () => {
    const { site } = running;
    await outcomeOf(owner.device.signIn({}, longGesture()));
    const [longAgo, now] = [new Date(Date.now() - 91 * DAY), new Date()];
    await sql`update failures set count = 50, failed_at = ${longAgo}`;
    await sql`insert into failures values ('unknown', 'shared-gesture', 50, ${longAgo}, ${longAgo})`;
    await sql`
      insert into failures select int4send(n), 'recovery-code', case n when 1 then 9 else 1 end, ${now}, ${now}
      from generate_series(1, 100500) n`;
    await site.replicas.find(({ service }) => service === 'gateway').child.stop();
    await site.launch('gateway', site.port);
    const runs = () => sql`select way, count, count(*)::int as runs from failures group by 1, 2 order by 1, 2`.values();
    await eventually(
      async () =>
        expect([...(await runs())]).toEqual([
          ['personal-gesture', 50, 1],
          ['recovery-code', 1, 99_999],
          ['recovery-code', 9, 1],
        ]),
      20_000,
    );
  });
});
