import { Api, Device, generateDeviceKey } from '@paraph/client';
import { DISGUISES } from '@paraph/methods/synthetic';
import { seededRandom } from '@paraph/signal';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../site';

const running = useSite({ replicas: { gateway: 2, verifier: 2 } });
const guesser = Hand.writing(9001);
const MINUTE = 60_000;

/** The same device, as seen through each gateway. */
const onEachGateway = (device) => running.site.gatewayUrls.map((url) => new Device(url, device.identity));

describe('a sign-in', () => {
  it.each(['air', 'imu', 'touch'])('lets the owner in and a guesser not, with %s captures', async (kind) => {
    const owner = await join(running.site, { hand: Hand.writing(101, { kind }) });
    expect((await owner.signIn()).person.id).toBe(owner.id);
    expect(await outcomeOf(owner.device.signIn({}, Hand.writing(102, { kind }).next()))).toBe('no-match');
  });

  it('gives a token that says who, how and where, and that the published keys check', async () => {
    const { site } = running;
    const owner = await join(site);
    const signedIn = await owner.signIn();
    const keys = createLocalJWKSet(await new Api(site.gatewayUrls.at(-1)).call('getKeys'));
    const { payload } = await jwtVerify(signedIn.token, keys, { issuer: site.url, audience: 'urn:paraph:sign-in' });
    expect(payload).toMatchObject({
      sub: owner.id,
      device_id: owner.device.identity.id,
      acr: 'personal',
      amr: ['signature', 'swk', 'mfa'],
    });
    expect(payload.exp - payload.iat).toBe(120);
    expect(JSON.stringify([signedIn, payload])).not.toMatch(/score|passwordHash/i);
    expect(await outcomeOf(new Api(site.url).as(signedIn.token).call('getAccount'))).toBe('unauthenticated');
  });

  it('claims no possession on a shared device, and allows no change from there', async () => {
    const owner = await join(running.site, { admin: true });
    const signedIn = await (
      await kiosk(running.site)
    ).signIn({ username: owner.username.toUpperCase() }, owner.hand.next());
    expect(signedIn).toMatchObject({ acr: 'shared', amr: ['signature'] });
    const api = new Api(running.site.url).as(signedIn.session);
    for (const route of ['getAccount', 'createPairing', 'listPeople'])
      expect(await outcomeOf(api.call(route))).toBe('stale-sign-in');
  });

  it("ends the last person's session on a shared device", async () => {
    const [first, second, shared] = [await join(running.site), await join(running.site), await kiosk(running.site)];
    const sessions = [];
    for (const { username, hand } of [first, second])
      sessions.push((await shared.signIn({ username }, hand.next())).session);
    const signOut = (session) => outcomeOf(new Api(running.site.url).as(session).call('signOut'));
    expect([await signOut(sessions[0]), await signOut(sessions[1]), await signOut(sessions[1])]).toEqual([
      'unauthenticated',
      'ok',
      'unauthenticated',
    ]);
  });

  it('reads a gesture only from the sensor that enrolled it', async () => {
    const owner = await join(running.site, { gesture: { sensor: 'leap' } });
    expect(await outcomeOf(owner.device.signIn({}, { ...owner.hand.next(), sensor: 'webcam' }))).toBe('no-match');
    expect(await outcomeOf(owner.device.signIn({}, { ...owner.hand.next(), sensor: 'leap' }))).toBe('ok');
  });
});

describe('a gesture counts only from a known device', () => {
  it('refuses an unknown device, another key and a changed body', async () => {
    const { site } = running;
    const owner = await join(site);
    const { privateKey: key } = await generateDeviceKey();
    expect(await outcomeOf(new Device(site.url, { id: crypto.randomUUID(), key }).challenge())).toBe('unknown-device');
    expect(await outcomeOf(new Device(site.url, { ...owner.device.identity, key }).signIn({}, owner.hand.next()))).toBe(
      'bad-signature',
    );

    const { nonce } = await owner.device.challenge();
    const body = (gesture) => JSON.stringify({ nonce, gestures: [gesture] });
    const signed = body(owner.hand.next());
    const signature = await crypto.subtle.sign(
      { name: 'ECDSA', hash: 'SHA-256' },
      owner.device.identity.key,
      Buffer.from(signed),
    );
    const headers = { 'paraph-signature': Buffer.from(signature).toString('base64url') };
    const send = async (text) =>
      (await fetch(`${site.url}/v1/attempts`, { method: 'POST', headers, body: text })).status;
    expect([await send(body(owner.hand.next())), await send(signed)]).toEqual([401, 200]);
  });

  it("refuses the right gesture on somebody else's device, or in a pool that is not open to its owner", async () => {
    const { site } = running;
    const [owner, other] = [await join(site), await join(site)];
    const { username } = owner;
    expect(await outcomeOf(other.device.signIn({ username }, owner.hand.next()))).toBe('no-match');

    const group = await site.admin.call('createGroup', { name: 'Night shift' });
    const shared = await kiosk(site, { groupIds: [group.id] });
    expect(await outcomeOf(shared.signIn({ username }, owner.hand.next()))).toBe('no-match');
    await site.admin.call('addMember', { id: group.id, personId: owner.id });
    expect(await outcomeOf(shared.signIn({ username }, owner.hand.next()))).toBe('ok');
  });

  it('stops at once when the device or the gesture is revoked, or the person deactivated', async () => {
    const { admin } = running.site;
    const revocations = [
      [(owner) => admin.call('revokeDevice', { id: owner.device.identity.id }), 'unknown-device'],
      [(owner) => admin.call('revokeGesture', { id: owner.gestureId }), 'no-match'],
      [(owner) => admin.call('updatePerson', { id: owner.id, active: false }), 'no-match'],
    ];
    for (const [revoke, outcome] of revocations) {
      const owner = await join(running.site);
      await owner.signIn();
      const challenge = await owner.device.challenge();
      await revoke(owner);
      expect(await outcomeOf(owner.device.attempt(challenge, owner.hand.next()))).toBe(outcome);
    }
  });
});

