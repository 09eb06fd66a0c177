import { readFileSync } from 'node:fs';
import { Api } from '@paraph/client';
import { createRemoteJWKSet, decodeJwt, jwtVerify } from 'jose';
import { Hand, outcomeOf, useSite } from '../site';
import { tokenOf } from '../site/roles';
import { UserAgent } from '../sso/user-agent';
import * as former from '../stored-site/client-0.1.0/client.js';
import { deviceOf, requestTokens } from '../stored-site/tokens';

const folder = 'test/stored-site/in-use-0.1.0';
const held = JSON.parse(readFileSync(`${folder}/held.json`, 'utf8'));
const { person, app, browser } = held;
const DAY = 24 * 3600_000;

const running = useSite({
  env: { PARAPH_SITE_KEY: held.siteKey },
  async prepare(site) {
    expect(await site.cli(['restore', `${folder}/site`])).toMatchObject({ status: 0 });
    await site.advanceClock(Date.parse(held.madeAt) + 60_000 - Date.now());
  },
});

const refresh = (refresh_token) =>
  requestTokens(running.site, {
    client_id: app.id,
    client_secret: app.secret,
    grant_type: 'refresh_token',
    refresh_token,
  });

describe("0.1.0's client, used as that release's docs/api.md shows,", () => {
  const [hand, idHand, stranger] = [1, 2, 3].map((seed) => Hand.writing(700 + seed));
  const username = 'old-client';
  let url, admin, joined, kiosk;

  async function whoSignedIn(token) {
    const keys = createRemoteJWKSet(new URL('/v1/keys', url));
    const expected = { issuer: url, audience: 'urn:paraph:sign-in', currentDate: running.site.now() };
    return (await jwtVerify(token, keys, expected)).payload;
  }

  beforeAll(async () => {
    ({ url } = running.site);
    const scopes = ['people', 'devices', 'clients'];
    admin = new former.Api(url).as((await running.site.admin.call('createApiToken', { name: 'Old', scopes })).secret);
  });

  it('invites a person, who enrols, signs in on their own device and adds samples', async () => {
    const { id } = await admin.call('createPerson', { username });
    const { link } = await admin.call('invitePerson', { id });
    const keys = await former.generateDeviceKey();
    joined = await new former.Api(url).call('acceptInvitation', {
      code: new URL(link).hash.slice(1),
      device: await former.describeDevice('Phone', keys),
      consent: true,
      gestures: [{ captures: hand.samples() }, { purpose: 'id', captures: idHand.samples() }],
    });
    const device = new former.Device(url, { id: joined.signedIn.deviceId, key: keys.privateKey });
    const signedIn = await device.signIn({}, hand.next());
    expect(signedIn).toMatchObject({ person: { id, username }, acr: 'personal', amr: ['signature', 'swk', 'mfa'] });

    const own = new former.Api(url).as(signedIn.session);
    await own.call('enrol', { consent: true, gestures: [{ addTo: joined.gestures[0].id, captures: hand.samples(2) }] });
    expect((await own.call('getAccount')).gestures).toHaveLength(2);
  });

  it('registers a kiosk, and signs in there with a token that a back end can check', async () => {
    const pool = await admin.call('createPool', { name: 'Lobby', everyone: true });
    const { poolToken } = await admin.call('issuePoolToken', { id: pool.id });
    kiosk = new former.Device(url, (await former.Device.joinPool(url, poolToken, 'Lobby kiosk')).identity);
    const challenge = await kiosk.challenge({ username });
    expect(challenge.steps).toMatchObject([{ method: 'signature', purpose: 'passcode' }]);
    const { token, addSamples } = await kiosk.attempt(challenge, hand.next());
    expect(addSamples).toBe(false);
    expect(await whoSignedIn(token)).toMatchObject({
      ...{ sub: joined.signedIn.person.id, preferred_username: username, acr: 'shared', amr: ['signature'] },
      ...{ strictness: 'standard', device_id: kiosk.identity.id, pool_id: pool.id },
      ...{ auth_time: expect.any(Number), jti: expect.any(String) },
    });
  });

  it("signs in with no username, trades the session for an app's tokens, and signs out", async () => {
    await admin.call('createClient', { id: 'headset', type: 'native', grants: ['gesture', 'refresh'] });
    const { session } = await kiosk.signIn({}, idHand.next(), hand.next());
    const grant = { client_id: 'headset', grant_type: 'urn:paraph:grant-type:sign-in', scope: 'openid profile' };
    const tokens = await requestTokens(running.site, { ...grant, session });
    expect(decodeJwt(tokens.id_token).preferred_username).toBe(username);

    const headers = { authorization: `Bearer ${tokens.access_token}` };
    const userInfo = async () => (await fetch(`${url}/oidc/userinfo`, { headers })).status;
    expect(await userInfo()).toBe(200);
    await kiosk.signOut();
    expect(await userInfo()).toBe(401);
  });

  it('reads a list in pages', async () => {
    const first = await admin.call('listPeople', { limit: 1 });
    const rest = await admin.call('listPeople', { after: first.next });
    expect([...first.items, ...rest.items].map((each) => each.username).sort()).toEqual(
      [username, person.username].sort(),
    );
  });

  it('throws problems with the same codes', async () => {
    const problems = await Promise.all(
      [
        kiosk.signIn({ username }, stranger.next()),
        kiosk.attempt({ nonce: 'made-up' }, hand.next()),
        former.Device.joinPool(url, 'made-up', 'Kiosk'),
        admin.call('createPerson', { username }),
        admin.call('listAudit'),
        new former.Api(url).call('getAccount'),
      ].map((call) => call.catch((error) => error instanceof former.Problem && error.code)),
    );
    expect(problems).toEqual(['no-match', 'bad-challenge', 'bad-code', 'conflict', 'forbidden', 'unauthenticated']);
  });
});

