import { randomUUID } from 'node:crypto';
import { Api } from '@paraph/client';
import postgres from 'postgres';
import { bindDevice, Hand, join, outcomeOf, problemOf, Scim, useSite } from '../site';
import { Company } from '../sso/company';

const [company, successor] = [await Company.listen(), await Company.listen()];
const running = useSite({ replicas: { identifier: 0, trainer: 0 }, env: company.settings });
afterAll(() => [company, successor].forEach((provider) => provider.close()));

const api = () => new Api(running.site.url);
const named = async (username) => (await running.site.admin.call('listPeople', { username })).items;

function hire(claims = {}, employer = company) {
  const who = randomUUID();
  employer.staff.set(who, { preferred_username: `name-${who}`, ...claims });
  return who;
}

async function visit(fields, provider = company) {
  const { url, flow } = await api().call('beginUpstream');
  return { flow, answer: await provider.signIn(url, fields) };
}

const finish = (trip) => api().call('finishUpstream', trip);
const signIn = async (who, provider = company) => finish(await visit({ who }, provider));
const accept = ({ code }, wayIn = { password: 'unrelated words in a row' }) =>
  bindDevice(running.site.url, (device, own) => own.call('acceptInvitation', { code, device, ...wayIn }));

/** Replaces the gateway, so that whatever was under way is finished by another process. */
async function restart(settings) {
  const { site } = running;
  await site.replicas.find(({ service }) => service === 'gateway').child.stop();
  site.options.env = settings;
  await site.launch('gateway', site.port);
}

describe('where newcomers get an account', () => {
  it('starts while the provider is down, and works once it is up', async () => {
    expect(await outcomeOf(api().call('beginUpstream'))).toBe('unavailable');
    company.open(running.site.url);
    expect((await api().call('beginUpstream')).url).toMatch(company.url);
  });

  it('gives a newcomer an account, a device and a gesture, and claims no factor of its own', async () => {
    const who = hire({ preferred_username: 'ada', name: 'Ada', email: 'ada@example.com' });
    const hand = Hand.writing(1);
    await signIn(who);
    const joined = await accept(await signIn(who), { consent: true, gestures: [{ captures: hand.samples() }] });
    expect(joined.signedIn).toMatchObject({ acr: 'personal', amr: ['fed'] });
    expect(joined.recoveryCodes).toHaveLength(10);
    expect(await named('ada')).toMatchObject([{ externalId: who, name: 'Ada', emailVerified: false, admin: false }]);
    expect((await joined.device.signIn({}, hand.next())).amr).toContain('signature');
  });

  it('takes over no account by its username or its email address', async () => {
    const email = 'grace@example.com';
    const { id } = await running.site.admin.call('createPerson', { username: email, email, emailVerified: true });
    expect(await outcomeOf(signIn(hire({ preferred_username: 'Grace@example.com' })))).toBe('conflict');
    expect(await outcomeOf(signIn(hire({ preferred_username: null, email, email_verified: true })))).toBe('conflict');
    expect(await outcomeOf(signIn(hire({ preferred_username: null, email })))).toBe('forbidden');
    const { signedIn } = await accept(await signIn(hire({ email, email_verified: true })));
    expect(signedIn.person.id).not.toBe(id);
  });

  it('does not become the admin by holding the name that the first admin chooses', async () => {
    await accept(await signIn(hire({ preferred_username: 'admin' })));
    const link = await running.site.admin.call('recoverAdmin');
    expect(await outcomeOf(accept(link, { username: 'admin' }))).toBe('conflict');
  });

  it('does not open an account that has a gesture, even once it is reset and the audit log has forgotten that', async () => {
    const who = hire();
    const { id } = await join(running.site, { externalId: who });
    expect((await problemOf(signIn(who))).message).toMatch('set up already');
    await running.site.admin.call('resetPerson', { id });
    expect((await problemOf(signIn(who))).message).toMatch('was reset');
    const { items } = await running.site.admin.call('listAudit', { personId: id, search: 'upstream' });
    expect(items.map(({ detail }) => detail.cause)).toEqual(['reset', 'claimed']);
    const sql = postgres(running.site.servers.postgres.url);
    await sql`delete from audit where person_id = ${id}`.finally(() => sql.end());
    expect((await problemOf(signIn(who))).message).toMatch('was reset');
  });

  it('takes an account whose only credential is a suspended passkey for set up, as the roster does', async () => {
    const [{ admin, servers }, who] = [running.site, hire()];
    const { id } = await admin.call('createPerson', { username: who, externalId: who });
    const isUnenrolled = async () =>
      (await admin.call('listUnenrolled', {})).items.some(({ person }) => person.id === id);
    expect(await isUnenrolled()).toBe(true);
    const sql = postgres(servers.postgres.url);
    await sql`
      insert into passkeys (
        person_id, name, use, rp_id, credential_id, credential_hash, public_key, transports, is_synced, counter, created_at, suspended_at
      ) values (${id}, 'Key', 'sign-in', 'localhost', '', '', '', '{}', false, 1, now(), now())`.finally(() =>
      sql.end(),
    );
    expect(await isUnenrolled()).toBe(false);
    expect((await problemOf(signIn(who))).message).toMatch('set up already');
  });

  it.each([[{ admin: true }], [{ active: false }]])('does not open an account with %j', async (fields) => {
    const who = hire();
    await running.site.admin.call('createPerson', { username: who, externalId: who, ...fields });
    expect(await outcomeOf(signIn(who))).toBe('forbidden');
  });

  it.each([
    ['its owner enrols', 'forbidden', async (admin, id) => accept(await admin.call('invitePerson', { id }))],
    ["it becomes an admin's", 'forbidden', (admin, id) => admin.call('updatePerson', { id, admin: true })],
    ['it is relinked', 'bad-code', (admin, id) => admin.call('updatePerson', { id, externalId: 'another' })],
  ])('does not open an account if, after the sign-in, %s', async (_, outcome, meanwhile) => {
    const who = hire();
    const invitation = await signIn(who);
    await meanwhile(running.site.admin, (await named(`name-${who}`))[0].id);
    expect(await outcomeOf(accept(invitation))).toBe(outcome);
  });

  it('voids an earlier invitation to the account', async () => {
    const [{ admin }, who] = [running.site, hire()];
    const { id } = await admin.call('createPerson', { username: who, externalId: who });
    const earlier = await admin.call('invitePerson', { id });
    await accept(await signIn(who));
    expect(await outcomeOf(accept(earlier))).toBe('bad-code');
  });

  it('takes an answer only from the browser that asked for it, and only once', async () => {
    const trip = await visit({ who: hire() });
    const [second, third] = [await api().call('beginUpstream'), await api().call('beginUpstream')];
    expect(await outcomeOf(finish({ ...trip, flow: second.flow }))).toBe('upstream-failed');
    expect(await outcomeOf(finish(trip))).toBe('ok');
    expect(await outcomeOf(finish(trip))).toBe('bad-challenge');

    const injected = new URLSearchParams((await visit({ who: hire() })).answer);
    injected.set('state', new URL(third.url).searchParams.get('state'));
    expect(await outcomeOf(finish({ flow: third.flow, answer: `?${injected}` }))).toBe('upstream-failed');
  });

  it('refuses a cancelled sign-in, an old one, and a flow with an altered expiry', async () => {
    expect((await problemOf(signIn('nobody'))).message).toMatch('cancelled');
    const at = String(Math.floor(Date.now() / 1000) - 3600);
    expect(await outcomeOf(finish(await visit({ who: hire(), at })))).toBe('upstream-failed');
    const { flow, answer } = await visit({ who: hire() });
    const longer = flow.replace(/\d+$/, (ms) => Number(ms) + 1000);
    expect(await outcomeOf(finish({ flow: longer, answer }))).toBe('upstream-failed');
  });
});