describe('replays fail', () => {
  it('spends a nonce once, even in parallel on different replicas', async () => {
    const owner = await join(running.site);
    const challenge = await owner.device.challenge();
    const devices = [...onEachGateway(owner.device), ...onEachGateway(owner.device)];
    const outcomes = await Promise.all(
      devices.map((device) => outcomeOf(device.attempt(challenge, owner.hand.next()))),
    );
    expect(outcomes.sort()).toEqual([...devices.slice(1).map(() => 'bad-challenge'), 'ok']);
  });

  it('refuses a nonce that is altered or expired', async () => {
    const owner = await join(running.site);
    const challenge = await owner.device.challenge();
    expect(
      await outcomeOf(owner.device.attempt({ ...challenge, nonce: `A${challenge.nonce}` }, owner.hand.next())),
    ).toBe('bad-challenge');
    await running.site.advanceClock(6 * MINUTE);
    expect(await outcomeOf(owner.device.attempt(challenge, owner.hand.next()))).toBe('bad-challenge');
  });

  it('refuses a copy of an enrolment sample or of an accepted gesture, though moved, scaled and jittered', async () => {
    const hand = Hand.writing(103);
    const captures = hand.samples();
    const owner = await join(running.site, { hand, gesture: { captures } });
    const accepted = hand.next();
    await owner.device.signIn({}, accepted);
    const disguise = (column) => column.map((value, i) => value * 1.2 + 40 + 0.2 * Math.sin(i * i));
    for (const capture of [captures[2], accepted.capture]) {
      const copy = {
        kind: 'air',
        t: capture.t,
        x: disguise(capture.x),
        y: disguise(capture.y),
        z: disguise(capture.z),
      };
      expect(await outcomeOf(owner.device.signIn({}, { capture: copy }))).toBe('no-match');
    }
    const { items } = await running.site.admin.call('listAudit', { personId: owner.id, limit: 2 });
    expect(items.map(({ detail }) => detail.cause)).toEqual(['replay', 'replay']);
  });

  it('still refuses them after samples are added, and after the gesture is enrolled anew', async () => {
    const hand = Hand.writing(105);
    const captures = hand.samples();
    const { device, own, gestureId } = await join(running.site, { hand, gesture: { captures } });
    const accepted = hand.next();
    const api = own.as((await device.signIn({}, accepted)).session);
    for (const gesture of [{ addTo: gestureId, captures: hand.samples(2) }, { captures: hand.samples() }]) {
      await api.call('enrol', { consent: true, gestures: [gesture] });
      for (const copy of [accepted, { capture: captures[4] }])
        expect(await outcomeOf(device.signIn({}, copy))).toBe('no-match');
    }
    await device.signIn({}, hand.next());
  });

  it("refuses a copy that was cut, stretched or thinned, at any of the person's sensors", async () => {
    const hand = Hand.writing(107);
    const captures = hand.samples();
    const { device, own, id } = await join(running.site, { hand, gesture: { captures } });
    const accepted = hand.next();
    const api = own.as((await device.signIn({}, accepted)).session);
    await api.call('enrol', { consent: true, gestures: [{ sensor: 'webcam', captures: hand.samples() }] });
    await device.signIn({}, { ...hand.next(), sensor: 'webcam' });

    const disguised = (name, capture) => DISGUISES.find((each) => each.name === name).apply(capture, seededRandom(1));
    const copies = [disguised('cut, widened and halved', accepted.capture), disguised('noise of 1%', captures[1])];
    for (const capture of copies) {
      expect(await outcomeOf(device.signIn({}, { capture, sensor: 'webcam' }))).toBe('no-match');
    }
    const { items } = await running.site.admin.call('listAudit', { personId: id, limit: 2 });
    expect(items.map(({ detail }) => detail.cause)).toEqual(['replay', 'replay']);
  });

  it('accepts one of several parallel copies, and all parallel honest repeats', async () => {
    const owner = await join(running.site);
    const inParallel = (gesture) => Promise.all([0, 1, 2, 3].map(() => outcomeOf(owner.device.signIn({}, gesture()))));
    expect(await inParallel(() => owner.hand.next())).toEqual(['ok', 'ok', 'ok', 'ok']);
    const recording = owner.hand.next();
    expect((await inParallel(() => recording)).sort()).toEqual(['no-match', 'no-match', 'no-match', 'ok']);
  });

  it('still catches a copy once its memory has gone round', async () => {
    const owner = await join(running.site);
    const accepted = Array.from({ length: 40 }, () => owner.hand.next());
    for (const gesture of accepted) await owner.device.signIn({}, gesture);
    for (const gesture of [accepted[8], accepted[39]])
      expect(await outcomeOf(owner.device.signIn({}, gesture))).toBe('no-match');
  });
});

