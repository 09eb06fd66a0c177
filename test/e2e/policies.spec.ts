import { Api, describeDevice, Device, generateDeviceKey } from '@paraph/client';
import { Hand, join, kiosk, outcomeOf, problemOf, Scim, useSite } from '../site';
import { App, errorOf } from '../sso/app';

const running = useSite();
const PASSWORD = 'four quite unrelated words';
const DAY = 24 * 3600_000;
const WITH_PASSWORD = { everyone: true, methods: ['signature', 'password'] };

let site, admin, ada;
beforeAll(async () => {
  ({ site } = running);
  ({ admin } = site);
  ada = await join(site, { password: PASSWORD });
});

const byPassword = (device) => device.signInWithPassword({ username: ada.username }, PASSWORD);
const poolOf = async (device) =>
  (await admin.call('listDevices', { limit: 1000 })).items.find(({ id }) => id === device.identity.id).poolId;

describe("a pool's policy binds every way in", () => {
  it('takes a password alone only where the pool offers it', async () => {
    const strict = await kiosk(site, { everyone: true, strictness: 'strict', supplements: ['sliders'] });
    expect([await outcomeOf(byPassword(strict)), await outcomeOf(byPassword(await kiosk(site)))]).toEqual([
      'forbidden',
      'forbidden',
    ]);
    expect(await outcomeOf(byPassword(await kiosk(site, WITH_PASSWORD)))).toBe('ok');
    expect(await outcomeOf(kiosk(site, { ...WITH_PASSWORD, strictness: 'strict' }))).toBe('bad-request');
    expect((await site.cli(['doctor'])).stdout).toMatch(/"Pool \d+" lets people in with a password alone/);
  });

  it('has the doctor name the apps that could stay open at a kiosk', async () => {
    const redirectUris = ['https://app.example.com/callback'];
    await kiosk(site);
    await admin.call('createClient', { id: 'untold', redirectUris });
    await admin.call('createClient', { id: 'told', redirectUris, backchannelLogoutUri: 'https://app.example.com/out' });
    await admin.call('createClient', { id: 'at-home', redirectUris, minimumAcr: 'personal' });
    await admin.call('createClient', { id: 'machine', grants: ['client-credentials'] });
    expect((await site.cli(['doctor'])).stdout.match(/\S+(?= is not told of a sign-out)/g)).toEqual(['"untold"']);
  });

  it('stops taking it, and signs its people out, once the pool asks for more', async () => {
    const [app, shared] = [await App.register(site), await kiosk(site, WITH_PASSWORD)];
    const tokens = await app.enter(() => byPassword(shared));
    const early = await shared.challenge({ username: ada.username });
    await admin.call('updatePool', { id: await poolOf(shared), supplements: ['sliders'] });
    expect([await errorOf(app.refresh(tokens)), await outcomeOf(byPassword(shared))]).toEqual([
      'invalid_grant',
      'forbidden',
    ]);
    expect((await problemOf(shared.attempt(early, ada.hand.next()))).facts.missing).toBe('supplements');
  });

  it('offers what both the site and the pool have chosen, and begins with the first', async () => {
    const shared = await kiosk(site, { everyone: true, methods: ['drawn-pin', 'signature', 'password'] });
    const { username } = ada;
    expect(await shared.challenge({ username })).toMatchObject({ steps: [{ method: 'drawn-pin' }] });
    expect(await outcomeOf(shared.challenge({ username, method: 'hand-geometry' }))).toBe('forbidden');

    const [before, early] = [await admin.call('getPolicy'), await ada.device.challenge()];
    await admin.call('setPolicy', { methods: ['password'] });
    expect(await shared.challenge({ username })).toMatchObject({ methods: ['password'], steps: [] });
    expect(await outcomeOf(ada.device.attempt(early, ada.hand.next()))).toBe('forbidden');
    expect(await outcomeOf(byPassword(ada.device))).toBe('ok');
    expect(await outcomeOf(admin.call('setPolicy', { methods: ['own-device'] }))).toBe('bad-request');
    await admin.call('setPolicy', before);
  });
});

describe("a pool's token", () => {
  it('takes its devices with it when it is revoked, and leaves them when it is replaced', async () => {
    const { id } = await admin.call('createPool', { name: 'Ward', everyone: true });
    const register = async () =>
      Device.joinPool(site.url, (await admin.call('issuePoolToken', { id })).poolToken, 'Kiosk');
    const keys = await generateDeviceKey();
    const added = await admin.call('addSharedDevice', { id, device: await describeDevice('By hand', keys) });
    const devices = [new Device(site.url, { id: added.id, key: keys.privateKey }), await register(), await register()];
    const known = () => Promise.all(devices.map((device) => outcomeOf(device.challenge())));
    const app = await App.register(site);
    const tokens = await app.enter(() => devices[2].signIn({ username: ada.username }, ada.hand.next()));

    expect(await known()).toEqual(['ok', 'ok', 'ok']);
    await admin.call('revokePoolToken', { id });
    expect(await known()).toEqual(['ok', 'ok', 'unknown-device']);
    expect(await errorOf(app.refresh(tokens))).toBe('invalid_grant');
    expect(await admin.call('revokePoolToken', { id, devices: 'any-token' })).toEqual({ revokedDevices: 1 });
    expect(await known()).toEqual(['ok', 'unknown-device', 'unknown-device']);
  });
});

