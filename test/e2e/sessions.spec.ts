import { Api } from '@paraph/client';
import { COOKIE_PATH } from '@paraph/contracts';
import { bindDevice, eventually, Hand, join, kiosk, outcomeOf, useSite } from '../site';
import { App, errorOf } from '../sso/app';
import { UserAgent } from '../sso/user-agent';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const PASSWORD = 'four quite unrelated words';

let site, app;
beforeAll(async () => {
  site = running.site;
  app = await App.register(site);
});

const as = ({ session }) => new Api(site.url).as(session);
const bind = (route, input) => bindDevice(site.url, (device, api) => api.call(route, { ...input, device }));
const enrolling = (hand, more) => ({ consent: true, gestures: [{ captures: hand.samples(), ...more }] });
const handIn = (agent, { session }) =>
  agent.send(site.url + COOKIE_PATH, { method: 'POST', headers: { authorization: `Bearer ${session}` } });

describe('one session for a person on a device', () => {
  it('is ended, with every app, by any tab that has signed in to it', async () => {
    const person = await join(site);
    const firstTab = await person.signIn();
    const secondTab = await app.enter(person.signIn);
    await as(firstTab).call('signOut');
    expect(await errorOf(app.refresh(secondTab))).toBe('invalid_grant');
    expect(await errorOf(app.enter(undefined, secondTab.agent, { prompt: 'none' }))).toBe('login_required');
    await eventually(async () => expect(app.loggedOut()).toContain(secondTab.claims.sid));
  });

  it("opens apps as whoever signed in last on a browser's own page, and signs the one before out", async () => {
    const [first, second] = [await join(site), await join(site)];
    const before = await app.enter(first.signIn);
    await handIn(before.agent, await second.signIn());
    expect((await app.enter(undefined, before.agent)).claims.sub).toBe(second.id);
    expect(await errorOf(app.refresh(before))).toBe('invalid_grant');
  });

  it('leaves no personal cookie in a browser once somebody signs in there as on a shared device', async () => {
    const [first, second, shared] = [await join(site), await join(site), await kiosk(site)];
    const before = await app.enter(first.signIn);
    await handIn(before.agent, await shared.signIn({ username: second.username }, second.hand.next()));
    expect(before.agent.hasSsoCookie).toBe(false);
    expect(await errorOf(app.refresh(before))).toBe('invalid_grant');
  });

  it("does not lend a later sign-in's strength or time to an earlier cookie", async () => {
    const [person, vault] = [
      await join(site, { password: PASSWORD }),
      await App.register(site, { strictness: 'strict' }),
    ];
    const { agent } = await app.enter(() => person.device.signInWithPassword({}, PASSWORD));
    await person.signInStrictly();
    expect(await errorOf(vault.enter(undefined, agent, { prompt: 'none' }))).toBe('login_required');
    expect((await app.enter(undefined, agent)).claims.amr).toEqual(['pwd', 'swk', 'mfa']);
  });

  it("takes a cookie from no other site's page", async () => {
    const headers = { origin: 'https://elsewhere.example', 'access-control-request-method': 'POST' };
    const preflight = await new UserAgent(site).send(site.url + COOKIE_PATH, { method: 'OPTIONS', headers });
    expect(preflight.headers.has('access-control-allow-origin')).toBe(false);
  });
});

describe('an invitation on a shared device', () => {
  const invite = async (username) =>
    site.admin.call('invitePerson', { id: (await site.admin.call('createPerson', { username })).id });

  it('enrols for shared use only: no device, no session and no recovery codes', async () => {
    const [{ code }, shared, hand] = [await invite('no-phone'), await kiosk(site), Hand.writing(301)];
    expect(Object.keys(await shared.acceptInvitation({ code, ...enrolling(hand) }))).toEqual(['gestures']);
    const { person, acr } = await shared.signIn({ username: 'no-phone' }, hand.next());
    expect(acr).toBe('shared');
    expect(await site.admin.call('getPerson', { id: person.id })).toMatchObject({ devices: [], recoveryCodesLeft: 0 });
    expect(await outcomeOf(bind('acceptInvitation', { code }))).toBe('bad-code');
  });

  it('stays unspent where the pool is not open to the person, or would not take the password that they chose', async () => {
    const [{ code }, closed, open] = [await invite('elsewhere'), await kiosk(site, {}), await kiosk(site)];
    expect(await outcomeOf(closed.acceptInvitation({ code, ...enrolling(Hand.writing(302)) }))).toBe('forbidden');
    expect(await outcomeOf(open.acceptInvitation({ code, password: PASSWORD }))).toBe('forbidden');
    expect(await outcomeOf(bind('acceptInvitation', { code, password: PASSWORD }))).toBe('ok');
  });
});

describe("a person's other sessions, their apps and their codes end", () => {
  const changes = {
    'when the password is changed': (own) => own.call('setPassword', { password: 'five other words, all new' }),
    'when the password is removed': (own) => own.call('removePassword'),
    'when a gesture is replaced': (own) => own.call('enrol', enrolling(Hand.writing(303))),
    'when a gesture is removed': (own, { gestureId }) => own.call('revokeMyGesture', { id: gestureId }),
    'when a recovery code is used': async (_, { username, recoveryCodes: [code] }) =>
      (await bind('recover', { username, code })).own,
    'when a new invitation is accepted': async (_, { id }) =>
      (await bind('acceptInvitation', { code: (await site.admin.call('invitePerson', { id })).code })).own,
  };

  it.each(Object.keys(changes))('%s', async (change) => {
    const person = await join(site, { password: PASSWORD });
    const { device: lost, deviceId } = await bind('pairDevice', {
      code: (await person.own.call('createPairing')).code,
    });
    await person.own.call('confirmMyDevice', { id: deviceId });
    let thief;
    const tokens = await app.enter(async () => (thief = await lost.signInWithPassword({}, PASSWORD)));
    const [pairing, earlierTab] = [await as(thief).call('createPairing'), await person.signIn()];

    const changed = await changes[change](person.own, person);

    const own = changed instanceof Api ? changed : person.own;
    expect(await outcomeOf(own.call('getAccount'))).toBe('ok');
    for (const other of [thief, earlierTab]) {
      expect(await outcomeOf(as(other).call('replaceRecoveryCodes'))).toBe('unauthenticated');
    }
    expect(await errorOf(app.refresh(tokens))).toBe('invalid_grant');
    expect(await outcomeOf(bind('pairDevice', { code: pairing.code }))).toBe('bad-code');
    await eventually(async () => expect(app.loggedOut()).toContain(tokens.claims.sid));
  });

  it('but not when a gesture is added, or given more samples', async () => {
    const [person, shared] = [await join(site), await kiosk(site)];
    const tokens = await app.enter(() => shared.signIn({ username: person.username }, person.hand.next()));
    await person.own.call('enrol', enrolling(Hand.writing(304), { sensor: 'leap' }));
    await person.own.call('enrol', {
      consent: true,
      gestures: [{ addTo: person.gestureId, captures: person.hand.samples(2) }],
    });
    expect(await errorOf(app.refresh(tokens))).toBe('ok');
  });
});

it('forgets a device that retires itself, and ends its session', async () => {
  const person = await join(site);
  const tokens = await app.enter(person.signIn);
  await person.device.retire();
  expect([await outcomeOf(person.signIn()), await errorOf(app.refresh(tokens))]).toEqual([
    'unknown-device',
    'invalid_grant',
  ]);
});