describe('by default', () => {
  it('makes no account, whether or not there is a directory', async () => {
    await restart({ ...company.settings, PARAPH_UPSTREAM_CREATES: '' });
    expect((await problemOf(signIn(hire()))).message).toMatch('no account');

    const [scim, who] = [await Scim.connect(running.site), hire()];
    const { id } = await scim.create('/Users', { userName: 'provisioned', externalId: who });
    expect((await accept(await signIn(who))).signedIn.person).toMatchObject({ id, username: 'provisioned' });
    await scim.send('DELETE', `/Users/${id}`);
    expect((await problemOf(signIn(who))).message).toMatch('no account');
  });
});

describe('where the site asks for a strong sign-in there', () => {
  it('asks the provider for it, and takes nothing less', async () => {
    await restart({ ...company.settings, PARAPH_UPSTREAM_ACR: 'office', PARAPH_UPSTREAM_AMR: 'mfa,hwk' });
    expect(new URL((await api().call('beginUpstream')).url).searchParams.get('acr_values')).toBe('office');
    for (const weaker of [{}, { acr: 'anywhere' }, { acr: 'office', amr: ['pwd'] }]) {
      expect((await problemOf(signIn(hire(weaker)))).message).toMatch('stronger sign-in');
    }
    expect(await outcomeOf(signIn(hire({ acr: 'office', amr: ['hwk'] })))).toBe('ok');
  });
});

describe("with Entra's ids, and any device allowed", () => {
  const settings = {
    PARAPH_UPSTREAM_ID_CLAIM: 'oid',
    PARAPH_UPSTREAM_TENANT: 'ours',
    PARAPH_UPSTREAM_BINDS: 'any-device',
  };
  const who = hire({ oid: 'object-1', tid: 'ours' });
  let member;

  it('finishes on one gateway what began on another, and binds a second device', async () => {
    member = await join(running.site, { externalId: 'object-1' });
    const trip = await visit({ who });
    await restart({ ...company.settings, ...settings });
    const { signedIn, device } = await accept(await finish(trip), {});
    expect(signedIn).toMatchObject({ person: { id: member.id }, amr: ['fed'], standing: 'password' });
    expect(await outcomeOf(device.signIn({}, member.hand.next()))).toBe('ok');
  });

  it('stops binding further devices once a provider uses Paraph as its second factor', async () => {
    const client = { id: 'factor', secondFactor: true, redirectUris: [`${company.url}/back`] };
    await running.site.admin.call('createClient', client);
    expect((await problemOf(signIn(who))).message).toMatch('set up already');
  });

  it('refuses the same id from another tenant, and a token without one', async () => {
    expect(await outcomeOf(signIn(hire({ oid: 'object-1', tid: 'theirs' })))).toBe('upstream-failed');
    expect(await outcomeOf(signIn(hire({ tid: 'ours' })))).toBe('upstream-failed');
  });

  it('refuses the same id from another issuer', async () => {
    successor.open(running.site.url);
    await restart({ ...successor.settings, ...settings });
    const namesake = hire({ oid: 'object-1', tid: 'ours' }, successor);
    expect((await problemOf(signIn(namesake, successor))).message).toMatch('another provider');
  });

  it('lets a flow and its invitation expire', async () => {
    const newcomer = hire({ oid: 'object-2', tid: 'ours' }, successor);
    const [invitation, trip] = [await signIn(newcomer, successor), await visit({ who: newcomer }, successor)];
    await running.site.advanceClock(31 * 60_000);
    expect(await outcomeOf(finish(trip))).toBe('bad-challenge');
    expect(await outcomeOf(accept(invitation))).toBe('bad-code');
  });
});
