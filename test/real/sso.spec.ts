import { Device, generateDeviceKey } from '@paraph/client';
import { GRANT_TYPES } from '@paraph/contracts';
import { syntheticDigitWriter, syntheticSliderUser } from '@paraph/methods/synthetic';
import { decodeProtectedHeader } from 'jose';
import * as oidc from 'openid-client';
import postgres from 'postgres';
import { eventually, Hand, join, kiosk, outcomeOf, useSite } from '../site';
import { App, errorOf } from '../sso/app';
import { balanced, UserAgent } from '../sso/user-agent';

// Each request of every flow here goes to the other gateway than the one before.
const running = useSite({ replicas: { gateway: 2, identifier: 0, trainer: 0 } });
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const PASSWORD = 'four quite unrelated words';

let site, app, ada;
beforeAll(async () => {
  site = running.site;
  app = await App.register(site);
  ada = await join(site, { name: 'Ada L', email: 'ada@example.com', emailVerified: true, password: PASSWORD });
});

const at = (device, person) => () => device.signIn({ username: person.username }, person.hand.next());
const byPassword = () => ada.device.signInWithPassword({}, PASSWORD);
const told = (who, ...sids) => eventually(async () => expect(who.loggedOut()).toEqual(expect.arrayContaining(sids)));

/** An authorisation code that has not been redeemed. */
async function codeFor(params = {}) {
  const [{ url, redeem }, agent] = [await app.request(params), new UserAgent(site)];
  const page = await agent.open(url);
  const back = await agent.finish(page, 'sign-in', await byPassword());
  return { back, redeem };
}

