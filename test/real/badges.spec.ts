import { Api } from '@paraph/client';
import { SHARED_TRIES } from '@paraph/methods';
import { decodeJwt } from 'jose';
import postgres from 'postgres';
import {
  bindDevice,
  eventually,
  Hand,
  hire,
  join,
  kiosk,
  outcomeOf,
  problemOf,
  sheetFor,
  useSite,
  worker,
} from '../site';
import { App, errorOf } from '../sso/app';
import { standInForEntra, trustStandIn } from '../sso/entra';
import { UserAgent } from '../sso/user-agent';

const running = useSite({ prepare: trustStandIn });
const MINUTE = 60_000;
const PIN = '480913';

let site;
beforeAll(() => void (site = running.site));

const as = ({ session }) => new Api(site.url).as(session);
const pool = (settings) => kiosk(site, { everyone: true, ...settings });
const messageOf = async (call) => (await problemOf(call)).facts.messageId;
const isLive = async (signedIn) => (await outcomeOf(as(signedIn).call('listMyApps'))) === 'ok';
const logOf = async ({ id }) =>
  (await site.admin.call('listAudit', { personId: id })).items.map(({ sentence }) => sentence);
const soon = (minutes) => new Date(site.now().getTime() + minutes * MINUTE).toISOString();

describe('a QR badge', () => {
  it('takes one gesture, and is a second factor only where the pool says so', async () => {
    const [plain, trusting] = [await pool(), await pool({ badgeIsHeld: true })];
    const person = await worker(site, plain);
    const { badge } = person;
    expect((await plain.challenge({ badge })).steps).toMatchObject([{ purpose: 'passcode' }]);
    expect(await plain.scanBadge(badge.toLowerCase())).toMatchObject({
      holder: { id: person.id, methods: ['signature'] },
    });
    expect(await person.signIn()).toMatchObject({ acr: 'shared', amr: ['signature', 'badge'] });
    expect(decodeJwt((await person.signIn(trusting)).token).amr).toEqual(['signature', 'badge', 'mfa']);
    expect((await site.admin.call('getPerson', { id: person.id })).devices).toEqual([]);
  });

  it('never signs in alone, and counts on no personal device', async () => {
    const [shared, owner] = [await pool(), await join(site)];
    const { text: badge } = await site.admin.call('issueBadge', { id: owner.id });
    expect(await outcomeOf(shared.signIn({ badge }, Hand.writing(901).next()))).toBe('no-match');
    expect(await outcomeOf(shared.signInWithPin(badge, PIN))).toBe('no-match');
    expect(await messageOf(owner.device.signIn({ badge }, owner.hand.next()))).toBe('needs-offered-identifier');
  });

  it('has tries of its own, which a colleague cannot spend, and which a new badge refills', async () => {
    const shared = await pool();
    const person = await worker(site, shared, { hand: Hand.writing(610) });
    await site.admin.call('setCard', { id: person.id, number: '610610' });
    const forger = Hand.imitating(610);
    async function forge(terms) {
      for (let i = 0; i < SHARED_TRIES; i++)
        expect(await outcomeOf(shared.signIn(terms, forger.next()))).toBe('no-match');
    }
    await forge({ badge: '610610' });
    expect(await outcomeOf(shared.signIn({ username: person.username }, person.hand.next()))).toBe('no-match');
    expect(await outcomeOf(person.signIn())).toBe('ok');

    await forge({ badge: person.badge });
    expect(await outcomeOf(person.signIn())).toBe('no-match');
    const closed = (await site.admin.call('getPerson', { id: person.id })).failures.filter((each) => each.closed);
    expect(closed.map(({ way }) => way).sort()).toEqual(['badge-gesture', 'shared-gesture']);
    const { text: badge } = await site.admin.call('issueBadge', { id: person.id });
    expect(await outcomeOf(shared.signIn({ badge }, person.hand.next()))).toBe('ok');
  });

  it('stops when it is replaced, revoked or expired, and the log tells which', async () => {
    const shared = await pool();
    const person = await worker(site, shared);
    const signedIn = await person.signIn();
    const next = await site.admin.call('issueBadge', { id: person.id, validUntil: soon(2) });
    const withNext = () => outcomeOf(shared.signIn({ badge: next.text }, person.hand.next()));
    expect(await isLive(signedIn)).toBe(false);
    expect(await messageOf(shared.scanBadge(person.badge))).toBe('badge-not-valid');
    // Whoever finds the old badge must not slow the new one.
    for (let i = 0; i < 5; i++) expect(await outcomeOf(person.signIn())).toBe('no-match');
    expect((await logOf(person))[0]).toMatch(/with a badge and a gesture.*revoked or replaced/);
    expect(await withNext()).toBe('ok');

    await site.advanceClock(3 * MINUTE);
    expect(await withNext()).toBe('no-match');
    expect((await logOf(person))[0]).toContain('the badge has expired');
    await site.admin.call('updateBadge', { id: next.id, validUntil: null });
    expect(await withNext()).toBe('ok');
    await site.admin.call('revokeBadge', { id: next.id });
    expect(await withNext()).toBe('no-match');
    expect(await outcomeOf(site.admin.call('revokeBadge', { id: next.id }))).toBe('not-found');
  });

  it('can be required', async () => {
    const shared = await pool({ identifiers: ['badge'], methods: ['signature', 'password'] });
    const person = await worker(site, shared);
    await site.admin.call('setCard', { id: person.id, number: '5550001' });
    const { nonce, steps } = await shared.challenge();
    const refused = [
      shared.signIn({ username: person.username }, person.hand.next()),
      shared.signIn({ badge: '5550001' }, person.hand.next()),
      shared.signInWithPassword({ username: person.username }, 'any words at all'),
      shared.identify(person.hand.next()),
    ];
    expect(await Promise.all(refused.map(messageOf))).toEqual(refused.map(() => 'needs-offered-identifier'));
    expect([steps, await outcomeOf(shared.attempt({ nonce }, person.hand.next()))]).toEqual([[], 'bad-request']);
    expect(await outcomeOf(person.signIn())).toBe('ok');
  });

  it('answers Entra with `pop`, where the pool counts it as held', async () => {
    const [plain, trusting] = [await pool(), await pool({ badgeIsHeld: true })];
    const externalId = crypto.randomUUID();
    const person = await worker(site, plain, { externalId });
    const entra = await standInForEntra(site, 'entra');
    await site.admin.call('createClient', { id: 'entra', type: 'entra', entra: entra.settings });
    const [agent, request] = [new UserAgent(site), await entra.request(externalId)];
    const page = await agent.open(request.endpoint, request.fields);
    expect(await outcomeOf(agent.answer(page, 'sign-in', await person.signIn()))).toBe('weak-sign-in');
    const { form } = await agent.finish(page, 'sign-in', await person.signIn(trusting));
    expect(await request.accept(form)).toMatchObject({ amr: ['pop'] });
  });
});

