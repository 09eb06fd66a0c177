import { Api } from '@paraph/client';
import { SHARED_TRIES } from '@paraph/methods';
import postgres from 'postgres';
import { bindDevice, eventually, Hand, hire, join, kiosk, outcomeOf, problemOf, TestSite, worker } from '../site';
import { hasMailpit, Mailpit } from '../site/mailpit';
import { newGroup } from '../site/roles';

const [PASSWORD, OTHER_PASSWORD, PIN] = ['plum orbit lantern', 'quiet maple harbour', '480913'];
const DAY = 24 * 3600_000;

let site, mailpit, shared, anyone;
let people = 0;

(hasMailpit ? describe : describe.skip)('security notices', () => {
  beforeAll(async () => {
    mailpit = await Mailpit.reserve();
    await mailpit.start();
    site = await TestSite.start({ parts: 'real', replicas: { identifier: 0, trainer: 0 }, env: mailpit.env });
    [shared, anyone] = [await kiosk(site), new Api(site.url)];
    await admin('createPerson', { username: 'boss', admin: true, email: 'boss@example.org' });
  });
  afterAll(() => Promise.all([site?.remove(), mailpit?.stop()]));

  const admin = (...request) => site.admin.call(...request);
  const as = ({ session }) => anyone.as(session);
  const withAddress = () => ({ email: `told-${++people}@example.org` });
  const member = async (options = {}) => {
    const fields = { ...withAddress(), ...options };
    return { ...(await join(site, fields)), ...fields };
  };
  const isLive = async (signedIn) => (await outcomeOf(as(signedIn).call('listMyApps'))) === 'ok';
  const kindsOf = (added) => added.map(({ kind }) => kind).sort();
  const sentences = async ({ id }) => (await admin('listAudit', { personId: id })).items.map((each) => each.sentence);

  const mailsTo = (address, count) =>
    eventually(async () => {
      await admin('getMailStatus').then(({ waiting }) => expect(waiting).toBe(0));
      const mails = await mailpit.mailsTo(address);
      expect(mails).toHaveLength(count);
      return mails;
    }, 20_000);
  const linkIn = (mails, text) => mails.find(({ Text }) => Text.includes(text)).Text.match(/http\S+/)[0];
  const codeIn = (mails, text) => new URL(linkIn(mails, text)).hash.slice(1);

  /** What somebody does who finds the person's device signed in. */
  async function pairedWith(own) {
    const { code } = await own.call('createPairing');
    const paired = await bindDevice(site.url, (device, api) =>
      api.call('pairDevice', { code, device: { ...device, name: '<b>Laptop</b>' } }),
    );
    await own.call('confirmMyDevice', { id: paired.deviceId });
    return paired;
  }

  // These spend most of their time waiting for the outbox.
  it.concurrent('tell the owner of a thief’s device, and "That wasn’t me" suspends all that came of it', async () => {
    const owner = await member();
    expect((await owner.signIn()).notices).toEqual([]);
    const thief = await pairedWith(owner.own);
    await thief.own.call('setPassword', { password: PASSWORD });
    const { recoveryCodes } = await thief.own.call('replaceRecoveryCodes', { keepPrevious: true });
    const stolen = await thief.device.signInWithPassword({}, PASSWORD);
    const ids = (await as(stolen).call('listMyNotices')).items
      .map(({ id }) => id)
      .reverse()
      .slice(1);
    expect(stolen.notices.map(({ isKnown }) => isKnown)).toEqual([false, true, true]);
    expect(await as(stolen).call('acknowledgeNotices', { ids })).toEqual({ dismissed: [] });

    const signedIn = await owner.signIn();
    expect(signedIn.notices.map(({ id, isKnown }) => [id, isKnown])).toEqual(ids.map((id) => [id, false]));
    expect(signedIn.notices[0].text).toBe('Your account got the device “<b>Laptop</b>”.');
    const { suspended, isSignedOut } = await as(signedIn).call('disputeNotice', { id: ids[0] });
    expect([kindsOf(suspended), isSignedOut]).toEqual([['device', 'password', 'recovery-codes'], false]);
    expect([await isLive(stolen), await isLive(signedIn)]).toEqual([false, true]);
    expect((await problemOf(thief.device.signInWithPassword({}, PASSWORD))).facts.messageId).toBe('device-suspended');
    expect(await outcomeOf(owner.device.signInWithPassword({}, PASSWORD))).toBe('no-match');
    expect((await sentences(owner))[0]).toContain('which is suspended');
    const recover = (code) =>
      bindDevice(site.url, (device, api) => api.call('recover', { username: owner.username, code, device }));
    expect(await outcomeOf(recover(recoveryCodes[0]))).toBe('bad-code');
    expect((await owner.signIn()).notices).toEqual([]);

    expect(await as(signedIn).call('disputeNotice', { id: ids[0] })).toMatchObject({ suspended });
    expect((await sentences(owner)).filter((each) => each.includes('disputed an'))).toEqual([
      expect.stringContaining('that suspended a device, a password and recovery codes'),
    ]);
    expect((await mailsTo(owner.email, 4)).filter(({ Subject }) => Subject.includes('is set up'))).toHaveLength(1);
    const alerts = (await mailpit.mailsTo('boss@example.org')).filter(({ Subject }) =>
      Subject.startsWith(`${owner.username} `),
    );
    expect(alerts).toMatchObject([{ HTML: expect.stringContaining('Suspended: the device “&lt;b&gt;Laptop') }]);

    expect((await admin('listDisputes', { personId: owner.id })).items).toMatchObject([{ suspended }]);
    await admin('resolveDispute', { id: ids[0], outcome: 'remove' });
    const account = await admin('getPerson', { id: owner.id });
    expect(account).toMatchObject({ devices: [{}], hasPassword: false, recoveryCodesLeft: 10, suspended: [] });
    expect(await outcomeOf(admin('resolveDispute', { id: ids[0], outcome: 'reinstate' }))).toBe('not-found');
    const recovered = await recover(owner.recoveryCodes[0]);
    expect(recovered.notices).toEqual([]);
    expect((await owner.signIn()).notices).toMatchObject([{ cause: 'recovered', added: [{ id: recovered.deviceId }] }]);
  });

  it.concurrent('are dismissed by the owner alone, and give a thief no hold on what the owner had', async () => {
    const [owner, stranger] = [await member(), await member()];
    await owner.own.call('setPassword', { password: PASSWORD });
    const ids = (await owner.own.call('listMyNotices')).items.slice(0, 1).map(({ id }) => id);
    expect(await owner.own.call('acknowledgeNotices', { ids })).toEqual({ dismissed: [] });
    expect(await outcomeOf(stranger.own.call('acknowledgeNotices', { ids }))).toBe('not-found');
    expect(await outcomeOf(stranger.own.call('disputeNotice', { id: ids[0] }))).toBe('not-found');

    const thief = await pairedWith(owner.own);
    expect((await thief.own.call('disputeNotice', { id: ids[0] })).suspended).toEqual([]);
    expect(await outcomeOf(owner.device.signInWithPassword({}, PASSWORD))).toBe('ok');
    const signedIn = await owner.signIn();
    expect(signedIn.notices).toHaveLength(2);
    expect(await as(signedIn).call('acknowledgeNotices', { ids })).toEqual({ dismissed: ids });
    expect((await owner.signIn()).notices).toMatchObject([{ added: [{ kind: 'device' }] }]);
  });

  it.concurrent(
    'come by mail, whose link suspends a replaced gesture, restores none, and follows the address',
    async () => {
      const [owner, forger] = [await member(), Hand.writing(871)];
      await owner.own.call('enrol', { gestures: [{ captures: forger.samples() }], consent: true });
      const stolen = await owner.device.signIn({}, forger.next());
      const moved = await member();
      await moved.own.call('setPassword', { password: PASSWORD });
      const mails = await mailsTo(owner.email, 2);
      const code = codeIn(mails, 'a written passcode in place of the old one');

      expect((await fetch(linkIn(mails, 'in place of the old one'))).status).toBe(200);
      const { notice } = await anyone.call('inspectNoticeLink', { code });
      expect([notice.isDisputed, await isLive(stolen)]).toEqual([false, true]);
      expect(await outcomeOf(anyone.call('disputeNoticeByLink', { code: `${code}A` }))).toBe('bad-code');
      expect(kindsOf((await anyone.call('disputeNoticeByLink', { code })).suspended)).toEqual(['gesture']);
      expect(await isLive(stolen)).toBe(false);
      for (const hand of [forger, owner.hand])
        expect(await outcomeOf(owner.device.signIn({}, hand.next()))).toBe('no-match');

      await admin('resolveDispute', { id: notice.id, outcome: 'reinstate' });
      expect((await anyone.call('disputeNoticeByLink', { code })).suspended).toEqual([]);
      expect(await outcomeOf(owner.device.signIn({}, forger.next()))).toBe('ok');

      const earlier = codeIn(await mailsTo(moved.email, 2), 'got a password');
      const { email } = withAddress();
      await admin('updatePerson', { id: moved.id, email });
      expect((await anyone.call('disputeNoticeByLink', { code: earlier })).suspended).toEqual([]);
      await moved.own.call('setPassword', { password: OTHER_PASSWORD });
      const toFormer = codeIn(await mailsTo(moved.email, 3), 'its former address is told too');
      expect((await anyone.call('disputeNoticeByLink', { code: toFormer })).suspended).toEqual([]);
      const toPresent = codeIn(await mailsTo(email, 1), 'a new password');
      expect(kindsOf((await anyone.call('disputeNoticeByLink', { code: toPresent })).suspended)).toEqual(['password']);
      const again = await moved.signIn();
      await as(again).call('setPassword', { password: PASSWORD });
      expect(await outcomeOf(moved.device.signInWithPassword({}, PASSWORD))).toBe('ok');
    },
  );

  it.concurrent('tell a worker at a kiosk of a PIN, a badge, a supervisor’s word and spent tries', async () => {
    const groupId = await newGroup(site);
    const fields = withAddress();
    const person = await worker(site, shared, { ...fields, groupId, hand: Hand.writing(610) });
    const supervisor = await worker(site, shared);
    await admin('giveRole', { id: supervisor.id, role: 'supervisor', groupIds: [groupId] });
    await as(await person.signIn()).call('setPin', { pin: PIN });

    const { nonce } = await shared.challenge({ badge: supervisor.badge });
    const attempt = { nonce, gestures: [supervisor.hand.next()], person: { username: person.username } };
    const vouched = await shared.api.call('vouch', attempt, shared.identity);
    expect(vouched.notices).toEqual([]);
    const other = await kiosk(site);
    const signedIn = await person.signIn(other);
    const [pin, word] = signedIn.notices;
    expect([pin.added, word]).toMatchObject([[{ kind: 'pin' }], { cause: 'vouched', actorName: supervisor.username }]);
    for (const [route, input] of [
      ['acknowledgeNotices', { ids: [word.id] }],
      ['disputeNotice', { id: pin.id }],
    ])
      expect((await problemOf(as(vouched).call(route, input))).facts.missing).toBe('own-proof');
    await as(signedIn).call('disputeNotice', { id: word.id });
    expect([await isLive(vouched), await isLive(signedIn)]).toEqual([false, true]);

    // A colleague who is lent the new badge and the PIN cannot take the badge away.
    const { text: badge } = await admin('issueBadge', { id: person.id });
    const lent = await shared.signInWithPin(badge, PIN);
    expect((await as(lent).call('disputeNotice', { id: lent.notices.at(-1).id })).suspended).toEqual([]);

    const forger = Hand.imitating(610);
    for (let i = 0; i < SHARED_TRIES; i++) await outcomeOf(shared.signIn({ badge }, forger.next()));
    const byPin = await shared.signInWithPin(badge, PIN);
    expect(byPin.notices[0]).toMatchObject({ cause: 'tries-spent', deviceName: 'Test kiosk' });
    await as(byPin).call('disputeNotice', { id: byPin.notices[0].id });
    expect(await outcomeOf(shared.signIn({ badge }, person.hand.next()))).toBe('no-match');

    const mails = await mailsTo(fields.email, 5);
    await anyone.call('disputeNoticeByLink', { code: codeIn(mails, 'a new QR badge') });
    expect([await isLive(byPin), await outcomeOf(shared.scanBadge(badge))]).toEqual([false, 'bad-code']);
  });

  it('revoke the API tokens that a thief made in an admin’s account', async () => {
    const owner = await member({ admin: true, email: undefined });
    const make = (api, name) => api.call('createApiToken', { name, scopes: ['people', 'admins'] });
    const earlier = await make(owner.own, 'Payroll');
    await site.advanceClock(DAY);
    const thief = await pairedWith(as(await owner.signIn()));
    const stolen = await make(thief.own, 'Backdoor');
    const tokens = [earlier, stolen, await make(anyone.as(stolen.secret), 'Second backdoor')];
    const outcomes = () => Promise.all(tokens.map(({ secret }) => outcomeOf(anyone.as(secret).call('listGroups'))));
    expect(await outcomes()).toEqual(['ok', 'ok', 'ok']);

    const signedIn = await owner.signIn();
    await as(signedIn).call('disputeNotice', { id: signedIn.notices[0].id });
    expect(await outcomes()).toEqual(['ok', 'unauthenticated', 'unauthenticated']);
  });

  it('stay quiet in a rollout, and outlast neither a refused change nor the person', async () => {
    const fields = withAddress();
    const [owner, newcomer] = [await member(), await hire(site, fields)];
    const others = await Promise.all(
      Array.from({ length: 20 }, (_, i) => admin('createPerson', { username: `n${i}` })),
    );
    await admin('issueBadges', { personIds: [owner, ...others].map(({ id }) => id) });
    expect(
      await outcomeOf(owner.own.call('enrol', { gestures: [{ captures: owner.hand.samples(1) }], consent: true })),
    ).not.toBe('ok');
    const signedIn = await owner.signIn();
    expect(signedIn.notices).toMatchObject([{ added: [{ kind: 'badge', replaces: false }] }]);

    const { code } = await admin('invitePerson', { id: owner.id });
    await bindDevice(site.url, (device, api) => api.call('acceptInvitation', { code, device, password: PASSWORD }));
    const mails = await mailsTo(owner.email, 2);
    await mailsTo(fields.email, 0);
    const link = { code: codeIn(mails, 'set up again') };
    expect(kindsOf((await anyone.call('disputeNoticeByLink', link)).suspended)).toEqual(['device', 'password']);

    await site.advanceClock(15 * DAY);
    expect(await outcomeOf(anyone.call('inspectNoticeLink', link))).toBe('bad-code');
    for (const { id } of [owner, newcomer]) await admin('erasePerson', { id });
    expect((await admin('listDisputes', { personId: owner.id })).items).toEqual([]);
  });

  it('are joined by a reminder before unused gestures expire, which is mailed in the person’s language', async () => {
    const [idle, unmailed] = [await member(), await worker(site, shared)];
    await mailsTo(idle.email, 1);
    await admin('updatePerson', { id: idle.id, language: 'de' });
    const { gesturesExpireAt } = (await admin('getPerson', { id: idle.id })).consent;
    await site.advanceClock(336 * DAY);
    // A gateway sweeps soon after its start, and must find that this time has truly passed.
    const sql = postgres(site.servers.postgres.url);
    await eventually(async () =>
      expect(site.now() - (await sql`select at from trusted_time`)[0].at).toBeLessThan(60_000),
    ).finally(() => sql.end());
    await site.launch('gateway');

    const reminder = (await mailsTo(idle.email, 2)).find(({ Subject }) => Subject.includes('bald vernichtet'));
    expect(reminder.Text).toContain(new Date(gesturesExpireAt).toLocaleDateString('de', { dateStyle: 'long' }));
    expect(await sentences(unmailed)).toContainEqual(expect.stringMatching(/will be destroyed on \d{4}-\d\d-\d\d/));

    await admin('updatePerson', { id: unmailed.id, email: 'late@example.org' });
    await site.launch('gateway');
    expect((await mailsTo('late@example.org', 1))[0].Subject).toMatch('will soon be destroyed');
    expect(await mailsTo(idle.email, 2)).toHaveLength(2);
  });
});
