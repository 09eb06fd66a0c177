import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { Api, Device } from '@paraph/client';
import { syntheticHand } from '@paraph/methods/synthetic';
import postgres from 'postgres';
import {
  bindDevice,
  eventually,
  Hand,
  hire,
  join,
  joinWithId,
  kiosk,
  offerHandGeometry,
  outcomeOf,
  sheetFor,
  useSite,
  whoWrote,
  worker,
} from '../site';
import { SoftwareKey } from '../site/passkeys';

const DAY = 24 * 3600_000;
const running = useSite({ replicas: { gateway: 2 } });
let sql, ward, scratch;

const admin = (name, input?) => running.site.admin.call(name, input);
const consentOf = async ({ id }) => (await admin('getPerson', { id })).consent;
const as = ({ session }) => new Api(running.site.url).as(session);

beforeAll(async () => {
  sql = postgres(running.site.servers.postgres.url, { onnotice: () => undefined });
  ward = await kiosk(running.site);
  scratch = await mkdtemp(joinPath(tmpdir(), 'paraph-privacy-'));
});
afterAll(() => Promise.all([sql?.end(), scratch && rm(scratch, { recursive: true })]));

/** These may still name somebody who has withdrawn, or a gesture's id, since they hold nothing of the gesture itself. */
const ACCOUNT_TABLES = `audit audit_names consents devices noticed_credentials people rate_limit_buckets recovery_codes
  security_notices sessions`.split(/\s+/);

/** Of all the others. They are read from the catalogue, so that a new table cannot be overlooked. */
async function tablesNaming(...ids) {
  const tables =
    await sql`select tablename as name from pg_tables where schemaname = 'public' and tablename <> all(${ACCOUNT_TABLES})`;
  const naming = async ({ name }) => (await sql`select from ${sql(name)} t where t::text ~ ${ids.join('|')}`).count;
  const counts = await Promise.all(tables.map(naming));
  return tables.filter((_, i) => counts[i]).map(({ name }) => name);
}

describe('a withdrawal', () => {
  it("leaves no row with the person's samples, and retrains the models that were trained against them", async () => {
    const { site } = running;
    const leaving = await joinWithId(site);
    const [staying, apart] = [await join(site), await join(site, { cohort: false })];
    const modelOf = async ({ gestureId }) => (await sql`select * from models where credential_id = ${gestureId}`)[0];
    await leaving.signInStrictly();
    expect(await whoWrote(ward, leaving.idHand)).toBe(leaving.id);
    await eventually(async () => expect(await modelOf(apart)).toMatchObject({ cohort_size: 3 }));
    expect(await tablesNaming(apart.id)).not.toContain('cohort_members');
    expect(await tablesNaming(leaving.id, leaving.gestureId)).toEqual(
      expect.arrayContaining(['cohort_members', 'credentials', 'enrolment_traces', 'models', 'templates', 'traces']),
    );

    await leaving.own.call('eraseMyGestures');
    expect(await whoWrote(ward, leaving.idHand)).toBe('unidentified');
    await eventually(async () => {
      expect([await modelOf(staying), await modelOf(apart)]).toMatchObject([{ cohort_size: 0 }, { cohort_size: 1 }]);
      expect(await tablesNaming(leaving.id, leaving.gestureId, leaving.idGestureId)).toEqual([]);
    });
    expect(await consentOf(leaving)).toMatchObject({ version: null, cohort: false, gesturesExpireAt: null });

    await staying.own.call('setMyConsent', { cohort: false });
    await eventually(async () => expect(await modelOf(apart)).toMatchObject({ cohort_size: 0 }));
    await staying.signIn();
  });

  it('can be made by an admin, and leaves a worker their badge and PIN', async () => {
    const person = await worker(running.site, ward);
    await as(await person.signIn()).call('setPin', { pin: '730518' });
    await admin('withdrawConsent', { id: person.id });
    expect(await outcomeOf(person.signIn())).toBe('no-match');
    const signedIn = await ward.signInWithPin(person.badge, '730518');
    expect(signedIn).toMatchObject({ person: { id: person.id }, consentOutdated: false });
    expect((await consentOf(person)).history.map(({ choice }) => choice)).toEqual(['withdrawn', 'given']);
  });
});