describe('a door card', () => {
  it('is only a username, however its number is written', async () => {
    const shared = await pool({ badgeIsHeld: true });
    const [person, other] = [await worker(site, shared), await hire(site)];
    expect(await site.admin.call('setCard', { id: person.id, number: '00123456' })).toMatchObject({
      lastDigits: '456',
    });
    expect(await messageOf(site.admin.call('setCard', { id: other.id, number: '123456' }))).toBe('card-taken');
    expect(await shared.scanBadge(';123456?')).toEqual(await shared.scanBadge('999999'));
    expect(await outcomeOf(shared.signIn({ badge: '999999' }, person.hand.next()))).toBe('no-match');
    const signedIn = await shared.signIn({ badge: '0000123456' }, person.hand.next());
    expect(signedIn).toMatchObject({ person: { id: person.id }, amr: ['signature'] });
    expect(await outcomeOf(as(signedIn).call('getAccount'))).toBe('stale-sign-in');
  });

  it('has a number that cannot be found by asking', async () => {
    const shared = await pool();
    const [person, stranger] = [await worker(site, shared), Hand.writing(902)];
    await site.admin.call('setCard', { id: person.id, number: '24680135' });
    await person.signIn();
    for (let i = 0; i < 5; i++) await outcomeOf(shared.signIn({ username: person.username }, stranger.next()));
    const answersTo = async (badge) => [
      await shared.scanBadge(badge, { signOutOthers: false }),
      await shared.api.call(
        'checkWait',
        { nonce: (await shared.challenge({ badge })).nonce, way: 'gesture' },
        shared.identity,
      ),
      await outcomeOf(shared.signIn({ badge }, stranger.next())),
    ];
    expect(await answersTo('24680135')).toEqual(await answersTo('24680136'));
  });
});