describe('the code flow', () => {
  it('gives tokens that say who signed in, and how', async () => {
    const group = await site.admin.call('createGroup', { name: 'Engineers' });
    await site.admin.call('addMember', { id: group.id, personId: ada.id });
    const tokens = await app.enter(ada.signIn);
    const profile = { sub: ada.id, preferred_username: ada.username, name: 'Ada L', groups: ['Engineers'] };
    const person = { ...profile, email: 'ada@example.com', email_verified: true };
    expect(tokens.claims).toMatchObject({ ...person, acr: 'personal', amr: ['signature', 'swk', 'mfa'] });
    expect(Math.abs(tokens.claims.auth_time - site.now() / 1000)).toBeLessThan(60);
    expect(await app.userInfo(tokens)).toEqual(person);
    const introspected = await oidc.tokenIntrospection(app.config, tokens.access_token);
    expect(introspected).toMatchObject({ active: true, sub: ada.id, sid: tokens.claims.sid });
    expect((await app.enter(byPassword)).claims.amr).toEqual(['pwd', 'swk', 'mfa']);
  });

  it('opens a second app by cookie, unless it asks for a new sign-in or for consent', async () => {
    const [other, { agent, claims }] = [await App.register(site), await app.enter(byPassword)];
    const second = await other.enter(undefined, agent, { prompt: 'none' });
    expect(second.claims).toMatchObject({ sub: ada.id, sid: claims.sid, auth_time: claims.auth_time });
    expect(await errorOf(other.enter(undefined, undefined, { prompt: 'none' }))).toBe('login_required');

    await site.advanceClock(MINUTE);
    for (const params of [{ prompt: 'login' }, { prompt: 'select_account' }, { max_age: '30' }]) {
      const { view } = await agent.open((await other.request({ ...params, login_hint: '</script>' })).url);
      expect(view).toMatchObject({ page: 'sign-in', loginHint: '</script>' });
    }
    await other.enter(byPassword, agent, { prompt: 'select_account' });
    const { url, redeem } = await other.request({ prompt: 'consent', max_age: '600' });
    const page = await agent.open(url);
    expect(page.view).toMatchObject({ page: 'consent', username: ada.username });
    expect((await redeem(await agent.finish(page, 'consent'))).claims().sub).toBe(ada.id);
  });

  it('asks again, and for nobody else, if id_token_hint names another person than the cookie', async () => {
    const [{ id_token }, bob] = [await app.enter(byPassword), await join(site)];
    const { agent } = await app.enter(bob.signIn);
    let page = await agent.open((await app.request({ id_token_hint: id_token })).url);
    page = await agent.finish(page, 'consent');
    await expect(agent.answer(page, 'sign-in', await bob.signIn())).rejects.toThrow('for somebody else');
    expect((await agent.finish(page, 'sign-in', await byPassword())).url.searchParams.has('code')).toBe(true);
    expect((await app.enter(undefined, agent)).claims.sub).toBe(ada.id);
  });

  it('takes a pushed request, and a posted one', async () => {
    const [{ url, redeem }, agent] = [await app.request({}, { pushed: true }), new UserAgent(site)];
    const page = await agent.open('/oidc/authorize', Object.fromEntries(url.searchParams));
    expect((await redeem(await agent.finish(page, 'sign-in', await byPassword()))).claims().sub).toBe(ada.id);
    expect((await agent.open(url)).url.searchParams.get('error')).toBe('invalid_request_uri');
  });

  it('refuses a reused code, and revokes what it gave', async () => {
    const { back, redeem } = await codeFor();
    const tokens = await redeem(back);
    expect(await errorOf(redeem(back))).toBe('invalid_grant');
    expect([await errorOf(app.userInfo(tokens)), await errorOf(app.refresh(tokens))]).toEqual([
      'invalid_token',
      'invalid_grant',
    ]);
    const raced = await codeFor();
    const outcomes = await Promise.all([1, 2, 3, 4].map(() => errorOf(raced.redeem(raced.back))));
    expect(outcomes.filter((outcome) => outcome === 'ok').length).toBeLessThanOrEqual(1);
  });

  it('refuses a wrong redirect URI, at both ends', async () => {
    const { url } = await app.request({ redirect_uri: `${app.url}/elsewhere` });
    expect((await new UserAgent(site).open(url)).view).toMatchObject({ page: 'error', error: 'invalid_redirect_uri' });
    const { back, redeem } = await codeFor();
    expect(await errorOf(redeem({ url: new URL(`/elsewhere${back.url.search}`, app.url) }))).toBe('invalid_grant');
  });

  it('refuses a missing or wrong PKCE verifier, a request with no challenge, and a wrong secret', async () => {
    const { back, redeem } = await codeFor();
    expect(await errorOf(redeem(back, { pkceCodeVerifier: undefined }))).toBe('invalid_grant');
    expect(await errorOf(redeem(back, { pkceCodeVerifier: oidc.randomPKCECodeVerifier() }))).toBe('invalid_grant');
    const plain = { code_challenge: '', code_challenge_method: '' };
    expect(await errorOf(app.enter(undefined, undefined, plain))).toBe('invalid_request');
    const body = new URLSearchParams({ client_id: app.id, client_secret: 'guess', token: 'any' });
    expect((await balanced(site, `${site.url}/oidc/introspect`, { method: 'POST', body })).status).toBe(401);
  });

  it('is answered only by the browser that began it, and not by a form or in a frame', async () => {
    const agent = new UserAgent(site);
    const page = await agent.open((await app.request()).url);
    expect(page.response.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
    const stranger = new UserAgent(site);
    stranger.cookies.set('forged', { name: 'paraph_request', value: page.url.pathname.split('/')[2], path: '/' });
    expect(await outcomeOf(stranger.answer(page, 'sign-in', await byPassword()))).toBe('request-expired');
    expect((await agent.open(`${page.url}/cancel`, {})).view).toMatchObject({ error: 'bad-request' });
    expect((await agent.finish(page, 'cancel')).url.searchParams.get('error')).toBe('access_denied');
  });
});

describe('a refresh token', () => {
  it('works once, and revokes its family if it comes back', async () => {
    const [first, bystander] = [await app.enter(byPassword), await app.enter(byPassword)];
    const second = await app.refresh(first);
    expect(second.claims()).toMatchObject({ sid: first.claims.sid, auth_time: first.claims.auth_time });
    await site.advanceClock(MINUTE);
    expect(await errorOf(app.refresh(first))).toBe('invalid_grant');
    expect(await errorOf(app.refresh(second))).toBe('invalid_grant');
    expect((await site.admin.call('listAudit', { search: 'sso.refresh-token-reused' })).items).toHaveLength(1);

    const third = await app.refresh(await app.refresh(bystander));
    expect([await errorOf(app.refresh(bystander)), await errorOf(app.refresh(third))]).not.toContain('ok');
  });

  it('signs nobody out in a race', async () => {
    const tokens = await app.enter(byPassword);
    const raced = await Promise.allSettled([1, 2, 3, 4].map(() => app.refresh(tokens)));
    expect(await errorOf(app.refresh(tokens))).toBe('invalid_grant');
    const winners = raced.filter(({ status }) => status === 'fulfilled').map(({ value }) => value);
    expect(winners.length).toBeGreaterThan(0);
    for (const winner of winners) expect(await errorOf(app.refresh(winner))).toBe('ok');
  });

  it('can be revoked, by its own client only', async () => {
    const [tokens, other] = [await app.enter(byPassword), await App.register(site)];
    await oidc.tokenRevocation(other.config, tokens.refresh_token);
    expect(await errorOf(other.refresh(tokens))).toBe('invalid_grant');
    expect(await errorOf(app.userInfo(tokens))).toBe('ok');
    await oidc.tokenRevocation(app.config, tokens.refresh_token);
    expect([await errorOf(app.userInfo(tokens)), await errorOf(app.refresh(tokens))]).not.toContain('ok');
  });
});

describe("a client's policy", () => {
  it('keeps out other groups, from the moment that a person leaves', async () => {
    const group = await site.admin.call('createGroup', { name: 'Payroll' });
    const payroll = await App.register(site, { groups: ['payroll'] });
    const [{ url }, agent] = [await payroll.request(), new UserAgent(site)];
    const page = await agent.finish(await agent.open(url), 'sign-in', await byPassword());
    expect(page.view).toMatchObject({ app: payroll.id, outsider: { username: ada.username } });
    expect((await agent.finish(page, 'consent')).view.outsider.id).toBe(ada.id);
    await site.admin.call('addMember', { id: group.id, personId: ada.id });
    const tokens = await payroll.enter(byPassword);
    await site.admin.call('deleteGroup', { id: group.id });
    expect([await errorOf(payroll.refresh(tokens)), await errorOf(payroll.userInfo(tokens))]).not.toContain('ok');
    expect(await oidc.tokenIntrospection(app.config, tokens.access_token)).toEqual({ active: false });
    expect(await errorOf(payroll.enter(undefined, tokens.agent, { prompt: 'none' }))).toBe('access_denied');
  });

  it('steps a weaker session up, and refuses a step-up that is skipped', async () => {
    const [writer, text] = [syntheticDigitWriter(3), '407185'];
    const hand = new Hand({ sample: (n) => writer.draw(text, n + 3) });
    const { device } = await join(site, { gesture: { method: 'drawn-pin', text, captures: writer.samples(text) } });
    const signIn = (strictness) => device.signIn({ method: 'drawn-pin', strictness }, hand.next());
    const strictly = () => signIn('strict');
    const [vault, { agent }] = [await App.register(site, { strictness: 'strict' }), await app.enter(signIn)];
    expect(await errorOf(vault.enter(undefined, agent, { prompt: 'none' }))).toBe('login_required');

    const earlier = await strictly();
    const { url, redeem } = await vault.request();
    let page = await agent.open(url);
    expect(await outcomeOf(agent.answer(page, 'sign-in', earlier))).toBe('weak-sign-in');
    expect(await outcomeOf(agent.answer(page, 'sign-in', await signIn()))).toBe('weak-sign-in');
    page = await agent.open(page.url.href.replace('/sso/', '/oidc/authorize/'));
    page = await agent.finish(page, 'consent');
    expect(page.view).toMatchObject({ page: 'sign-in', demands: { strictness: 'strict' } });

    expect((await redeem(await agent.finish(page, 'sign-in', await strictly()))).claims().amr).toContain('drawn-pin');
    expect(await errorOf(vault.enter(undefined, agent, { prompt: 'none' }))).toBe('ok');
  });

  it('can ask for a personal device, and for supplements', async () => {
    const shared = await kiosk(site);
    const personal = await App.register(site, { minimumAcr: 'personal' });
    expect(await outcomeOf(personal.enter(at(shared, ada)))).toBe('weak-sign-in');
    expect(await outcomeOf(app.enter(at(shared, ada), undefined, { acr_values: 'personal' }))).toBe('weak-sign-in');
    const combined = await App.register(site, { supplements: ['sliders'] });
    await expect(combined.enter(ada.signIn)).rejects.toThrow('also needs sliders');

    const [person, slides] = [await join(site), new Hand(syntheticSliderUser(1))];
    await person.own.call('enrol', { consent: true, gestures: [{ method: 'sliders', captures: slides.samples(10) }] });
    const both = () => person.device.signIn({ supplements: ['sliders'] }, person.hand.next(), slides.next());
    expect((await combined.enter(both)).claims.amr).toEqual(['signature', 'sliders', 'swk', 'mfa']);
  });

  it('gives a client a token of its own, with no scope that it made up', async () => {
    const robot = await App.register(site, { grants: ['client-credentials'] });
    const { access_token } = await oidc.clientCredentialsGrant(robot.config, { scope: 'admin' });
    const seen = await oidc.tokenIntrospection(app.config, access_token);
    expect(seen).toMatchObject({ active: true, client_id: robot.id });
    expect([seen.scope, seen.sub]).toEqual([undefined, undefined]);
    expect(await errorOf(oidc.clientCredentialsGrant(app.config))).toBe('unauthorized_client');
  });
});

it("keeps a sign-out's ui_locales in the address of each of its pages", async () => {
  const [person, agent] = [await join(site), new UserAgent(site)];
  const asking = await agent.open('/oidc/logout?ui_locales=pl+de');
  const confirmed = await agent.submit(asking, { logout: 'yes' });
  const tokens = await app.enter(person.signIn);
  const unasked = await tokens.agent.open('/oidc/logout', { id_token_hint: tokens.id_token, ui_locales: 'fr' });
  expect([asking, confirmed, unasked].map(({ view, url }) => [view.page, url.searchParams.get('ui_locales')])).toEqual([
    ['sign-out', 'pl de'],
    ['signed-out', 'pl de'],
    ['signed-out', 'fr'],
  ]);
});

describe('a session ends, for every app and with a back-channel logout,', () => {
  const endings = {
    'when an app signs out with its ID token': async (_, { agent, id_token }) => {
      const params = { id_token_hint: id_token, post_logout_redirect_uri: `${app.url}/bye`, state: 'later' };
      expect((await agent.open(oidc.buildEndSessionUrl(app.config, params))).url.href).toBe(
        `${app.url}/bye?state=later`,
      );
    },
    'when the person confirms that they want to': async (_, tokens) => {
      const page = await tokens.agent.open('/oidc/logout');
      expect((await tokens.agent.submit(page, { logout: 'yes', xsrf: 'forged' })).view.page).toBe('error');
      expect(await errorOf(app.userInfo(tokens))).toBe('ok');
      expect((await tokens.agent.submit(page, { logout: 'yes' })).view.page).toBe('signed-out');
    },
    'when the device signs out': ({ device }) => device.signOut(),
    'when the device is revoked': ({ device }) => site.admin.call('revokeDevice', { id: device.identity.id }),
    'on deactivation': ({ id }) => site.admin.call('updatePerson', { id, active: false }),
    'on a reset': ({ id }) => site.admin.call('resetPerson', { id }),
    'on erasure': ({ id }) => site.admin.call('erasePerson', { id }),
  };
  it.each(Object.keys(endings))('%s', async (ending) => {
    const [person, other] = [await join(site), await App.register(site)];
    const tokens = await app.enter(person.signIn);
    const others = await other.enter(undefined, tokens.agent);
    await endings[ending](person, tokens);

    expect([await errorOf(app.refresh(tokens)), await errorOf(other.userInfo(others))]).not.toContain('ok');
    expect(await errorOf(app.enter(undefined, tokens.agent, { prompt: 'none' }))).toBe('login_required');
    await Promise.all([told(app, tokens.claims.sid), told(other, tokens.claims.sid)]);
    const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };
    expect(other.logouts).toEqual([expect.objectContaining({ sub: person.id, events })]);
  });
});

