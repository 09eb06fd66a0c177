import { randomUUID } from 'node:crypto';
import { ROLES, ROUTES, Scope } from '@paraph/contracts';
import { Hand, join, kiosk, outcomeOf, problemOf, Scim, useSite } from '../site';
import { accept, enrolled, holder, newcomer, newGroup, tokenOf } from '../site/roles';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const DAY_MS = 24 * 3600_000;

const admin = (...request) => running.site.admin.call(...request);
const messageOf = async (call) => (await problemOf(call)).facts.messageId;
const works = async ({ code }) => (await outcomeOf(running.site.admin.call('inspectInvitation', { code }))) === 'ok';
const textOf = async (answer) => (answer instanceof Blob ? answer.text() : JSON.stringify(answer));

/** A group with a help desk and a supervisor. */
async function ward() {
  const { site } = running;
  const groupId = await newGroup(site);
  const [desk, supervisor] = await Promise.all(['help-desk', 'supervisor'].map((role) => holder(site, role, groupId)));
  return { site, groupId, desk, supervisor };
}

describe('every administrative route', () => {
  const [DESK, ENROLLERS, AUDITOR] = [['help-desk'], ['help-desk', 'supervisor'], ['auditor']];
  const byId = ({ id }) => ({ id });
  const badgeOf = async ({ id }) => byId(await admin('issueBadge', { id }));
  /** A route for many people passes over those whom a route for one would refuse. */
  const refuseIfSkipped = ({ skipped }) => skipped?.length && Promise.reject({ code: 'forbidden' });
  let cards = 1000;

  /**
   * The routes that are open to roles. `reads` or `changes` gives the input that aims one at a person, and `lists` the
   * input of one that answers with many. Those marked `apart` need a state of their own, and are tested below, or in
   * roster.spec.ts or passkeys.spec.ts.
   */
  const OPEN = {
    listPeople: { roles: ROLES, lists: () => ({ limit: 1000 }) },
    listGroups: { roles: ROLES, lists: () => ({ limit: 1000 }) },
    getPerson: { roles: ROLES, reads: byId },
    listSignIns: { roles: ROLES, reads: byId },
    invitePerson: { roles: ENROLLERS, changes: byId },
    unlockPerson: { roles: DESK, changes: byId },
    issueBadge: { roles: DESK, changes: byId },
    setCard: { roles: DESK, changes: ({ id }) => ({ id, number: String(++cards) }) },
    updateBadge: { roles: DESK, changes: async (person) => ({ ...(await badgeOf(person)), validUntil: null }) },
    revokeBadge: { roles: DESK, changes: badgeOf },
    revokePasskey: { roles: DESK, apart: true },
    issueSheets: { roles: ENROLLERS, changes: ({ id }) => ({ personIds: [id], again: true }) },
    issueBadges: { roles: DESK, changes: ({ id }) => ({ personIds: [id], again: true }) },
    mailInvitations: { roles: ENROLLERS, apart: true },
    getMailStatus: { roles: ROLES, apart: true },
    listUnenrolled: { roles: ROLES, lists: () => ({ limit: 1000 }) },
    listExpiring: { roles: ROLES, apart: true },
    listFailing: { roles: ROLES, apart: true },
    listAudit: { roles: AUDITOR, lists: () => ({ limit: 1000 }) },
    exportAudit: { roles: AUDITOR, lists: () => ({}) },
    getStatistics: { roles: AUDITOR, apart: true },
    listEnrolmentRequests: { roles: ENROLLERS, apart: true },
    requestEnrolment: { roles: ENROLLERS, apart: true },
    secondEnrolment: { roles: ENROLLERS, apart: true },
    cancelEnrolment: { roles: ENROLLERS, apart: true },
    listApiTokens: { roles: ROLES, inPerson: true, apart: true },
    createApiToken: { roles: ROLES, inPerson: true, apart: true },
    revokeApiToken: { roles: ROLES, inPerson: true, apart: true },
  };

  const CLOSED = `
    createPerson updatePerson erasePerson resetPerson revokeGesture rollBackGesture recoverAdmin
    withdrawConsent setConsentNotice listConsentNotices
    listDisputes resolveDispute previewImport importPeople getConfiguration applyConfiguration
    listRoles giveRole takeRole createGroup renameGroup deleteGroup addMember removeMember
    listPools createPool updatePool deletePool issuePoolToken confirmPoolToken revokePoolToken
    addSharedDevice registerDevices listDevices renameDevice revokeDevice restoreDevice forgetDevice
    revokeDeviceKey vouchForDeviceKey
    listClients createClient getClient replaceClient updateClient deleteClient replaceClientSecret confirmClientSecret
    listApis createApi getApi updateApi deleteApi readSamlMetadata rotateReceiptKey compromiseReceiptKey
    listEvents listEventTypes listWebhooks createWebhook getWebhook updateWebhook deleteWebhook replaceWebhookSecret
    testWebhook retryWebhook listWebhookDeliveries
    listSigningKeys rotateSigningKeys getPolicy setPolicy getTraining startTraining rollBackModel
  `
    .trim()
    .split(/\s+/);

  const administrative = Object.keys(ROUTES).filter((name) => Scope.options.includes(ROUTES[name][2]));
  const anyIds = (name) =>
    Object.fromEntries([...ROUTES[name][1].matchAll(/:(\w+)/g)].map(([, field]) => [field, randomUUID()]));

  it('is classified here, as open to some roles or closed to all', () => {
    expect([...Object.keys(OPEN), ...CLOSED].sort()).toEqual(administrative.sort());
  });

  it.each(ROLES)('gives %s, in person or by token, what the table says and no more', async (role) => {
    const { site } = running;
    const [groupId, otherGroupId] = [await newGroup(site), await newGroup(site)];
    const { own } = await holder(site, role, groupId);
    const token = await tokenOf(own, { role, groupIds: [groupId] });
    const [member, colleague, boss] = await Promise.all([1, 2, 3].map(() => newcomer(site, groupId)));
    const outsider = await newcomer(site, otherGroupId);
    await admin('giveRole', { id: colleague.id, role: 'auditor', groupIds: [otherGroupId] });
    await admin('updatePerson', { id: boss.id, admin: true });
    const targets = [member, outsider, colleague, boss];

    for (const api of [own, token.api]) {
      const [seen, wanted] = [{}, {}];
      for (const name of administrative) {
        const { roles = [], inPerson, reads, changes, lists } = OPEN[name] ?? {};
        const isOpen = roles.includes(role) && (api === own || !inPerson);
        // The access rule comes before the input is looked at.
        seen[name] = { isOpen: (await outcomeOf(api.call(name, anyIds(name)))) !== 'forbidden' };
        wanted[name] = { isOpen };
        if (isOpen && (reads ?? changes)) {
          seen[name].outcomes = [];
          for (const target of targets)
            seen[name].outcomes.push(
              await outcomeOf(api.call(name, await (reads ?? changes)(target)).then(refuseIfSkipped)),
            );
          wanted[name].outcomes = ['ok', 'not-found', ...(reads ? ['ok', 'ok'] : ['forbidden', 'forbidden'])];
        }
        if (isOpen && lists) {
          const text = await textOf(await api.call(name, lists()));
          seen[name].shows = [
            [member.id, groupId],
            [outsider.id, otherGroupId],
          ].map((ids) => ids.some((id) => text.includes(id)));
          wanted[name].shows = [true, false];
        }
      }
      expect(seen).toEqual(wanted);
    }
    expect((await new Scim(`${site.url}/scim/v2`, token.secret).send('GET', '/Users')).status).toBe(403);
  });
});