describe('a sheet', () => {
  it('works once, only at a shared device, and ends any other invitation', async () => {
    const [shared, person, hand] = [await pool(), await hire(site), Hand.writing(620)];
    const [code, link] = [await sheetFor(site, person), await site.admin.call('invitePerson', { id: person.id })];
    const way = () => ({ gestures: [{ captures: hand.samples() }], consent: true });
    const onPhone = (given) =>
      bindDevice(site.url, (device, api) => api.call('acceptInvitation', { code: given, device, ...way() }));
    expect(await messageOf(onPhone(code))).toBe('sheet-needs-shared-device');
    await shared.acceptInvitation({ code: code.toLowerCase().replaceAll('-', ' '), ...way() });
    expect(await outcomeOf(shared.acceptInvitation({ code, ...way() }))).toBe('bad-code');
    expect(await outcomeOf(onPhone(link.code))).toBe('bad-code');
  });

  it('sets a PIN for someone who declines to write, which works only with their QR badge', async () => {
    const shared = await pool({ badgeIsHeld: true });
    const person = await hire(site);
    await site.admin.call('setCard', { id: person.id, number: '7770001' });
    const code = await sheetFor(site, person);
    expect(await messageOf(shared.acceptInvitation({ code, pin: '123456' }))).toBe('pin-common');
    await shared.acceptInvitation({ code, pin: PIN });
    expect((await shared.scanBadge(person.badge)).holder.methods).toEqual(['badge-pin']);
    expect(await outcomeOf(shared.signInWithPin(person.badge, '480914'))).toBe('no-match');
    expect(await messageOf(shared.signInWithPin('7770001', PIN))).toBe('needs-badge');
    expect(await messageOf((await pool({ strictness: 'strict' })).signInWithPin(person.badge, PIN))).toBe(
      'needs-offered-method',
    );

    // Both can be lent, so they must not let the borrower add their own handwriting.
    const signedIn = await shared.signInWithPin(person.badge, PIN);
    expect(signedIn).toMatchObject({ amr: ['pin', 'badge', 'mfa'], mayLearnTries: false });
    const gestures = [{ captures: Hand.writing(621).samples() }];
    expect(await outcomeOf(as(signedIn).call('enrol', { gestures, consent: true }))).toBe('stale-sign-in');
  });
});

it('lets a badge and a gesture add samples, read the activity and erase the gestures, and change nothing else', async () => {
  const shared = await pool();
  const person = await worker(site, shared);
  const own = as(await person.signIn());
  const [{ id }] = (await own.call('getAccount')).gestures;
  await own.call('enrol', { gestures: [{ addTo: id, captures: person.hand.samples() }], consent: true });
  expect((await own.call('listMyHistory')).items[0].event).toBe('gesture.enrolled');
  const forbidden = [
    own.call('createPairing'),
    own.call('replaceRecoveryCodes', {}),
    own.call('exportMyData'),
    own.call('eraseMe'),
  ];
  expect(await Promise.all(forbidden.map(messageOf))).toEqual(forbidden.map(() => 'needs-personal-device'));

  await own.call('setPin', { pin: PIN });
  await own.call('eraseMyGestures');
  expect(await own.call('getAccount')).toMatchObject({ gestures: [], hasPin: true });
  expect(await outcomeOf(person.signIn())).toBe('no-match');
  expect(await outcomeOf(shared.signInWithPin(person.badge, PIN))).toBe('ok');
  await site.admin.call('resetPerson', { id: person.id });
  expect(await site.admin.call('getPerson', { id: person.id })).toMatchObject({ hasPin: false, badges: [] });
});