describe("the site's notice", () => {
  const texts = { en: 'The ward keeps your writing.\n\nAsk <b>us</b>.', de: 'Die Station speichert Ihre Schrift.' };

  it('is asked again once it has changed, at a kiosk too, and keeps nobody out meanwhile', async () => {
    const person = await worker(running.site, ward);
    expect(await consentOf(person)).toMatchObject({ version: 0, cohort: false });
    expect((await person.signIn()).consentOutdated).toBe(false);
    const apply = () => admin('applyConfiguration', { configuration: { notice: { texts } } });
    expect((await apply()).changes).toMatchObject([{ section: 'notice', action: 'update' }]);
    expect((await apply()).changes).toEqual([]);

    expect((await person.signIn()).consentOutdated).toBe(true);
    const { version, language, paragraphs } = await ward.api.call('getConsentNotice', { language: 'de-AT' });
    expect({ version, language, paragraphs }).toEqual({
      version: 2,
      language: 'de',
      paragraphs: [texts.de, expect.stringMatching(/30.*365|365.*30/)],
    });
    const own = as(await person.signIn());
    expect(await outcomeOf(own.call('setMyConsent', { notice: { version: 3, language } }))).toBe('bad-request');
    await own.call('setMyConsent', { notice: { version, language } });
    expect((await person.signIn()).consentOutdated).toBe(false);
    expect((await consentOf(person)).history[0]).toMatchObject({
      choice: 'given',
      version: 2,
      language: 'de',
      cohort: false,
      text: expect.stringContaining(paragraphs.join('\n\n')),
    });
  });

  it('is recorded with an enrolment, and is not needed by somebody who declines', async () => {
    const { site } = running;
    const [agreeing, declining] = [await hire(site), await hire(site)];
    await ward.acceptInvitation({
      code: await sheetFor(site, agreeing),
      gestures: [{ captures: Hand.writing(4101).samples() }],
      ...{ consent: true, cohort: true, notice: { version: 2, language: 'pl' } },
    });
    await ward.acceptInvitation({ code: await sheetFor(site, declining), pin: '730518' });
    expect(await consentOf(agreeing)).toMatchObject({ version: 2, cohort: true, history: [{ language: 'en' }] });
    expect(await consentOf(declining)).toMatchObject({ version: null, history: [] });
    await ward.signInWithPin(declining.badge, '730518');
  });
});

it('takes no finger poses on a new site, unless a pool or an app asks for them', async () => {
  const { admin } = running.site;
  const { own } = await join(running.site);
  const method = 'finger-poses';
  const isListed = async () => (await admin.call('listMethods')).items.some((use) => use.method === method);
  const captures = [0, 1, 2].map((n) => syntheticHand(5).posing(['1100', '0000', '1001'], n));
  const enrol = () => outcomeOf(own.call('enrol', { consent: true, gestures: [{ method, captures }] }));
  expect([await isListed(), await enrol()]).toEqual([false, 'forbidden']);

  const { id } = await admin.call('createPool', { name: 'Headsets', supplements: [method] });
  expect([await isListed(), await enrol()]).toEqual([true, 'ok']);
  await admin.call('deletePool', { id });
  expect(await isListed()).toBe(false);
  await admin.call('createClient', { id: 'posed', redirectUris: ['https://app.example.com/'], supplements: [method] });
  expect(await isListed()).toBe(true);
});

it('takes no hand geometry on a new site until an admin turns it on', async () => {
  const { own } = await join(running.site);
  const captures = Array.from({ length: 8 }, (_, n) => syntheticHand(5).typing('730518', n));
  const enrol = () =>
    own.call('enrol', { consent: true, gestures: [{ method: 'hand-geometry', pin: '730518', captures }] });
  expect(await outcomeOf(enrol())).toBe('forbidden');
  await offerHandGeometry(running.site);
  await enrol();
});

