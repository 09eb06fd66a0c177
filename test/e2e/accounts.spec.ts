import { Api, describeDevice, Device, generateDeviceKey } from '@paraph/client';
import { ROUTES, Scope } from '@paraph/contracts';
import { bindDevice, Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../site';

const running = useSite();
const MINUTE = 60_000;
const password = 'unrelated words in a row';

const bind = (route, input) => bindDevice(running.site.url, (device, api) => api.call(route, { ...input, device }));
const enrolling = (hand, more = {}) => ({ consent: true, gestures: [{ captures: hand.samples(), ...more }] });
const invite = async (username) => {
  const { id } = await running.site.admin.call('createPerson', { username });
  return { id, ...(await running.site.admin.call('invitePerson', { id })) };
};

describe('the first admin', () => {
  let first;

  it('is whoever finishes a printed link first, and then no link works', async () => {
    const { site } = running;
    const codes = [/enrol#(\S+)/.exec(site.output)[1], (await site.admin.call('recoverAdmin')).code];
    expect(await new Api(site.url).call('inspectInvitation', { code: codes[0] })).toEqual({
      person: null,
      enrolled: false,
      gestures: [],
      hasBadge: false,
      sharedOnly: false,
      admin: true,
    });
    await site.admin.call('createPerson', { username: 'somebody' });
    expect(await outcomeOf(bind('acceptInvitation', { code: codes[0], username: 'Somebody', password }))).toBe(
      'conflict',
    );
    const tooFew = { consent: true, gestures: [{ captures: Hand.writing(200).samples(2) }] };
    expect(await outcomeOf(bind('acceptInvitation', { code: codes[0], username: 'typo', ...tooFew }))).toBe(
      'bad-request',
    );

    const racers = codes.map((code, i) =>
      bind('acceptInvitation', { code, username: `admin-${i}`, ...enrolling(Hand.writing(201 + i)) }),
    );
    expect((await Promise.all(racers.map(outcomeOf))).sort()).toEqual(['bad-code', 'ok']);
    const { own } = await Promise.any(racers);
    expect((await own.call('listPeople')).items).toMatchObject([
      { admin: true },
      { username: 'somebody', admin: false },
    ]);
    first = own;
  });

  it('cannot leave, or step down, until another admin can sign in', async () => {
    const { id } = (await first.call('getAccount')).person;
    const leavings = () => [
      first.call('updatePerson', { id, admin: false }),
      first.call('updatePerson', { id, active: false }),
      first.call('erasePerson', { id }),
      first.call('eraseMe'),
    ];
    await first.call('createPerson', { username: 'never-enrolled', admin: true });
    expect(await Promise.all(leavings().map(outcomeOf))).toEqual(Array(4).fill('conflict'));

    const second = await join(running.site, { admin: true });
    const steppingDown = [first.call('updatePerson', { id, admin: false }), second.own.call('eraseMe')];
    expect((await Promise.all(steppingDown.map(outcomeOf))).sort()).toEqual(['conflict', 'ok']);
  });
});

describe('an invitation', () => {
  it('is spent by finishing, and not by looking or by a refused enrolment', async () => {
    const { code } = await invite('invited');
    const hand = Hand.writing(210);
    expect((await new Api(running.site.url).call('inspectInvitation', { code })).person.username).toBe('invited');
    expect(await outcomeOf(bind('acceptInvitation', { code }))).toBe('bad-request');
    expect(await outcomeOf(bind('acceptInvitation', { code, ...enrolling(hand), consent: undefined }))).toBe(
      'bad-request',
    );
    const odd = { consent: true, gestures: [{ captures: hand.samples().with(3, Hand.writing(211).next().capture) }] };
    expect(await problemOf(bind('acceptInvitation', { code, ...odd }))).toMatchObject({
      code: 'enrolment-refused',
      facts: { gesture: 0, sample: 3, reason: 'inconsistent' },
    });

    const { device, recoveryCodes } = await bind('acceptInvitation', { code, ...enrolling(hand) });
    expect(recoveryCodes).toHaveLength(10);
    await device.signIn({}, hand.next());
    expect(await outcomeOf(bind('acceptInvitation', { code, password }))).toBe('bad-code');
  });

  it('expires, and is replaced by the next', async () => {
    const { id, code: first } = await invite('late');
    const { code: second } = await running.site.admin.call('invitePerson', { id });
    expect(await outcomeOf(bind('acceptInvitation', { code: first, password }))).toBe('bad-code');
    await running.site.advanceClock(73 * 60 * MINUTE);
    expect(await outcomeOf(bind('acceptInvitation', { code: second, password }))).toBe('bad-code');
  });

  it('erases nothing of someone who has an account', async () => {
    const owner = await join(running.site);
    const { code } = await running.site.admin.call('invitePerson', { id: owner.id });
    const { device, recoveryCodes } = await bind('acceptInvitation', { code });
    expect(recoveryCodes).toEqual([]);
    for (const each of [device, owner.device]) expect(await outcomeOf(each.signIn({}, owner.hand.next()))).toBe('ok');
  });
});

describe('enrolment', () => {
  it('refuses a gesture too simple to be safe, with advice', async () => {
    const { own } = await join(running.site);
    const line = (n) => {
      const t = Array.from({ length: 40 + 3 * n }, (_, i) => i * 16);
      const x = t.map((_, i) => 200 * (i / t.length) ** (1 + n / 5));
      return { kind: 'touch', t, x, y: x.map((value) => 6 * Math.sin((value * (n + 1)) / 90)), stroke: t.map(() => 0) };
    };
    const { facts, message } = await problemOf(
      own.call('enrol', { consent: true, gestures: [{ captures: [0, 1, 2, 3, 4].map(line) }] }),
    );
    expect([facts.reason, message.length > 20]).toEqual(['too-simple', true]);
  });

  it('refuses one recording given twice, and an ID like the passcode', async () => {
    const { own, hand } = await join(running.site);
    const captures = hand.samples();
    const twice = { consent: true, gestures: [{ captures: captures.with(4, captures[1]) }] };
    expect((await problemOf(own.call('enrol', twice))).facts).toMatchObject({ reason: 'repeated-sample', sample: 4 });
    expect((await problemOf(own.call('enrol', enrolling(hand, { purpose: 'id' })))).facts.reason).toBe(
      'like-own-gesture',
    );
    expect((await own.call('getAccount')).gestures).toHaveLength(1);
  });

  it('lets two people have the same passcode, which would otherwise give it away', async () => {
    await join(running.site, { hand: Hand.writing(220) });
    expect(await outcomeOf(join(running.site, { hand: Hand.writing(220) }))).toBe('ok');
  });

  it('replaces a gesture, and adds samples to one', async () => {
    const owner = await join(running.site);
    const hand = Hand.writing(221);
    const { gestures } = await owner.own.call('enrol', enrolling(hand));
    await owner.own.call('enrol', { consent: true, gestures: [{ addTo: gestures[0].id, captures: hand.samples(2) }] });
    expect(await outcomeOf(owner.signIn())).toBe('no-match');
    expect(await outcomeOf(owner.device.signIn({}, hand.next()))).toBe('ok');
  });

  it('happens once on a shared device, when granted from a personal one', async () => {
    const [owner, shared, another] = [await join(running.site), await kiosk(running.site), await kiosk(running.site)];
    const hand = Hand.writing(222);
    const { code } = await shared.requestGrant();
    const enrol = (device) => outcomeOf(device.enrolWithGrant({ code, ...enrolling(hand, { sensor: 'leap' }) }));
    expect(await enrol(shared)).toBe('forbidden');
    expect(await owner.own.call('inspectGrant', { code })).toMatchObject({ deviceName: 'Test kiosk' });
    await owner.own.call('approveGrant', { code });
    expect((await shared.checkGrant(code)).person.id).toBe(owner.id);
    expect([await enrol(another), await enrol(shared), await enrol(shared)]).toEqual(['bad-code', 'ok', 'bad-code']);
    await shared.signIn({ username: owner.username }, { ...hand.next(), sensor: 'leap' });

    const closed = await kiosk(running.site, {});
    expect(await outcomeOf(owner.own.call('approveGrant', { code: (await closed.requestGrant()).code }))).toBe(
      'forbidden',
    );
  });
});

describe('there is always another way in', () => {
  it('pairs a device once, within ten minutes, however the code is typed', async () => {
    const owner = await join(running.site);
    const { code } = await owner.own.call('createPairing');
    const { device, amr } = await bind('pairDevice', { code: code.toLowerCase().replaceAll('-', ' ') });
    expect(amr).toEqual(['otp']);
    expect(await outcomeOf(bind('pairDevice', { code }))).toBe('bad-code');
    const late = await owner.own.call('createPairing');
    await running.site.advanceClock(10 * MINUTE + 1000);
    expect(await outcomeOf(bind('pairDevice', { code: late.code }))).toBe('bad-code');
    await device.signIn({}, owner.hand.next());
  });

  it('spends a recovery code once, and reopens what was slowed', async () => {
    const [owner, other] = [await join(running.site), await join(running.site)];
    const {
      username,
      recoveryCodes: [code],
    } = owner;
    await Promise.all([1, 2, 3, 4, 5].map(() => problemOf(owner.device.signIn({}, other.hand.next()))));
    for (const wrong of [
      { username: 'nobody', code },
      { username, code: other.recoveryCodes[0] },
    ]) {
      expect(await outcomeOf(bind('recover', wrong))).toBe('bad-code');
    }
    const outcomes = await Promise.all([1, 2].map(() => outcomeOf(bind('recover', { username, code }))));
    expect(outcomes.sort()).toEqual(['bad-code', 'ok']);
    await owner.signIn();
  });

  it('binds a device by password and gesture together, and by neither alone', async () => {
    const [{ username, hand }, other] = [await join(running.site, { password }), await join(running.site)];
    const prove = (typed, writer) =>
      outcomeOf(bind('bindWithPasswordAndGesture', { username, password: typed, gesture: writer.next() }));
    expect([await prove(password, other.hand), await prove('wrong', hand)]).toEqual(['no-match', 'no-match']);
    expect(await outcomeOf(other.device.signInWithPassword({ username }, password))).toBe('no-match');
    expect(await prove(password, hand)).toBe('ok');
  });

  it('sets and removes a password, and refuses a common one', async () => {
    const { own, device } = await join(running.site);
    expect(await outcomeOf(own.call('setPassword', { password: 'Password1' }))).toBe('bad-request');
    await own.call('setPassword', { password });
    const { session } = await device.signInWithPassword({}, password);
    await own.as(session).call('removePassword');
    expect(await outcomeOf(device.signInWithPassword({}, password))).toBe('no-match');
  });

  it('limits guesses at codes by address, with room for a shift', async () => {
    const guess = () => outcomeOf(new Api(running.site.url).call('inspectInvitation', { code: 'wrong' }));
    await running.site.advanceClock(10 * MINUTE);
    let guesses = 0;
    while (guesses < 1000 && (await guess()) === 'bad-code') guesses++;
    expect(guesses).toBeGreaterThanOrEqual(200);
    expect(guesses).toBeLessThan(1000);
    await running.site.advanceClock(10 * MINUTE);
  });
});

describe('pools', () => {
  it('have a token that can be revoked, or limited to a network', async () => {
    const { admin, url } = running.site;
    const { id } = await admin.call('createPool', { name: 'Lobby', networks: ['192.0.2.0/24'] });
    const { poolToken } = await admin.call('issuePoolToken', { id });
    const register = () => outcomeOf(Device.joinPool(url, poolToken, 'Kiosk'));
    expect(await register()).toBe('forbidden');

    const body = JSON.stringify({ poolToken, device: await describeDevice('Kiosk', await generateDeviceKey()) });
    const forwarded = () =>
      fetch(`${url}/v1/devices/join-pool`, { method: 'POST', body, headers: { 'x-forwarded-for': '192.0.2.7' } });
    expect((await forwarded()).status).toBe(403);

    await admin.call('updatePool', { id, networks: ['127.0.0.0/8', '::1/128'] });
    expect((await (await forwarded()).json()).detail).toContain('PARAPH_TRUSTED_PROXIES');
    expect(await register()).toBe('ok');
    await admin.call('revokePoolToken', { id });
    expect(await register()).toBe('bad-code');
  });
});

describe('who may do what', () => {
  const id = crypto.randomUUID();
  const routesFor = (test) => Object.keys(ROUTES).filter((name) => test(ROUTES[name][2]));
  const isAdministration = (access) => Scope.options.includes(access);
  const outcomesOf = async (api, routes) =>
    new Set(await Promise.all(routes.map((name) => outcomeOf(api.call(name, { id, personId: id })))));

  it('refuses every guarded route to a stranger, and administration to anyone but an admin', async () => {
    const guarded = routesFor((access) => access !== 'anyone' && access !== 'device');
    expect(await outcomesOf(new Api(running.site.url).as('paraph_api_wrong'), guarded)).toEqual(
      new Set(['unauthenticated']),
    );
    expect(await outcomesOf((await join(running.site)).own, routesFor(isAdministration))).toEqual(
      new Set(['forbidden']),
    );
  });

  it('needs a sign-in from the last five minutes for administration and for changes', async () => {
    const { own } = await join(running.site, { admin: true });
    await own.call('listPeople');
    await running.site.advanceClock(5 * MINUTE + 1000);
    expect(
      await outcomesOf(
        own,
        routesFor(
          (access) => ['add-gesture', 'change-account', 'learn-tries'].includes(access) || isAdministration(access),
        ),
      ),
    ).toEqual(new Set(['stale-sign-in']));
    await own.call('getAccount');
    await running.site.advanceClock(30 * MINUTE);
    expect(await outcomeOf(own.call('getAccount'))).toBe('unauthenticated');
  });

  it("keeps people from each other's gestures and devices", async () => {
    const [owner, { own }] = [await join(running.site), await join(running.site)];
    expect(await outcomeOf(own.call('revokeMyGesture', { id: owner.gestureId }))).toBe('not-found');
    expect(await outcomeOf(own.call('revokeMyDevice', { id: owner.device.identity.id }))).toBe('not-found');
    expect(await outcomeOf(own.call('enrol', enrolling(owner.hand, { addTo: owner.gestureId })))).toBe('not-found');
  });

  it('holds an API token to its scopes, and away from admins', async () => {
    const { admin } = running.site;
    const token = await admin.call('createApiToken', { name: 'Help desk', scopes: ['people', 'devices'] });
    const api = admin.as(token.secret);
    const [ordinary, chief] = [await join(running.site), await join(running.site, { admin: true })];
    await api.call('invitePerson', { id: ordinary.id });
    const refused = [
      api.call('listAudit'),
      api.call('invitePerson', { id: chief.id }),
      api.call('updatePerson', { id: ordinary.id, admin: true }),
      api.call('revokeDevice', { id: chief.device.identity.id }),
    ];
    expect(await Promise.all(refused.map(outcomeOf))).toEqual(refused.map(() => 'forbidden'));
    await admin.call('revokeApiToken', { id: token.id });
    expect(await outcomeOf(api.call('listPeople'))).toBe('unauthenticated');
  });
});

describe("a person's data", () => {
  it('is exported whole, and erased whole', async () => {
    const { admin } = running.site;
    const owner = await join(running.site, { username: 'leaver', password });
    const exported = await owner.own.call('exportMyData');
    expect(exported).toMatchObject({ person: { username: 'leaver' }, hasPassword: true, recoveryCodesLeft: 10 });
    expect(exported.samples[0].samples).toHaveLength(5);
    expect(JSON.stringify(exported)).not.toMatch(/argon2/);

    await owner.own.call('eraseMe');
    expect(await outcomeOf(owner.signIn())).toBe('unknown-device');
    const { items } = await admin.call('listAudit', { personId: owner.id });
    expect(items[0].event).toBe('person.erased');
    expect(JSON.stringify(items)).not.toContain('leaver');
  });

  it('is not erased by an id that a URL would read as a step up', async () => {
    const { own } = await join(running.site);
    expect(await outcomeOf(own.call('revokeMyDevice', { id: '..' }))).toBe('bad-request');
    await own.call('getAccount');
  });

  it('is searched from and to any moment, or else refused', async () => {
    const search = (from) => outcomeOf(running.site.admin.call('listAudit', { from }));
    expect(await search('2020-01-01T00:00:00+02:00')).toBe('ok');
    for (const from of ['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:00']) {
      expect(await search(from)).toBe('bad-request');
    }
  });

  it('opens to nothing old after a reset', async () => {
    const owner = await join(running.site, { password });
    const { code } = await running.site.admin.call('resetPerson', { id: owner.id });
    expect(await outcomeOf(owner.signIn())).toBe('unknown-device');
    expect(await outcomeOf(bind('recover', { username: owner.username, code: owner.recoveryCodes[0] }))).toBe(
      'bad-code',
    );
    const { own } = await bind('acceptInvitation', { code, ...enrolling(Hand.writing(230)) });
    expect(await own.call('getAccount')).toMatchObject({ hasPassword: false, gestures: [{}], devices: [{}] });
  });

  it('stays text in queries and in the spreadsheet', async () => {
    const { admin } = running.site;
    for (const username of ['=1+1', `100%_'; --`, '<img src=x onerror=alert(1)>']) {
      await admin.call('createPerson', { username });
      expect((await admin.call('listPeople', { search: username })).items).toMatchObject([{ username }]);
      expect((await admin.call('listAudit', { search: username })).items).toMatchObject([{ username }]);
    }
    expect((await admin.call('listPeople', { search: '%' })).items).toHaveLength(1);
    expect(await outcomeOf(admin.call('createPerson', { username: '<IMG src=x onerror=alert(1)>' }))).toBe('conflict');
    expect(await (await admin.call('exportAudit', { search: '=1' })).text()).toContain(",person.created,'=1+1,");
  });

  it('is paged without gaps, and counted for the charts', async () => {
    const { admin } = running.site;
    const [first, all] = [
      await admin.call('listPeople', { limit: 3 }),
      await admin.call('listPeople', { limit: 1000 }),
    ];
    expect([...first.items, ...(await admin.call('listPeople', { limit: 1000, after: first.next })).items]).toEqual(
      all.items,
    );
    await (await join(running.site)).signIn();
    const { items } = await admin.call('getStatistics', { per: 'day', periods: 2 });
    expect(items.some(({ accepted, p50Ms }) => accepted > 0 && p50Ms > 0)).toBe(true);
  });
});

it('serves its OpenAPI document, under its own address', async () => {
  const { servers, paths } = await (await fetch(`${running.site.url}/v1/openapi.json`)).json();
  expect(servers).toEqual([{ url: running.site.url }]);
  expect(Object.values(paths).flatMap(Object.values)).toHaveLength(Object.keys(ROUTES).length);
});