describe('a role', () => {
  it('finds nobody outside its groups by any filter, and nobody at all once they are deleted', async () => {
    const { site } = running;
    const [groupId, otherGroupId] = [await newGroup(site), await newGroup(site)];
    const { id, own } = await holder(site, 'auditor', groupId);
    const { id: personId, username } = await newcomer(site, otherGroupId);
    for (const filter of [{ search: username }, { username }, { groupId: otherGroupId }])
      expect((await own.call('listPeople', filter)).items).toEqual([]);
    for (const filter of [{ search: username }, { personId }]) {
      expect((await admin('listAudit', filter)).items).not.toEqual([]);
      expect((await own.call('listAudit', filter)).items).toEqual([]);
    }

    await admin('deleteGroup', { id: groupId });
    for (const list of ['listPeople', 'listGroups', 'listAudit']) expect((await own.call(list)).items).toEqual([]);
    expect(await outcomeOf(own.call('getPerson', { id }))).toBe('not-found');
    expect((await admin('getPerson', { id })).roles).toEqual([{ role: 'auditor', groups: [] }]);
  });

  it('tells the help desk why a sign-in failed, and counts for an auditor only their groups’ attempts', async () => {
    const { site, groupId, desk } = await ward();
    const auditor = await holder(site, 'auditor', groupId);
    const [member, outsider] = [await join(site), await join(site)];
    await admin('addMember', { id: groupId, personId: member.id });
    const closedKiosk = await kiosk(site, { groupIds: [await newGroup(site)] });
    await Promise.all([member.signIn(), outsider.signIn()]);
    for (const { device } of [member, outsider]) await problemOf(device.signIn({}, Hand.writing(999).next()));
    await problemOf(closedKiosk.signIn({ username: member.username }, member.hand.next()));

    const { items } = await desk.own.call('listSignIns', { id: member.id, limit: 3 });
    expect(items).toMatchObject([
      { cause: 'not-their-device', deviceName: 'Test kiosk', advice: expect.stringContaining('add them to a group') },
      { cause: 'mismatch', sentence: expect.stringMatching(/with a gesture: it did not match\.$/) },
      { event: 'sign-in.accepted', cause: null, advice: null },
    ]);
    await problemOf(closedKiosk.signIn({ username: member.username }, member.hand.next()));
    for (const n of [1, 2]) await problemOf(outsider.device.signIn({}, Hand.writing(990 + n).next()));
    const failing = async (api) => (await api.call('listFailing')).people.map(({ person }) => person.id).sort();
    expect([await failing(site.admin), await failing(desk.own)]).toEqual([
      [member.id, outsider.id].sort(),
      [member.id],
    ]);

    const periods = (await auditor.own.call('getStatistics')).items;
    const total = (outcome) => periods.reduce((sum, period) => sum + period[outcome], 0);
    expect([total('accepted'), total('rejected')]).toEqual([1, 3]);
  });

  it('is given once however often that is asked, and never for a group that does not exist', async () => {
    const { site } = running;
    const groupId = await newGroup(site);
    const { id, username } = await newcomer(site, groupId);
    const give = (...groupIds) => outcomeOf(admin('giveRole', { id, role: 'help-desk', groupIds }));
    expect([
      await give(),
      await give(randomUUID()),
      await give(groupId),
      await give(groupId.toUpperCase(), groupId),
    ]).toEqual(['bad-request', 'not-found', 'ok', 'ok']);
    expect((await admin('listAudit', { personId: id, search: 'role.' })).items).toMatchObject([
      { sentence: expect.stringMatching(`^The host gave ${username} the help desk role for “Ward \\d+”`) },
    ]);
  });
});