describe('a supervisor', () => {
  let shared, groupId, first, second;
  const supervise = async (route, by, person, more = {}, at = shared, terms = { badge: by.badge }) =>
    at.api.call(
      route,
      { nonce: (await at.challenge(terms)).nonce, gestures: [by.hand.next()], person, ...more },
      at.identity,
    );
  const enrol = (code, seed, at = shared) =>
    at.acceptInvitation({ code, gestures: [{ captures: Hand.writing(seed).samples() }], consent: true });

  beforeAll(async () => {
    shared = await pool({ badgeIsHeld: true });
    ({ id: groupId } = await site.admin.call('createGroup', { name: 'Ward' }));
    [first, second] = [await worker(site, shared, { groupId }), await worker(site, shared, { groupId })];
    for (const { id } of [first, second])
      await site.admin.call('giveRole', { id, role: 'supervisor', groupIds: [groupId] });
  });

  it('vouches for one sign-in, which opens an app and nothing more', async () => {
    const [person, app] = [await worker(site, shared, { groupId }), await App.register(site)];
    let signedIn;
    const { claims } = await app.enter(
      async () => (signedIn = await supervise('vouch', first, { badge: person.badge })),
    );
    expect(claims).toMatchObject({ sub: person.id, acr: 'shared', amr: ['vouched'] });
    expect((await logOf(person)).join('\n')).toContain(
      `${first.username} vouched for one sign-in of ${person.username}`,
    );
    const changes = [
      as(signedIn).call('getAccount'),
      as(signedIn).call('setPin', { pin: PIN }),
      as(signedIn).call('eraseMyGestures'),
    ];
    expect(await Promise.all(changes.map(messageOf))).toEqual(changes.map(() => 'needs-own-proof'));
    const strict = await App.register(site, { strictness: 'strict' });
    expect(await outcomeOf(strict.enter(() => supervise('vouch', first, { username: person.username })))).toBe(
      'weak-sign-in',
    );
  });

  it('vouches only for plain members of their groups, with their badge, where the pool offers it', async () => {
    const [member, outsider] = [await worker(site, shared, { groupId }), await hire(site)];
    const vouch = (by, { username }, ...rest) => messageOf(supervise('vouch', by, { username }, {}, ...rest));
    expect(await vouch(first, outsider)).toBe('nobody-to-supervise');
    expect(await vouch(first, { username: 'nobody at all' })).toBe('nobody-to-supervise');
    expect(await vouch(first, second)).toBe('person-protected');
    expect(await vouch(first, first)).toBe('person-protected');
    expect(await vouch(member, outsider)).toBe('role-lacks-right');
    expect(await vouch({ ...first, hand: member.hand }, member)).toBe('no-match');
    expect(await vouch(first, member, shared, { username: first.username })).toBe('needs-badge-and-gesture');
    expect(await vouch(first, member, await pool({ methods: ['signature'] }))).toBe('needs-offered-method');
  });

  it('approves a first enrolment alone, for that device, and is not signed in by it', async () => {
    const [person, present] = [await hire(site, { groupId }), await (await worker(site, shared)).signIn()];
    const { code, needsSecond } = await supervise('approveEnrolment', first, { badge: person.badge });
    expect([needsSecond, await isLive(present)]).toEqual([false, true]);
    expect(await outcomeOf(enrol(code, 630, await pool()))).toBe('bad-code');
    await enrol(code, 630);
    expect(
      await outcomeOf(
        shared.signIn(
          { badge: person.badge },
          Hand.writing(630)
            .samples(6)
            .map((capture) => ({ capture }))[5],
        ),
      ),
    ).toBe('ok');
  });

  it('needs a second to enrol somebody again', async () => {
    const [person, other] = [await worker(site, shared, { groupId }), await worker(site, shared, { groupId })];
    const named = { username: person.username };
    const { code, needsSecond } = await supervise('approveEnrolment', first, named);
    expect([needsSecond, await outcomeOf(enrol(code, 631))]).toEqual([true, 'bad-code']);
    expect(await messageOf(supervise('approveEnrolment', first, named, { seconds: code }))).toBe(
      'second-holder-needed',
    );
    expect(
      await outcomeOf(supervise('approveEnrolment', second, { username: other.username }, { seconds: code })),
    ).toBe('bad-code');
    await enrol((await supervise('approveEnrolment', second, named, { seconds: code })).code, 631);
    expect(await outcomeOf(person.signIn())).toBe('no-match');
  });

  it('cannot second an approval that does not say who gave it', async () => {
    const person = await worker(site, shared, { groupId });
    const named = { username: person.username };
    const { code } = await supervise('approveEnrolment', first, named);
    const sql = postgres(site.servers.postgres.url);
    await sql`update tickets set issuer_id = null where person_id = ${person.id}`;
    await sql.end();
    expect(await outcomeOf(supervise('approveEnrolment', first, named, { seconds: code }))).toBe('bad-code');
  });
});