describe('on a shared device', () => {
  it("one person's session ends with the next person's sign-in, and neither leaves a cookie", async () => {
    const [shared, bob, other] = [await kiosk(site), await join(site), await App.register(site)];
    const first = await app.enter(at(shared, ada));
    const { agent } = first;
    expect(first.claims).toMatchObject({ sub: ada.id, acr: 'shared', amr: ['signature'] });
    expect(agent.hasSsoCookie).toBe(false);
    expect(await errorOf(other.enter(undefined, agent, { prompt: 'none' }))).toBe('login_required');
    await other.enter(at(shared, ada), agent);
    const refreshed = await app.refresh(first);

    const second = await app.enter(at(shared, bob), agent);
    expect(second.claims.sub).toBe(bob.id);
    expect([await errorOf(app.refresh(refreshed)), await errorOf(app.userInfo(refreshed))]).not.toContain('ok');
    await Promise.all([told(app, first.claims.sid), told(other, first.claims.sid)]);

    await agent.open(oidc.buildEndSessionUrl(app.config, { id_token_hint: first.id_token }));
    expect(await errorOf(app.userInfo(second))).toBe('ok');
    await agent.open(oidc.buildEndSessionUrl(app.config, { id_token_hint: second.id_token }));
    await told(app, second.claims.sid);
  });

  it('a session ends on idleness, and with its pool', async () => {
    const shared = await kiosk(site);
    let tokens = await app.enter(at(shared, ada));
    const { sid } = tokens.claims;
    for (let i = 0; i < 2; i++) {
      await site.advanceClock(10 * MINUTE);
      tokens = await app.refresh(tokens);
    }
    await site.advanceClock(16 * MINUTE);
    expect(await errorOf(app.refresh(tokens))).toBe('invalid_grant');
    await told(app, sid);

    const { claims } = await app.enter(at(shared, ada));
    const devices = (await site.admin.call('listDevices', { limit: 1000 })).items;
    await site.admin.call('deletePool', { id: devices.find(({ id }) => id === shared.identity.id).poolId });
    await told(app, claims.sid);
  });

  it("a native app trades its sign-in for tokens, which only that device's key refreshes", async () => {
    const headset = await App.register(site, { type: 'native', grants: ['gesture', 'refresh'] });
    const pool = await site.admin.call('createPool', { name: 'Headsets', everyone: true });
    const { poolToken } = await site.admin.call('issuePoolToken', { id: pool.id });
    const keys = await generateDeviceKey();
    const signedIn = await at(await Device.joinPool(site.url, poolToken, 'Headset', keys), ada)();
    const trade = (client, { session }) => oidc.genericGrantRequest(client.config, GRANT_TYPES.gesture, { session });
    const provenBy = (pair) => ({ DPoP: oidc.getDPoPHandle(headset.config, pair) });

    expect(await errorOf(trade(app, signedIn))).toBe('unauthorized_client');
    const tokens = await trade(headset, signedIn);
    expect(tokens.claims()).toMatchObject({ sub: ada.id, acr: 'shared', amr: ['signature'], email: 'ada@example.com' });
    expect(await errorOf(headset.refresh(tokens))).toBe('invalid_grant');
    expect(await errorOf(headset.refresh(tokens, provenBy(await generateDeviceKey())))).toBe('invalid_grant');
    const refreshed = await headset.refresh(tokens, provenBy(keys));
    expect((await headset.userInfo(refreshed)).sub).toBe(ada.id);
    expect(await errorOf(headset.refresh(refreshed))).toBe('invalid_grant');

    await site.advanceClock(3 * MINUTE);
    expect(await errorOf(trade(headset, signedIn))).toBe('invalid_grant');
    expect(await errorOf(headset.refresh(await trade(headset, await ada.signIn())))).toBe('ok');
    await site.admin.call('updatePool', { id: pool.id, everyone: false });
    expect(await errorOf(headset.refresh(refreshed, provenBy(keys)))).toBe('invalid_grant');
  });
});