describe("one holder's invitation", () => {
  it('enrols a newcomer, once', async () => {
    const { site, groupId, desk } = await ward();
    const { id } = await newcomer(site, groupId);
    await accept(site, (await desk.own.call('invitePerson', { id })).code);
    expect(await messageOf(desk.own.call('invitePerson', { id }))).toBe('second-holder-needed');
  });

  it('stops working once the person has a way in', async () => {
    const { site, groupId, desk } = await ward();
    const { id } = await newcomer(site, groupId);
    const [sheet] = (await desk.own.call('issueSheets', { personIds: [id] })).items;
    await accept(site, (await admin('invitePerson', { id })).code);
    const enrolment = { code: sheet.code, consent: true, gestures: [{ captures: Hand.writing(79).samples() }] };
    expect(await outcomeOf((await kiosk(site)).acceptInvitation(enrolment))).toBe('bad-code');
  });

  it('is refused for somebody who was reset, or who has lost their last way in', async () => {
    const { site, groupId, desk } = await ward();
    const [reset, bare] = [await newcomer(site, groupId), await newcomer(site, groupId)];
    await admin('resetPerson', { id: reset.id });
    const { code } = await admin('invitePerson', { id: bare.id });
    const enrolment = { code, consent: true, gestures: [{ captures: Hand.writing(77).samples() }] };
    const { gestures } = await (await kiosk(site)).acceptInvitation(enrolment);
    await admin('revokeGesture', { id: gestures[0].id });
    for (const { id } of [reset, bare])
      expect(await messageOf(desk.own.call('invitePerson', { id }))).toBe('second-holder-needed');
  });

  it('stops working when the person gains rights or leaves the group, or the holder loses theirs', async () => {
    const { site, groupId, desk } = await ward();
    const held = { id: desk.id, role: 'help-desk' };
    const otherGroupId = await newGroup(site);
    const endings = {
      role: async (id) => {
        await admin('giveRole', { id, role: 'auditor', groupIds: [groupId] });
        await admin('takeRole', { id, role: 'auditor' });
      },
      admin: (id) => admin('updatePerson', { id, admin: true }),
      leaving: (personId) => admin('removeMember', { id: groupId, personId }),
      narrowing: async () => {
        await admin('giveRole', { ...held, groupIds: [otherGroupId] });
        await admin('giveRole', { ...held, groupIds: [groupId] });
      },
      taking: async () => {
        await admin('takeRole', held);
        await admin('giveRole', { ...held, groupIds: [groupId] });
      },
      reset: () => admin('resetPerson', { id: desk.id }),
    };
    for (const [ending, end] of Object.entries(endings)) {
      const { id } = await newcomer(site, groupId);
      const invitation = await desk.own.call('invitePerson', { id });
      await admin('giveRole', { ...held, groupIds: [groupId, otherGroupId] });
      expect([ending, await works(invitation)]).toEqual([ending, true]);
      await end(id);
      expect([ending, await outcomeOf(accept(site, invitation.code))]).toEqual([ending, 'bad-code']);
    }
  });
});

