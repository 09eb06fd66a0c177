import { Api } from '@paraph/client';
import { decodeJwt } from 'jose';
import { bindDevice, Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../site';
import { App } from '../sso/app';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const PASSWORD = 'four quite unrelated words';
const DAY = 24 * 3600_000;

let site, app, vault;
beforeAll(async () => {
  site = running.site;
  [app, vault] = [await App.register(site), await App.register(site, { strictness: 'strict' })];
});

const as = ({ session }) => new Api(site.url).as(session);
const bind = (route, input) => bindDevice(site.url, (device, api) => api.call(route, { ...input, device }));
const strictly = (device, hand, terms) => device.signIn({ strictness: 'strict', ...terms }, hand.next());
const enrolling = (hand, more) => ({ consent: true, gestures: [{ captures: hand.samples(), ...more }] });

describe('what a password session makes is worth no more than a password', () => {
  async function replacedByPassword(seed) {
    const [person, hand] = [await join(site, { password: PASSWORD }), Hand.writing(seed)];
    const weak = as(await person.device.signInWithPassword({}, PASSWORD));
    const { gestures } = await weak.call('enrol', enrolling(hand));
    return { ...person, weak, hand, gesture: gestures[0], signIn: () => strictly(person.device, hand) };
  }

  it('so a new gesture opens no strict app or pool, and is no second factor, until a day has passed', async () => {
    const person = await replacedByPassword(401);
    const [broker, strictKiosk] = [
      await App.register(site, { secondFactor: true }),
      await kiosk(site, { everyone: true, strictness: 'strict' }),
    ];
    const outcomes = async () => [
      await outcomeOf(app.enter(person.signIn)),
      await outcomeOf(vault.enter(person.signIn)),
      await outcomeOf(broker.enter(person.signIn, undefined, { login_hint: person.username })),
      await outcomeOf(strictly(strictKiosk, person.hand, { username: person.username })),
      decodeJwt((await person.signIn()).token).strictness,
    ];
    expect(await outcomes()).toEqual(['ok', 'weak-sign-in', 'weak-sign-in', 'weak-sign-in', 'standard']);
    await site.advanceClock(DAY + 1000);
    expect(await outcomes()).toEqual(['ok', 'ok', 'ok', 'ok', 'strict']);
  });

  it('or until a stronger sign-in confirms it, which neither the password nor the gesture itself is', async () => {
    const { weak, gesture, signIn, username, recoveryCodes } = await replacedByPassword(402);
    expect(gesture).toMatchObject({ ceiling: 'password', provisionalUntil: expect.any(String) });
    for (const api of [weak, as(await signIn())]) {
      expect(await outcomeOf(api.call('confirmMyGesture', { id: gesture.id }))).toBe('weak-sign-in');
    }
    const { own } = await bind('recover', { username, code: recoveryCodes[0] });
    expect(await outcomeOf(vault.enter(signIn))).toBe('weak-sign-in');
    await own.call('confirmMyGesture', { id: gesture.id });
    expect(await outcomeOf(vault.enter(signIn))).toBe('ok');
  });

  it("and so are its recovery codes, a device that it pairs and confirms, and an admin's invitation to themselves", async () => {
    const person = await join(site, { password: PASSWORD, admin: true });
    const weak = async () => as(await person.device.signInWithPassword({}, PASSWORD));
    const detours = [
      async (api) =>
        bind('recover', { username: person.username, code: (await api.call('replaceRecoveryCodes')).recoveryCodes[0] }),
      async (api) => bind('acceptInvitation', { code: (await api.call('invitePerson', { id: person.id })).code }),
      async (api) => {
        const paired = await bind('pairDevice', { code: (await api.call('createPairing')).code });
        await api.call('confirmMyDevice', { id: paired.deviceId });
        return paired;
      },
    ];
    for (const [i, detour] of detours.entries()) {
      const [{ own, device }, hand] = [await detour(await weak()), Hand.writing(403 + i)];
      await own.call('enrol', enrolling(hand));
      expect(await outcomeOf(vault.enter(() => strictly(device, hand)))).toBe('weak-sign-in');
    }
  });

  it('and a decoy that it adds buys no further guesses at the real passcode', async () => {
    const [person, decoy] = [await join(site, { password: PASSWORD }), Hand.writing(420)];
    const weak = as(await person.device.signInWithPassword({}, PASSWORD));
    const guess = () => outcomeOf(person.device.signIn({}, Hand.writing(421).next()));
    await Promise.all([1, 2, 3, 4].map(guess));
    for (let i = 0; i < 2; i++) await weak.call('enrol', enrolling(decoy, { sensor: 'leap' }));
    await person.device.signIn({}, { ...decoy.next(), sensor: 'leap' });
    expect([await guess(), await guess()]).toEqual(['no-match', 'too-many-attempts']);
  });

  it('and it cannot approve an enrolment in a pool that asks for more', async () => {
    const [person, strictKiosk] = [
      await join(site, { password: PASSWORD }),
      await kiosk(site, { everyone: true, strictness: 'strict' }),
    ];
    const [{ code }, hand] = [await strictKiosk.requestGrant(), Hand.writing(407)];
    const weak = as(await person.device.signInWithPassword({}, PASSWORD));
    expect((await problemOf(weak.call('approveGrant', { code }))).facts.missing).toBe('full-standing');
    await as(await person.signInStrictly()).call('approveGrant', { code });
    await strictKiosk.enrolWithGrant({ code, ...enrolling(hand) });
    await strictly(strictKiosk, hand, { username: person.username });
  });
});

describe('a pairing code alone', () => {
  async function paired(seed) {
    const [person, hand] = [await join(site, { admin: true, password: PASSWORD }), Hand.writing(seed)];
    const second = await bind('pairDevice', { code: (await person.own.call('createPairing')).code });
    const enrol = () => second.own.call('enrol', enrolling(hand, { sensor: 'leap' }));
    const signIn = (device = second.device, terms = {}) => device.signIn(terms, { ...hand.next(), sensor: 'leap' });
    return { person, second, enrol, signIn };
  }

  const changesBy = (api) =>
    Promise.all(
      [
        api.call('createPairing'),
        api.call('replaceRecoveryCodes'),
        api.call('setPassword', { password: 'five other words, all new' }),
        api.call('createApiToken', { name: 'Second', scopes: ['admins'] }),
        api.call('enrol', enrolling(Hand.writing(410))),
        api.call('exportMyData'),
        api.call('eraseMe'),
      ].map(outcomeOf),
    ).then((outcomes) => [...new Set(outcomes)]);

  it('changes nothing and opens nothing, and neither does the gesture that it enrols for its own sensor', async () => {
    const { person, second, enrol, signIn } = await paired(411);
    expect(await changesBy(second.own)).toEqual(['weak-sign-in']);
    expect(decodeJwt(second.token).aud).not.toBe('urn:paraph:sign-in');
    await enrol();
    await enrol();
    expect(await changesBy(as(await signIn()))).toEqual(['weak-sign-in']);
    expect(await outcomeOf(second.own.call('confirmMyDevice', { id: second.deviceId }))).toBe('weak-sign-in');
    expect(await outcomeOf(app.enter(signIn))).toBe('weak-sign-in');
    expect(await outcomeOf(signIn(await kiosk(site), { username: person.username }))).toBe('weak-sign-in');
    expect(await outcomeOf(person.own.call('getAccount'))).toBe('ok');
  });

  it('is shown to the device that gave the code, and counts once that one confirms it', async () => {
    const { person, second, enrol, signIn } = await paired(412);
    await enrol();
    const { devices } = await person.own.call('getAccount');
    expect(devices.filter(({ unconfirmed }) => unconfirmed)).toMatchObject([{ id: second.deviceId }]);
    await person.own.call('confirmMyDevice', { id: second.deviceId });
    expect([await outcomeOf(second.own.call('createPairing')), await outcomeOf(app.enter(signIn))]).toEqual([
      'ok',
      'ok',
    ]);
  });

  it('takes its gesture with it if the person does not know the device', async () => {
    const { person, second, enrol } = await paired(413);
    await enrol();
    await person.own.call('revokeMyDevice', { id: second.deviceId });
    expect((await person.own.call('getAccount')).gestures).toMatchObject([{ id: person.gestureId }]);
  });

  it('opens apps with a password that the account already had, but is nothing held and cannot shut the owner out', async () => {
    const { person, second } = await paired(414);
    const signIn = () => second.device.signInWithPassword({}, PASSWORD);
    expect((await app.enter(signIn)).claims.amr).toEqual(['pwd', 'swk']);
    const api = as(await signIn());
    expect(await changesBy(api)).toEqual(['weak-sign-in']);
    expect(await outcomeOf(api.call('confirmMyDevice', { id: second.deviceId }))).toBe('weak-sign-in');
    expect(await outcomeOf(api.call('revokeMyDevice', { id: person.device.identity.id }))).toBe('weak-sign-in');
  });

  it('gains nothing by waiting', async () => {
    const { enrol, signIn } = await paired(417);
    await enrol();
    await site.advanceClock(3 * DAY);
    expect(await changesBy(as(await signIn()))).toEqual(['weak-sign-in']);
    expect(await outcomeOf(app.enter(signIn))).toBe('weak-sign-in');
  });

  it('buys no further guesses at the real passcode with successes of its own', async () => {
    const { second, enrol, signIn } = await paired(415);
    const guess = () => outcomeOf(second.device.signIn({}, Hand.writing(416).next()));
    await Promise.all([1, 2, 3, 4].map(guess));
    await enrol();
    await signIn();
    expect([await guess(), await guess()]).toEqual(['no-match', 'too-many-attempts']);
  });
});

describe('what a sign-in has given out ends with it', () => {
  it("such as an admin's invitation to their own account, when the owner recovers it", async () => {
    const { id, username, device, recoveryCodes } = await join(site, { password: PASSWORD, admin: true });
    const invitation = await as(await device.signInWithPassword({}, PASSWORD)).call('invitePerson', { id });
    await bind('recover', { username, code: recoveryCodes[0] });
    expect(await outcomeOf(bind('acceptInvitation', { code: invitation.code }))).toBe('bad-code');
  });

  it('and its approvals, when its device is revoked', async () => {
    const [person, shared] = [await join(site), await kiosk(site)];
    const [enrolment, signIn] = [await shared.requestGrant(), await shared.requestSignInCode()];
    const api = as(await person.signIn());
    await api.call('approveGrant', { code: enrolment.code });
    const { confirmation } = await api.call('approveSignInCode', { code: signIn.code });
    await site.admin.call('revokeDevice', { id: person.device.identity.id });
    expect([
      await outcomeOf(shared.enrolWithGrant({ code: enrolment.code, ...enrolling(Hand.writing(422)) })),
      await outcomeOf(shared.signInWithOwnDevice(signIn.code, confirmation)),
    ]).toEqual(['bad-code', 'bad-code']);
  });

  it('and so does a session whose method the site withdraws', async () => {
    const [byPassword, byGesture] = [await join(site, { password: PASSWORD }), await join(site)];
    const apis = [as(await byPassword.device.signInWithPassword({}, PASSWORD)), as(await byGesture.signIn())];
    const { methods } = await site.admin.call('getPolicy');
    await site.admin.call('setPolicy', { methods: methods.filter((method) => method !== 'password') });
    await site.admin.call('setPolicy', { methods });
    expect(await Promise.all(apis.map((api) => outcomeOf(api.call('getAccount'))))).toEqual(['unauthenticated', 'ok']);
  });
});