describe('the device grant', () => {
  it('signs a device in from a browser, and slows polling and guessing', async () => {
    const tv = await App.register(site, { type: 'native', grants: ['device', 'refresh'] });
    const begun = await oidc.initiateDeviceAuthorization(tv.config, { scope: 'openid profile' });
    const poll = () => oidc.genericGrantRequest(tv.config, GRANT_TYPES.device, { device_code: begun.device_code });
    expect([await errorOf(poll()), await errorOf(poll())]).toEqual(['authorization_pending', 'slow_down']);

    const agent = new UserAgent(site);
    const confirmation = await agent.open(begun.verification_uri_complete);
    expect(confirmation.view).toMatchObject({ page: 'device-confirm', userCode: begun.user_code });
    const page = await agent.submit(confirmation, { user_code: begun.user_code, confirm: 'yes' });
    expect((await agent.finish(page, 'sign-in', await ada.signIn())).view.page).toBe('device-done');
    expect((await poll()).claims()).toMatchObject({ sub: ada.id, acr: 'personal', sid: expect.any(String) });
    expect(await errorOf(poll())).toBe('invalid_grant');

    let [form, guesses] = [await agent.open(begun.verification_uri), 0];
    while (form.view.page === 'device-code' && ++guesses < 40)
      form = await agent.submit(form, { user_code: 'BCDF-GHJK' });
    expect(form.view.error).toBe('too-many-attempts');
    expect(guesses).toBeGreaterThan(15);
  });
});