describe('a restore', () => {
  const at = (name) => joinPath(scratch, name);
  const record = () => joinPath(running.site.dataFolder, 'revocations');
  let databases = 0;

  /** Into a new database and a new folder. */
  async function restore(...flags) {
    const { site } = running;
    await sql`create database ${sql(`copy${++databases}`)}`;
    const env = {
      DATABASE_URL: site.servers.postgres.url.replace(/postgres$/, `copy${databases}`),
      PARAPH_DATA: at(`data${databases}`),
      PARAPH_SITE_KEY: (await readFile(joinPath(site.dataFolder, 'site.key'), 'utf8')).trim(),
    };
    return { env, run: (...more) => site.cli(['restore', at('backup'), ...flags, ...more], env) };
  }

  it('brings back nothing that was erased or revoked, through either gateway, and all else', async () => {
    const { site } = running;
    const [erased, withdrawn, robbed, leaver, returner] = await Promise.all(
      [1, 2, 3, 4, 5].map(() => join(site, { password: 'correct horse battery' })),
    );
    const badged = await worker(site, ward);
    const sheet = await sheetFor(site, badged);
    const group = await admin('createGroup', { name: 'Nights' });
    for (const { id } of [robbed, returner]) await admin('addMember', { id: group.id, personId: id });
    await admin('updatePerson', { id: robbed.id, admin: true });
    const pool = await admin('createPool', { name: 'Lost', everyone: true });
    const { poolToken } = await admin('issuePoolToken', { id: pool.id });
    const stolen = await kiosk(site);
    const [token, keptToken] = [
      await admin('createApiToken', { name: 'Leaked', scopes: ['people'] }),
      await admin('createApiToken', { name: 'Kept', scopes: ['people'] }),
    ];
    const keys = await admin('getKeys');
    const passkeyOwner = await join(site);
    const addPasskey = () => new SoftwareKey(site.url).addTo(passkeyOwner.own);
    const [removed, disputed, reinstated] = [await addPasskey(), await addPasskey(), await addPasskey()];
    const webhook = { types: ['clock.confirmed'], authorization: 'Bearer first' };
    for (const id of ['deleted', 'header-removed', 'header-replaced', 'header-returned', 'rekeyed', 'untouched'])
      await admin('createWebhook', { id, url: `https://siem.example/${id}`, ...webhook });
    expect(await site.cli(['backup', at('backup')])).toMatchObject({ status: 0 });

    await new Api(site.gatewayUrls[1]).as(keptToken.secret).call('erasePerson', { id: erased.id });
    await withdrawn.own.call('eraseMyGestures');
    const { items: notices } = await passkeyOwner.own.call('listMyNotices');
    const noticeOf = ({ id }) => ({ id: notices.find(({ added }) => added.some((each) => each.id === id)).id });
    for (const passkey of [disputed, reinstated]) await passkeyOwner.own.call('disputeNotice', noticeOf(passkey));
    await admin('resolveDispute', { ...noticeOf(reinstated), outcome: 'reinstate' });
    await admin('revokePasskey', { id: removed.id });
    await admin('deleteWebhook', { id: 'deleted' });
    await admin('replaceWebhookSecret', { id: 'rekeyed', compromised: true });
    await admin('updateWebhook', { id: 'header-removed', authorization: null });
    await admin('updateWebhook', { id: 'header-replaced', authorization: 'Bearer second' });
    for (const authorization of ['Bearer second', 'Bearer first'])
      await admin('updateWebhook', { id: 'header-returned', authorization });
    await robbed.own.call('setPassword', { password: 'another long phrase' });
    const recover = (url) =>
      bindDevice(url, (device, api) =>
        api.call('recover', { username: robbed.username, code: robbed.recoveryCodes[0], device }),
      );
    await recover(site.url);
    await admin('revokeDevice', { id: robbed.device.identity.id });
    await admin('updatePerson', { id: robbed.id, admin: false });
    for (const { id } of [leaver, returner]) await admin('updatePerson', { id, active: false });
    await admin('updatePerson', { id: returner.id, active: true });
    for (const { id } of [robbed, returner]) await admin('removeMember', { id: group.id, personId: id });
    await admin('addMember', { id: group.id, personId: returner.id });
    await ward.acceptInvitation({ code: sheet, pin: '730518' });
    await admin('revokeBadge', { id: badged.badgeId });
    await admin('revokePoolToken', { id: pool.id });
    await admin('revokeDevice', { id: stolen.identity.id });
    await admin('rotateSigningKeys', { compromised: true });
    await admin('revokeApiToken', { id: token.id });
    const gateways = site.replicas.filter(({ service }) => service === 'gateway');
    await Promise.all(gateways.map(({ child }) => child.stop('SIGKILL')));

    const { env, run } = await restore();
    expect(await run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/Taken away again: person \(1\)/) });
    site.options.env = { DATABASE_URL: env.DATABASE_URL, PARAPH_REVOCATIONS: joinPath(env.PARAPH_DATA, 'revocations') };
    const restored = await site.launch('gateway', site.port);
    site.options.env = {};

    const accountOf = ({ id }) => admin('getPerson', { id });
    expect(await outcomeOf(accountOf(erased))).toBe('not-found');
    expect(await accountOf(withdrawn)).toMatchObject({ gestures: [], hasPassword: true, consent: { version: null } });
    expect(await accountOf(robbed)).toMatchObject({
      person: { admin: false },
      hasPassword: false,
      devices: [],
      groups: [],
    });
    expect(await accountOf(leaver)).toMatchObject({ person: { active: false } });
    expect(await accountOf(returner)).toMatchObject({ person: { active: true }, groups: [group], hasPassword: true });
    expect(await accountOf(badged)).toMatchObject({ badges: [], gestures: [{ method: 'signature' }] });
    expect(await accountOf(passkeyOwner)).toMatchObject({
      passkeys: [{ id: disputed.id }, { id: reinstated.id }],
      suspended: [disputed.id],
    });
    expect((await admin('listWebhooks')).items).toMatchObject([
      { id: 'header-removed', hasAuthorization: false },
      { id: 'header-replaced', hasAuthorization: false },
      { id: 'header-returned', hasAuthorization: true },
      { id: 'rekeyed', paused: true },
      { id: 'untouched', paused: false, hasAuthorization: true },
    ]);
    const api = new Api(site.url);
    const outcomes = [
      recover(site.url),
      api.call('inspectInvitation', { code: sheet }),
      Device.joinPool(site.url, poolToken, 'Again'),
      stolen.challenge(),
      api.as(token.secret).call('listPeople'),
      api.as(keptToken.secret).call('listPeople'),
      ward.challenge(),
    ];
    expect((await Promise.all(outcomes.map(outcomeOf))).map((code) => code === 'ok')).toEqual([
      ...[false, false, false, false, false],
      ...[true, true],
    ]);
    expect((await admin('getKeys')).keys.map(({ kid }) => kid)).not.toContain(keys.keys[0].kid);
    await restored.child.stop();
  });

  it('refuses to go on without a whole record, which holds nothing readable', async () => {
    const { site } = running;
    const { stdout: copy } = await site.cli(['revocations', 'export']);
    expect(copy).toMatch(/^([\da-f]{16}:[\w+/=]+\n)+$/);
    const [name] = await readdir(record());
    const { env, run } = await restore();

    await writeFile(joinPath(record(), name), copy.slice(0, -20));
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/is damaged/) });
    await rm(record(), { recursive: true });
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/It is not at/) });
    expect(await (await restore('--allow-missing-revocations')).run()).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/may be back/),
    });
    expect(await site.cli(['revocations', 'import'], env, copy)).toMatchObject({ status: 0 });
    expect(await run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/person \(1\)/) });
  });

  it("by Postgres's own tools is mended by the gateway, which also writes a lost record anew", async () => {
    const { site } = running;
    const gateway = await site.launch('gateway', site.port);
    expect(gateway.child.output).toMatch(/missing or damaged/);
    const { id } = await admin('createPerson', { username: 'comes-back' });
    await admin('erasePerson', { id });
    await gateway.child.stop();
    await sql`insert into people (id, username, username_key, created_at) values (${id}, 'comes-back', 'comes-back', now())`;
    await sql`delete from revocations where digest = digest_of_grant(${`person:${id}`})`;
    await site.launch('gateway', site.port);
    expect(await outcomeOf(admin('getPerson', { id }))).toBe('not-found');
  });
});