describe('enrolling somebody again', () => {
  async function asked() {
    const scene = await ward();
    const person = await enrolled(scene.site, scene.groupId);
    const request = await scene.desk.own.call('requestEnrolment', { id: person.id, reason: 'Lost her phone' });
    const invite = (by = scene.desk) => by.own.call('invitePerson', { id: person.id });
    return { ...scene, person, request: { id: request.id }, invite };
  }

  it('takes a request, a second by another holder, and then one invitation', async () => {
    const { site, groupId, desk, supervisor, person, request, invite } = await asked();
    const [ownToken, adminsToken] = await Promise.all(
      [desk.own, site.admin].map((maker) => tokenOf(maker, { role: 'help-desk', groupIds: [groupId] })),
    );
    const stranger = await holder(site, 'help-desk', await newGroup(site));
    const seconders = [desk.own, ownToken.api, adminsToken.api, stranger.own];
    expect(await Promise.all(seconders.map((api) => outcomeOf(api.call('secondEnrolment', request))))).toEqual([
      'forbidden',
      'forbidden',
      'forbidden',
      'not-found',
    ]);
    expect((await stranger.own.call('listEnrolmentRequests')).items).toEqual([]);
    expect(await outcomeOf(stranger.own.call('cancelEnrolment', request))).toBe('not-found');
    expect(await outcomeOf(stranger.own.call('requestEnrolment', { id: person.id, reason: 'None' }))).toBe('not-found');
    expect(await outcomeOf(desk.own.call('requestEnrolment', { id: supervisor.id, reason: 'None' }))).toBe('forbidden');
    expect(await messageOf(invite())).toBe('second-holder-needed');

    expect((await supervisor.own.call('listEnrolmentRequests')).items).toMatchObject([
      { reason: 'Lost her phone', maySecond: true },
    ]);
    await supervisor.own.call('secondEnrolment', request);
    expect(await messageOf(invite(supervisor))).toBe('second-holder-needed');
    // An answer may be lost, so a repeat replaces the invitation.
    const [lost, invitation] = [await invite(), await invite()];
    expect(await works(lost)).toBe(false);
    const { own } = await accept(site, invitation.code);
    expect(await messageOf(invite())).toBe('second-holder-needed');
    expect((await own.call('listMyHistory')).items.map(({ sentence }) => sentence)).toEqual(
      expect.arrayContaining([`${supervisor.username} seconded the request to enrol ${person.username} again.`]),
    );
  });

  it('works with a sheet too, which a lone holder does not get', async () => {
    const { site, groupId, desk, supervisor, person, request } = await asked();
    const print = () => desk.own.call('issueSheets', { groupId, enrolled: true });
    expect((await print()).items).toEqual([]);
    await supervisor.own.call('secondEnrolment', request);
    const { items } = await print();
    expect(items).toMatchObject([{ person: { id: person.id } }]);
    const enrolment = { code: items[0].code, consent: true, gestures: [{ captures: Hand.writing(78).samples() }] };
    await (await kiosk(site)).acceptInvitation(enrolment);
    expect((await print()).items).toEqual([]);
  });

  it('is undone by declining, by a new request, and by the seconder’s loss of their role', async () => {
    const { desk, supervisor, person, invite } = await asked();
    const ask = () => desk.own.call('requestEnrolment', { id: person.id, reason: 'Again' });
    const undoings = [
      ({ id }) => supervisor.own.call('cancelEnrolment', { id }),
      ask,
      () => admin('takeRole', { id: supervisor.id, role: 'supervisor' }),
    ];
    for (const undo of undoings) {
      const request = await supervisor.own.call('secondEnrolment', { id: (await ask()).id });
      const invitation = await invite();
      await undo(request);
      expect([await works(invitation), await messageOf(invite())]).toEqual([false, 'second-holder-needed']);
    }
  });

  it('works from the command line, with the host as the second', async () => {
    const { site } = running;
    const groupId = await newGroup(site);
    const { name } = (await admin('listGroups', { limit: 1000 })).items.find(({ id }) => id === groupId);
    const [desk, person] = [await enrolled(site, groupId), await enrolled(site, groupId)];
    expect((await site.cli(['role', 'give', desk.username, 'help-desk', '--group', name])).status).toBe(0);
    expect((await site.cli(['role', 'list'])).stdout).toMatch(new RegExp(`${desk.username} +help-desk +${name}\n`));
    const { secret } = await tokenOf(desk.own, { role: 'help-desk', groupIds: [groupId] });
    const asDesk = (...args) => site.cli(args, { PARAPH_URL: site.url, PARAPH_TOKEN: secret });

    expect(await asDesk('user', 'invite', person.username)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('second holder'),
    });
    const { stdout: id } = await asDesk('request', 'add', person.username, '--reason', 'Broke a wrist');
    expect((await site.cli(['request', 'second', id.trim()])).stdout).toContain(`${desk.username} may invite`);
    await accept(site, JSON.parse((await asDesk('user', 'invite', person.username, '--json')).stdout).code);
  });
});