describe("an app's groups", () => {
  it('keep their members through a rename, and do not pass to whoever takes the old name', async () => {
    const [group, outsider] = [await admin.call('createGroup', { name: 'Payroll' }), await join(site)];
    await admin.call('addMember', { id: group.id, personId: ada.id });
    const app = await App.register(site, { groups: ['Payroll'] });
    await admin.call('renameGroup', { id: group.id, name: 'Finance' });
    await admin.call('addMember', {
      id: (await admin.call('createGroup', { name: 'Payroll' })).id,
      personId: outsider.id,
    });
    expect([await errorOf(app.enter(ada.signIn)), await errorOf(app.enter(outsider.signIn))]).toEqual([
      'ok',
      'access_denied',
    ]);
    expect((await admin.call('getClient', { id: app.id })).groups).toEqual(['Finance']);
  });

  it('may be named before a directory has made them', async () => {
    const [app, scim] = [await App.register(site, { groups: ['Nurses'] }), await Scim.connect(site)];
    expect(await errorOf(app.enter(ada.signIn))).toBe('access_denied');
    const { id } = await scim.create('/Groups', { displayName: 'nurses', members: [{ value: ada.id }] });
    await scim.send('PUT', `/Groups/${id}`, { displayName: 'Nursing staff' });
    expect(await errorOf(app.enter(ada.signIn))).toBe('ok');
  });
});

describe('a stranger', () => {
  it("learns nothing of a device's owner from its challenge", async () => {
    const [short, long] = [await join(site, { username: 'al' }), await join(site, { username: 'a-much-longer-name' })];
    const [first, second] = [await short.device.challenge(), await long.device.challenge()];
    expect(Buffer.from(second.nonce.split('.')[0], 'base64url').toString()).not.toContain(long.username);
    expect(first.nonce).toHaveLength(second.nonce.length);
  });

  it('is slowed for passwords that come with an unusable capture, without slowing their owner', async () => {
    const device = await describeDevice('Stranger', await generateDeviceKey());
    const gesture = { capture: { kind: 'air', t: [0], x: [1], y: [1], z: [1] } };
    const guess = () =>
      outcomeOf(
        new Api(site.url).call('bindWithPasswordAndGesture', {
          username: ada.username,
          password: 'wrong',
          gesture,
          device,
        }),
      );
    let guesses = 0;
    while (guesses < 600 && (await guess()) === 'bad-capture') guesses++;
    expect(guesses).toBeLessThan(600);
    expect((await admin.call('getPerson', { id: ada.id })).failures.map(({ way }) => way)).not.toContain('new-device');
    await site.advanceClock(DAY);
  });
});

describe('an API token', () => {
  const create = (api, terms) => api.call('createApiToken', { name: 'Script', scopes: ['admins', 'people'], ...terms });
  const daysLeft = ({ expiresAt }) => expiresAt && Math.round((Date.parse(expiresAt) - site.now()) / DAY);

  it('expires unless it is asked not to, and never outlasts the token that made it', async () => {
    const parent = await create(admin, { days: 1 });
    const tokens = [
      await create(admin),
      await create(admin, { neverExpires: true }),
      await create(admin.as(parent.secret), { neverExpires: true }),
    ];
    expect(tokens.map(daysLeft)).toEqual([365, null, 1]);
  });

  it('ends with the token that made it, while what it made otherwise stays', async () => {
    const parent = await create(admin);
    const child = await create(admin.as(parent.secret));
    const grandchild = await create(admin.as(child.secret));
    const person = await admin.as(child.secret).call('createPerson', { username: 'made-by-token' });
    await admin.call('revokeApiToken', { id: parent.id });
    for (const { secret } of [child, grandchild])
      expect(await outcomeOf(admin.as(secret).call('listPeople'))).toBe('unauthenticated');
    expect(await outcomeOf(admin.call('getPerson', { id: person.id }))).toBe('ok');
  });

  it('is flagged a month before it expires', async () => {
    const { id } = await create(admin, { name: 'Yearly' });
    const isFlagged = async () =>
      (await admin.call('listApiTokens')).items.find((token) => token.id === id).expiresSoon;
    expect(await isFlagged()).toBe(false);
    await site.advanceClock(340 * DAY);
    expect(await isFlagged()).toBe(true);
  });
});

it('lets a device expire after half a year with no sign-in', async () => {
  const hand = Hand.writing(501);
  const [used, unused, shared] = [await join(site, { hand }), await join(site), await kiosk(site)];
  await site.advanceClock(170 * DAY);
  await used.signIn();
  await site.advanceClock(11 * DAY);
  expect(await Promise.all([used.signIn(), unused.signIn(), shared.challenge()].map(outcomeOf))).toEqual([
    'ok',
    'unknown-device',
    'unknown-device',
  ]);
});