describe('a device session', () => {
  async function twoApps(settings) {
    const shared = await pool(settings);
    const [person, rota, notes] = [await worker(site, shared), await App.register(site), await App.register(site)];
    const first = await rota.enter(person.signIn);
    const { view } = await first.agent.open((await notes.request()).url);
    return { shared, person, rota, notes, first, asksAgain: view?.page === 'sign-in' };
  }

  it('is off unless the pool turns it on', async () => {
    expect((await twoApps()).asksAgain).toBe(true);
  });

  it.each([
    ['a sign-out', ({ shared }) => shared.signOut()],
    ['the next badge', async ({ shared }) => shared.scanBadge((await hire(site)).badge)],
    ['any other card', ({ shared }) => shared.scanBadge('31415926')],
    ['idleness', () => site.advanceClock(4 * MINUTE)],
  ])('opens every app, and ends for all of them at %s', async (_, end) => {
    const scene = await twoApps({ deviceSession: true, idleMinutes: 3 });
    const { shared, person, rota, notes, first } = scene;
    const second = await notes.enter(undefined, first.agent);
    expect(second.claims).toMatchObject({ sub: person.id, sid: first.claims.sid, amr: ['signature', 'badge'] });
    expect((await shared.scanBadge(person.badge)).isSignedIn).toBe(true);
    await shared.scanBadge('27182818', { signOutOthers: false });
    expect(await errorOf(notes.userInfo(second))).toBe('ok');

    await end(scene);
    await eventually(async () =>
      expect([rota.loggedOut(), notes.loggedOut()]).toEqual([[first.claims.sid], [first.claims.sid]]),
    );
    expect((await first.agent.open((await notes.request()).url)).view.page).toBe('sign-in');
  });
});

it('logs no badge, card number, sheet or PIN', async () => {
  const shared = await pool();
  const person = await hire(site);
  const [code, number] = [await sheetFor(site, person), '918273645'];
  await site.admin.call('setCard', { id: person.id, number });
  await shared.acceptInvitation({ code, pin: PIN });
  await Promise.allSettled([
    shared.signInWithPin(person.badge, PIN),
    shared.scanBadge(`${person.badge}!`),
    shared.scanBadge(number),
  ]);
  const logs = site.output + JSON.stringify(await site.admin.call('listAudit', { limit: 1000 }));
  expect([person.badge, code, number].filter((secret) => logs.includes(secret))).toEqual([]);
  expect(logs).not.toMatch(new RegExp(`\\b${PIN}\\b`));
});