describe('an API token', () => {
  it('carries no more than its maker holds, and shrinks and ends with that for good', async () => {
    const { site, groupId, desk, supervisor } = await ward();
    const [role, otherGroupId] = ['help-desk', await newGroup(site)];
    const both = [groupId, otherGroupId];
    for (const rights of [{ scopes: ['people'] }, { role: 'auditor', groupIds: [groupId] }, { role, groupIds: both }])
      expect(await outcomeOf(tokenOf(desk.own, rights))).toBe('forbidden');

    await admin('giveRole', { id: desk.id, role, groupIds: both });
    const token = await tokenOf(desk.own, { role, groupIds: both });
    const unlock = async (inGroup) =>
      outcomeOf(token.api.call('unlockPerson', { id: (await newcomer(site, inGroup)).id }));
    expect(await unlock(otherGroupId)).toBe('ok');
    expect((await supervisor.own.call('listApiTokens')).items).toEqual([]);
    expect(await outcomeOf(supervisor.own.call('revokeApiToken', { id: token.id }))).toBe('not-found');

    await admin('giveRole', { id: desk.id, role, groupIds: [groupId] });
    await admin('giveRole', { id: desk.id, role, groupIds: both });
    expect([await unlock(groupId), await unlock(otherGroupId)]).toEqual(['ok', 'not-found']);
    await admin('takeRole', { id: desk.id, role });
    await admin('giveRole', { id: desk.id, role, groupIds: both });
    expect(await unlock(groupId)).toBe('unauthenticated');
  });

  it('with a role takes its invitations with it when it is revoked', async () => {
    const { site } = running;
    const groupId = await newGroup(site);
    const token = await tokenOf(site.admin, { role: 'supervisor', groupIds: [groupId] });
    const invitation = await token.api.call('invitePerson', { id: (await newcomer(site, groupId)).id });
    expect(await works(invitation)).toBe(true);
    await admin('revokeApiToken', { id: token.id });
    expect(await works(invitation)).toBe(false);
  });

  it('with the scope `people` can offboard a holder, and can neither be one nor take one over', async () => {
    const { site, groupId, desk, supervisor } = await ward();
    const { api } = await tokenOf(site.admin, { scopes: ['people', 'devices'] });
    const { id } = desk;
    const takeovers = [
      ['invitePerson', { id }],
      ['resetPerson', { id }],
      ['issueBadge', { id }],
      ['updatePerson', { id, email: 'other@example.org' }],
      ['revokeDevice', { id: desk.device.identity.id }],
      ['giveRole', { id, role: 'auditor', groupIds: [groupId] }],
    ];
    for (const [name, input] of takeovers)
      expect([name, await outcomeOf(api.call(name, input))]).toEqual([name, 'forbidden']);

    // An admin's invitation outlasts a promotion, and the token's does not.
    for (const [issuer, outlasts] of [
      [site.admin, true],
      [api, false],
    ]) {
      const future = await newcomer(site, groupId);
      const invitation = await issuer.call('invitePerson', { id: future.id });
      await admin('giveRole', { id: future.id, role: 'auditor', groupIds: [groupId] });
      expect(await works(invitation)).toBe(outlasts);
    }

    const token = await tokenOf(desk.own, { role: 'help-desk', groupIds: [groupId] });
    await api.call('updatePerson', { id, active: false });
    expect(await messageOf(admin('giveRole', { id, role: 'auditor', groupIds: [groupId] }))).toBe('person-inactive');
    expect(await api.call('updatePerson', { id, active: true })).toMatchObject({ roles: [] });
    expect(await outcomeOf(token.api.call('listPeople'))).toBe('unauthenticated');
    const leaver = await holder(site, 'auditor', groupId);
    await api.call('importPeople', { csv: `username,active\n${leaver.username},no` });
    expect((await admin('getPerson', { id: leaver.id })).person).toMatchObject({ active: false, roles: [] });
    expect(await outcomeOf(api.call('erasePerson', { id: supervisor.id }))).toBe('ok');
  });

  it('with the scope `scim` can do no more', async () => {
    const { site, desk, supervisor } = await ward();
    const scim = await Scim.connect(site);
    const set = async (path, value) => (await scim.patch(`/Users/${desk.id}`, { op: 'replace', path, value })).status;
    expect([
      await set('externalId', 'theirs'),
      await set('userName', 'theirs'),
      await set('displayName', 'New'),
    ]).toEqual([403, 403, 200]);
    expect([await set('active', false), await set('active', true)]).toEqual([200, 200]);
    expect((await admin('getPerson', { id: desk.id })).roles).toEqual([]);
    expect((await scim.send('DELETE', `/Users/${supervisor.id}`)).status).toBe(204);
  });
});

// It comes last, since it moves the clock.
it('forgets a request that nobody seconds within a day', async () => {
  const { site, groupId, desk } = await ward();
  const request = await desk.own.call('requestEnrolment', { id: (await enrolled(site, groupId)).id, reason: 'Lost' });
  await site.advanceClock(DAY_MS + 1000);
  expect(await outcomeOf(admin('secondEnrolment', { id: request.id }))).toBe('not-found');
});