describe('attempts are limited', () => {
  const fail = (device, username) => problemOf(device.signIn({ username }, guesser.next()));
  const failTimes = async (count, ...where) =>
    (await Promise.all(Array.from({ length: count }, () => fail(...where)))).map(({ code }) => code);

  it('allows five failures, however parallel and on whichever replica', async () => {
    const owner = await join(running.site);
    const codes = await Promise.all(onEachGateway(owner.device).map((device) => failTimes(8, device)));
    expect(codes.flat().filter((code) => code !== 'too-many-attempts')).toEqual(Array(5).fill('no-match'));
    expect(await outcomeOf(owner.signIn())).toBe('too-many-attempts');
    await running.site.advanceClock(30_000);
    await owner.signIn();
    expect(await failTimes(5, owner.device)).toEqual(Array(5).fill('no-match'));
  });

  it('waits from 30 s to 15 minutes, and closes at 50 until recovery', async () => {
    const { site } = running;
    const owner = await join(site);
    await failTimes(5, owner.device);
    const waits = [];
    for (let failures = 5; failures < 50; failures++) {
      const { facts } = await fail(owner.device);
      waits.push(Math.ceil(facts.retryAfterSeconds / 30) * 30);
      await site.advanceClock(facts.retryAfterSeconds * 1000);
      expect((await fail(owner.device)).code).toBe('no-match');
    }
    expect(waits).toEqual([30, 60, 120, 240, 480, ...Array(40).fill(900)]);
    await site.advanceClock(1000 * MINUTE);
    expect(await outcomeOf(owner.signIn())).toBe('closed');
    await site.admin.call('unlockPerson', { id: owner.id });
    await owner.signIn();
  });

  it('lets nobody on another device lock a person out of their own', async () => {
    const password = 'unrelated words in a row';
    const [owner, other, shared] = [
      await join(running.site, { password }),
      await join(running.site),
      await kiosk(running.site, { everyone: true, methods: ['signature', 'password'] }),
    ];
    const { username } = owner;
    for (const device of [shared, other.device]) {
      expect(await failTimes(6, device, username)).toContain('too-many-attempts');
      const guesses = await Promise.all(
        [1, 2, 3, 4, 5, 6].map(() => outcomeOf(device.signInWithPassword({ username }, 'wrong'))),
      );
      expect(guesses).toContain('too-many-attempts');
    }
    await owner.signIn();
    await failTimes(5, owner.device);
    expect(await owner.device.signInWithPassword({}, password)).toMatchObject({
      amr: ['pwd', 'swk', 'mfa'],
      addSamples: true,
    });
  });

  it("keeps a person's failures through a change of name, and gives them none of the new name's", async () => {
    const [owner, shared] = [await join(running.site), await kiosk(running.site)];
    await Promise.all([failTimes(5, owner.device), failTimes(5, shared, 'new-name')]);
    for (const username of ['new-name', 'New-Name']) {
      await running.site.admin.call('updatePerson', { id: owner.id, username });
    }
    expect(await outcomeOf(owner.signIn())).toBe('too-many-attempts');
    expect(await outcomeOf(shared.signIn({ username: 'new-name' }, owner.hand.next()))).toBe('ok');
  });

  it('slows a device that tries many names, and never disables it', async () => {
    const [owner, shared] = [await join(running.site), await kiosk(running.site)];
    const problems = await Promise.all(Array.from({ length: 24 }, (_, i) => fail(shared, `name-${i}`)));
    expect(problems.filter(({ code }) => code === 'no-match')).toHaveLength(20);
    await running.site.advanceClock(30_000);
    expect(await outcomeOf(shared.signIn({ username: owner.username }, owner.hand.next()))).toBe('ok');
  });

  it('gives an unknown name the same challenge, answers, waits and least delay as a wrong gesture', async () => {
    const [owner, shared] = [await join(running.site), await kiosk(running.site)];
    const observe = async (username) => {
      const { steps, acr, nonce } = await shared.challenge({ username });
      const answers = [];
      for (let i = 0; i < 6; i++) {
        const started = performance.now();
        const { code, facts } = await fail(shared, username);
        answers.push({
          code,
          waits: facts.retryAfterSeconds > 15,
          ...(code === 'no-match' && { padded: performance.now() - started > 195 }),
        });
      }
      const { retryAfterSeconds } = await shared.api.call('checkWait', { nonce, way: 'gesture' }, shared.identity);
      return { steps, acr, answers, nonceLength: nonce.length, stillWaits: retryAfterSeconds > 15 };
    };
    const [known, unknown] = await Promise.all(
      [owner.username, owner.username.replace('person', 'nobody')].map(observe),
    );
    expect(unknown).toEqual(known);
    expect(known.stillWaits).toBe(true);
    expect(known.answers).toEqual([
      ...Array(4).fill({ code: 'no-match', waits: false, padded: true }),
      { code: 'no-match', waits: true, padded: true },
      { code: 'too-many-attempts', waits: true },
    ]);
  });
});