describe('an address with too many unanswered requests', () => {
  it('gets nothing more stored, while its people go on using apps and signing out', async () => {
    const sql = postgres(site.servers.postgres.url);
    const owe = (ms) =>
      sql`update rate_limit_buckets set empty_at = ${new Date(+site.now() + ms)} where key like 'pending-request:%'`;
    const owed = () => sql`select empty_at from rate_limit_buckets where key like 'pending-request:%'`.values();
    const stored = async () => (await sql`select from oidc_records where session_id is null`).count;
    const spa = await App.register(site, { type: 'spa' });
    const { agent, id_token } = await app.enter(byPassword);

    await owe(15 * MINUTE);
    const before = await owed();
    await app.enter(byPassword);
    expect(await owed()).toEqual(before);

    // Just over the brim. A bucket that holds far more than that is taken for the work of a fast clock, and emptied.
    await owe(17.6 * MINUTE);
    const rows = await stored();
    for (const url of [(await app.request()).url, '/activate', '/oidc/logout']) {
      const { response, view } = await new UserAgent(site).open(url);
      expect([response.status, view.error]).toEqual([429, 'too-many-attempts']);
      expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
    }
    expect(await errorOf(spa.request({}, { pushed: true }))).toBe('too-many-attempts');
    const tokens = await app.enter(undefined, agent);
    const { view } = await new UserAgent(site).open(oidc.buildEndSessionUrl(app.config, { id_token_hint: id_token }));
    expect([view.page, await errorOf(app.refresh(tokens))]).toEqual(['signed-out', 'invalid_grant']);
    expect(await stored()).toBeLessThanOrEqual(rows);
    expect(await errorOf(app.request({}, { pushed: true }))).toBe('ok');

    await site.advanceClock(20 * MINUTE);
    await sql.end();
  });
});