describe('gestures', () => {
  it('are destroyed after a deactivation and after disuse, by time that has truly passed', async () => {
    const { site } = running;
    await admin('setConsentNotice', { unusedDays: 40 });
    const [leaver, idle, busy] = [await join(site), await join(site), await join(site)];
    const personIds = [leaver, idle, busy].map(({ id }) => id);
    const { id: groupId } = await admin('createGroup', { name: 'Days' });
    for (const personId of personIds) await admin('addMember', { id: groupId, personId });
    // The supervisor must not be shown this one, who is in none of their groups.
    await join(site);
    const token = await admin('createApiToken', { name: 'Days', role: 'supervisor', groupIds: [groupId], days: 365 });
    const supervisor = new Api(site.url).as(token.secret);
    const hasGestures = async ({ id }) => (await admin('getPerson', { id })).gestures.length > 0;
    /** A gateway sweeps soon after its start, and this row's removal follows the destruction of gestures. */
    async function afterSweep() {
      await sql`insert into sign_in_counts values ('2000-01-01', true, 1, 1)`;
      await site.launch('gateway');
      await eventually(async () =>
        expect(await sql`select from sign_in_counts where hour < '2001-01-01'`).toHaveLength(0),
      );
      return Promise.all([leaver, idle, busy].map(hasGestures));
    }
    async function pass(ms) {
      await site.advanceClock(ms);
      await eventually(async () =>
        expect(site.now() - (await sql`select at from trusted_time`)[0].at).toBeLessThan(60_000),
      );
    }
    await site.jumpClock(-100 * DAY);
    await admin('updatePerson', { id: leaver.id, active: false });

    await site.jumpClock(200 * DAY);
    expect(await afterSweep()).toEqual([true, true, true]);
    await site.jumpClock(-100 * DAY);
    await pass(31 * DAY);
    await busy.signIn();
    expect(await afterSweep()).toEqual([false, true, true]);

    const { gesturesExpireAt } = await consentOf(idle);
    const expiring = async () => (await supervisor.call('listExpiring')).items;
    expect(await expiring()).toMatchObject([{ person: { id: idle.id }, gesturesExpireAt }]);
    await pass(5 * DAY);
    await afterSweep();

    await pass(5 * DAY);
    expect(await afterSweep()).toEqual([false, false, true]);
    expect(await expiring()).toEqual([]);
    const reminders = await sql`
      select person_id, detail from audit where event = 'gestures.expiring' and person_id in ${sql(personIds)}`;
    expect([...reminders]).toEqual([{ person_id: idle.id, detail: { expiresAt: gesturesExpireAt, mailed: false } }]);
    expect((await consentOf(idle)).history[0].choice).toBe('expired');
    expect(await tablesNaming(idle.gestureId, leaver.gestureId)).toEqual([]);

    // A term that is shortened by mistake leaves a week in which to put it right.
    const daysLeft = async () => Math.round((Date.parse((await consentOf(busy)).gesturesExpireAt) - site.now()) / DAY);
    await admin('setConsentNotice', { unusedDays: 1 });
    expect(await daysLeft()).toBe(7);
    await admin('setConsentNotice', { unusedDays: 40 });
    expect(await daysLeft()).toBe(30);
  });
});