describe('bad input', () => {
  const good = guesser.next().capture;
  const { t, x, y, z } = good;
  const still = t.map(() => 5);

  it.each([
    ['NaN', { kind: 'air', t, x: x.with(3, NaN), y, z }, /x: .*number at index 3/],
    ['a ragged column', { kind: 'air', t, x, y: y.slice(1), z }, /y: has \d+ samples, but t has/],
    ['empty columns', { kind: 'air', t: [], x: [], y: [], z: [] }, /is empty/],
    ['one point', { kind: 'air', t: [0], x: [1], y: [1], z: [1] }, /short|few|point|sample/i],
    ['a hand that never moves', { kind: 'air', t, x: still, y: still, z: still }, /move/i],
    ['an unknown kind', { ...good, kind: 'voice' }, /kind is air/],
    ['the wrong kind', { kind: 'digits', digits: [{ kind: 'touch', t, x, y, stroke: still }] }, /not digits/],
    ['too long a time', { ...good, t: t.map((ms) => ms * 1000) }, /60 s/],
    ['too many samples', { ...good, t: Array(20_001).fill(1) }, /20000 samples/],
  ])('names %s, alike for any name, and costs no attempt', async (_, capture, cause) => {
    const [owner, shared] = [await join(running.site), await kiosk(running.site)];
    for (const username of [...Array(6).fill(owner.username), 'nobody']) {
      expect(await problemOf(shared.signIn({ username }, { capture }))).toMatchObject({
        code: 'bad-capture',
        message: expect.stringMatching(cause),
      });
    }
    expect((await running.site.admin.call('getPerson', { id: owner.id })).failures).toEqual([]);
  });

  it.each(
    [
      ['/v1/attempts', `[${'1,'.repeat(4_300_000)}1]`, 413, 'too-large'],
      ['/v1/challenges', `[${'1,'.repeat(60_000)}1]`, 413, 'too-large'],
      ['/v1/attempts', '{"nonce": NaN}', 400, 'bad-request'],
      ['/v1/attempts', '{}', 400, 'bad-request'],
      ['/v1/invitations/accept', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, 400, 'bad-request'],
      ['/v1/devices/recover', '{"username": "a\\u0000b"}', 400, 'bad-request'],
      ['/v1/nothing', '{}', 404, 'not-found'],
    ].map(([path, body, status, code]) => ({ path, body, status, code })),
  )('answers $code at $path, as a problem', async ({ path, body, status, code }) => {
    const response = await fetch(running.site.url + path, { method: 'POST', body });
    expect(response.headers.get('content-type')).toMatch(/^application\/problem\+json/);
    expect(await response.json()).toMatchObject({ status, code, type: `urn:paraph:problem:${code}` });
  });

  it('takes a capture at the limits', async () => {
    const owner = await join(running.site);
    const long = Hand.writing(104, { kind: 'air', durationMs: 50_000, rateHz: 300 }).next();
    expect(await outcomeOf(owner.device.signIn({}, long))).toBe('no-match');
  });

  it('has harmed no service, and logged no error', async () => {
    expect((await fetch(`${running.site.url}/readyz`)).status).toBe(200);
    expect(running.site.output).not.toMatch(/"level":[56]0/);
  });
});