describe('signing keys', () => {
  it('are published two days before they sign, and rotate without signing anybody out', async () => {
    const kidOf = ({ id_token, token }) => decodeProtectedHeader(id_token ?? token).kid;
    const published = (path) =>
      Promise.all(
        site.gatewayUrls.map(async (url) => (await (await fetch(url + path)).json()).keys.map((key) => key.kid)),
      );
    const before = await app.enter(byPassword);
    const { items } = await site.admin.call('rotateSigningKeys');
    const [rsa, ec] = items.filter(({ state }) => state === 'next').map(({ id }) => id);

    await site.advanceClock(MINUTE);
    for (const kids of await published('/oidc/jwks')) expect(kids).toEqual([kidOf(before), rsa]);
    const meanwhile = await app.refresh(before);
    expect(kidOf(meanwhile)).toBe(kidOf(before));

    await site.advanceClock(2 * DAY);
    for (const kids of await published('/oidc/jwks')) expect(kids).toEqual([rsa, kidOf(before)]);
    expect([kidOf(await app.refresh(meanwhile)), kidOf(await byPassword())]).toEqual([rsa, ec]);
    await before.agent.open(oidc.buildEndSessionUrl(app.config, { id_token_hint: before.id_token }));
    await told(app, before.claims.sid);

    await site.advanceClock(31 * DAY);
    for (const kids of await published('/v1/keys')) expect(kids).toEqual([ec]);
    const replaced = await site.admin.call('rotateSigningKeys', { compromised: true });
    await site.advanceClock(MINUTE);
    for (const kids of await published('/oidc/jwks')) expect(kids).toEqual([replaced.items[0].id]);
    expect(replaced.items[0].id).not.toBe(rsa);
  });
});

describe('whatever befalls the servers,', () => {
  it('the database holds no token, cookie or client secret', async () => {
    const tokens = await app.enter(byPassword);
    const sql = postgres(site.servers.postgres.url);
    const rows =
      await sql`select r::text from oidc_records r union all select c::text from clients c union all select s::text from sign_ins s`.values();
    await sql.end();
    const dump = rows.join();
    expect(dump).toContain(tokens.claims.sid);
    for (const secret of [
      tokens.access_token,
      tokens.refresh_token,
      app.secret,
      tokens.agent.cookies.get('paraph_sso /').value,
    ]) {
      expect([dump.includes(secret), dump.includes(Buffer.from(secret).toString('hex'))]).toEqual([false, false]);
    }
  });

  it('a logout outlives the gateways that were killed while sending it', async () => {
    const slow = await App.register(site);
    const { claims } = await slow.enter(byPassword);
    slow.hanging = true;
    await ada.device.signOut();
    await eventually(async () => expect(slow.unanswered).toBeGreaterThan(0));
    await Promise.all(
      site.replicas.filter(({ service }) => service === 'gateway').map(({ child }) => child.stop('SIGKILL')),
    );
    slow.hanging = false;
    await site.launch('gateway', site.port);
    await site.advanceClock(MINUTE);
    await told(slow, claims.sid);
  });
});