describe('a site that was in use when it was upgraded from 0.1.0', () => {
  it("keeps its people signed in: on Paraph's pages, by cookie and in their apps, as one session", async () => {
    const { site } = running;
    await site.admin.call('renameGroup', { id: held.groupId, name: 'Renamed' });
    const [own, agent] = [new Api(site.url).as(person.session), new UserAgent(site)];
    for (const [key, cookie] of browser.cookies) agent.cookies.set(key, cookie);
    const request = {
      client_id: app.id,
      redirect_uri: app.redirectUri,
      response_type: 'code',
      scope: 'openid',
      prompt: 'none',
    };
    const pkce = { code_challenge: 'x'.repeat(43), code_challenge_method: 'S256' };
    const silently = async () =>
      (await agent.open(`/oidc/authorize?${new URLSearchParams({ ...request, ...pkce })}`)).url.searchParams;

    expect((await own.call('getAccount')).person.id).toBe(person.id);
    expect((await silently()).has('code')).toBe(true);
    const tokens = await refresh(browser.refreshToken);
    expect(decodeJwt(tokens.id_token)).toMatchObject({ sid: browser.sid, amr: ['pwd', 'swk', 'mfa'] });
    expect(decodeJwt((await refresh(held.kioskRefreshToken)).id_token).acr).toBe('shared');

    await own.call('signOut');
    expect((await silently()).get('error')).toBe('login_required');
    await expect(refresh(tokens.refresh_token)).rejects.toThrow('invalid_grant');
  });

  it('keeps passwords in standard pools only, and has `doctor` name those', async () => {
    const byPassword = async ({ device }) =>
      outcomeOf(
        (await deviceOf(running.site, device)).signInWithPassword({ username: person.username }, person.password),
      );
    expect([await byPassword(held.standard), await byPassword(held.strict)]).toEqual(['ok', 'forbidden']);
    const { stdout } = await running.site.cli(['doctor']);
    expect([stdout.includes('"Standard" lets'), stdout.includes('"Strict" lets')]).toEqual([true, false]);
  });

  it('lets no help desk enrol its people again alone', async () => {
    const { api } = await tokenOf(running.site.admin, { role: 'help-desk', groupIds: [held.groupId] });
    expect(await api.call('getPerson', { id: person.id })).toMatchObject({ needsSecond: true });
  });

  it('revokes nothing, starts the idle clocks, and knows what came from which token', async () => {
    const { site } = running;
    const { admin } = site;
    const child = admin.as(held.apiTokens.child);
    await site.advanceClock(100 * DAY);
    expect(await outcomeOf(child.call('listPeople'))).toBe('ok');
    await admin.call('revokeApiToken', { id: held.apiTokens.parentId });
    expect(await outcomeOf(child.call('listPeople'))).toBe('unauthenticated');

    await admin.call('revokePoolToken', { id: held.standard.id });
    expect((await admin.call('listDevices', { poolId: held.standard.id })).items).toMatchObject([
      { id: held.standard.addedDeviceId },
    ]);
    const unused = await deviceOf(site, held.strict.device);
    expect(await outcomeOf(unused.challenge())).toBe('ok');
    await site.advanceClock(81 * DAY);
    expect(await outcomeOf(unused.challenge())).toBe('unknown-device');
  });
});
