import { Device, generateDeviceKey } from '@paraph/client';
import { GRANT_TYPES } from '@paraph/contracts';
import { calculateJwkThumbprint, createRemoteJWKSet, decodeJwt, exportJWK, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { join, outcomeOf, problemOf, useSite } from '../site';
import { App, errorOf } from '../sso/app';
import { UserAgent } from '../sso/user-agent';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const [ORDERS, STOCK] = ['https://orders.example.com', 'urn:example:stock'];
const PASSWORD = 'four quite unrelated words';
const ACCESS = { orders: ['orders.read'], stock: ['*'] };

let site, app, server, ada, deviceId;
beforeAll(async () => {
  site = running.site;
  await site.admin.call('createApi', { id: 'orders', resource: ORDERS, scopes: ['orders.read', 'orders.write'] });
  await site.admin.call('createApi', { id: 'stock', resource: STOCK, scopes: ['stock.read'] });
  const grants = ['code', 'refresh', 'device', 'client-credentials'];
  app = await App.register(site, { grants, apis: ACCESS, attributes: { staff_no: 'employeeNumber' } });
  server = await App.register(site, { grants: [] });
  ada = await join(site, { password: PASSWORD, attributes: { employeeNumber: '0042', department: 'Ward 7' } });
  ({ deviceId } = await byPassword());
});

const byPassword = () => ada.device.signInWithPassword({}, PASSWORD);
const enter = (params, client = app) => client.enter(byPassword, undefined, params);
const introspect = (token) => oidc.tokenIntrospection(server.config, token);

/** As an API would check it (RFC 9068, 4). */
async function verified({ access_token }, audience) {
  const keys = createRemoteJWKSet(new URL(`${site.url}/oidc/jwks`));
  const expected = { issuer: site.url, audience, typ: 'at+jwt', currentDate: site.now() };
  return (await jwtVerify(access_token, keys, { ...expected, requiredClaims: ['sub', 'jti', 'iat', 'exp'] })).payload;
}

describe('an access token for an API', () => {
  it('is a JWT that says who, how and where, and introspection says the same', async () => {
    const tokens = await enter({ resource: ORDERS, scope: 'openid profile orders.read' });
    const claims = await verified(tokens, ORDERS);
    const { sid, auth_time, amr } = tokens.claims;
    expect(claims).toEqual({
      ...{ iss: site.url, sub: ada.id, aud: ORDERS, client_id: app.id, scope: 'orders.read', staff_no: '0042' },
      ...{ sid, auth_time, amr, acr: 'personal', device_id: deviceId },
      ...{ jti: expect.any(String), iat: expect.any(Number), exp: claims.iat + 300 },
    });
    expect(await introspect(tokens.access_token)).toEqual({ ...claims, active: true, token_type: 'Bearer' });
    expect(await app.userInfo(tokens)).toEqual({
      sub: ada.id,
      preferred_username: ada.username,
      groups: [],
      staff_no: '0042',
    });
  });

  it('is found only whole, and ends when it is revoked or its session ends', async () => {
    const tokens = await enter({ scope: 'openid orders.read' });
    const [header, payload, signature] = tokens.access_token.split('.');
    const widened = Buffer.from(JSON.stringify({ ...decodeJwt(tokens.access_token), scope: 'orders.write' }));
    const { jti } = decodeJwt(tokens.access_token);
    const others = [
      jti,
      `jwt:${jti}`,
      `${header}.${payload}.`,
      `${header}.${widened.toString('base64url')}.${signature}`,
    ];
    for (const access_token of [...others, tokens.id_token]) {
      expect(await introspect(access_token)).toEqual({ active: false });
      expect(await errorOf(app.userInfo({ access_token }))).toBe('invalid_token');
    }
    await oidc.tokenRevocation(app.config, tokens.access_token);
    expect(await introspect(tokens.access_token)).toEqual({ active: false });

    const next = await enter({ scope: 'openid orders.read' });
    await next.agent.open(`/oidc/logout?id_token_hint=${next.id_token}`);
    expect(await introspect(next.access_token)).toEqual({ active: false });
  });

  it('is asked for by its scopes, by `audience`, or by `resource` alone', async () => {
    for (const params of [{ scope: 'openid roles orders.read' }, { audience: ORDERS }, { resource: ORDERS }])
      expect((await verified(await enter(params), ORDERS)).scope).toBe('orders.read');
    expect((await enter({ audience: 'kubernetes' })).access_token).not.toContain('.');
  });

  it.each([
    [{ resource: 'https://unknown.example.com' }, 'invalid_target'],
    [{ resource: ORDERS, scope: 'openid orders.write' }, 'invalid_scope'],
    [{ scope: 'openid orders.write' }, 'invalid_scope'],
  ])('is refused for %j before anyone signs in', async (params, error) => {
    const { url } = await new UserAgent(site).open((await app.request(params)).url);
    expect(url.searchParams.get('error')).toBe(error);
  });

  it('is for one API at a time, and a refresh gives one for another that was granted', async () => {
    const scope = 'openid orders.read stock.read';
    const [{ url, redeem }, agent] = [await app.request({ scope }, { pushed: true }), new UserAgent(site)];
    let tokens = await redeem(await agent.finish(await agent.open(url), 'sign-in', await byPassword()));
    const refresh = async (params) => (tokens = await oidc.refreshTokenGrant(app.config, tokens.refresh_token, params));
    expect((await verified(tokens, ORDERS)).scope).toBe('orders.read');
    expect(await verified(await refresh({ resource: STOCK }), STOCK)).toMatchObject({
      scope: 'stock.read',
      acr: 'personal',
    });
    expect((await verified(await refresh({ scope: 'stock.read' }), STOCK)).scope).toBe('stock.read');
    expect((await verified(await refresh({ scope }), ORDERS)).scope).toBe('orders.read');
    expect((await refresh({ scope: 'openid' })).access_token).not.toContain('.');
    expect(await errorOf(refresh({ scope: 'orders.write' }))).toBe('invalid_scope');

    tokens = await enter({ resource: ORDERS });
    expect(await errorOf(refresh({ resource: STOCK }))).toBe('invalid_target');
    expect((await verified(await refresh(), ORDERS)).sub).toBe(ada.id);
  });

  it('stops when the API is taken away from its client', async () => {
    const client = await App.register(site, { apis: ACCESS });
    const tokens = await enter({ resource: ORDERS }, client);
    await site.admin.call('updateClient', { id: client.id, apis: { stock: ['*'] } });
    expect(await introspect(tokens.access_token)).toEqual({ active: false });
    expect(await errorOf(client.refresh(tokens))).toBe('invalid_target');
  });

  it("names the client, if it is the client's own", async () => {
    const ask = (params) => oidc.clientCredentialsGrant(app.config, params);
    const tokens = await ask({ resource: STOCK });
    expect(await verified(tokens, STOCK)).toMatchObject({ sub: app.id, client_id: app.id, scope: 'stock.read' });
    expect(await introspect(tokens.access_token)).toMatchObject({ active: true, aud: STOCK });
    expect(await errorOf(app.userInfo(tokens))).toBe('invalid_token');
    expect((await verified(await ask({ scope: 'orders.read' }), ORDERS)).scope).toBe('orders.read');
    expect(await errorOf(ask({ scope: 'orders.write' }))).toBe('invalid_scope');
    expect(await errorOf(ask({ scope: 'orders.read stock.read' }))).toBe('invalid_target');
  });

  it("is refused to a client whose id is a person's, as which it would pass", async () => {
    async function statusFor(id) {
      const { secret } = await site.admin.call('createClient', { id, grants: ['client-credentials'], apis: ACCESS });
      const form = { grant_type: 'client_credentials', client_id: id, client_secret: secret, resource: STOCK };
      const response = await fetch(`${site.url}/oidc/token`, { method: 'POST', body: new URLSearchParams(form) });
      return (await response.json()).error ?? response.status;
    }
    expect([await statusFor(ada.id), await statusFor(crypto.randomUUID())]).toEqual(['unauthorized_client', 200]);
  });

  it('comes by the device grant', async () => {
    const started = await oidc.initiateDeviceAuthorization(app.config, {
      resource: ORDERS,
      scope: 'openid orders.read',
    });
    const agent = new UserAgent(site);
    const confirming = await agent.open(started.verification_uri_complete);
    const page = await agent.submit(confirming, { user_code: started.user_code, confirm: 'yes' });
    await agent.finish(page, 'sign-in', await byPassword());
    const tokens = await oidc.genericGrantRequest(app.config, GRANT_TYPES.device, { device_code: started.device_code });
    for (const each of [tokens, await app.refresh(tokens)])
      expect(await verified(each, ORDERS)).toMatchObject({
        scope: 'orders.read',
        acr: 'personal',
        device_id: deviceId,
      });
  });

  it('is bound to the key of a client that uses DPoP', async () => {
    const keys = await oidc.randomDPoPKeyPair();
    const DPoP = oidc.getDPoPHandle(app.config, keys);
    const tokens = await app.refresh(await enter({ resource: ORDERS }), { DPoP });
    expect((await verified(tokens, ORDERS)).cnf).toEqual({
      jkt: await calculateJwkThumbprint(await exportJWK(keys.publicKey)),
    });
    expect(await oidc.fetchUserInfo(app.config, tokens.access_token, ada.id, { DPoP })).toMatchObject({ sub: ada.id });
    expect(await errorOf(app.userInfo(tokens))).toBe('invalid_token');
  });

  it("comes by the gesture grant, and a kiosk's refresh says which proof it lacks", async () => {
    const headset = await App.register(site, {
      type: 'native',
      grants: ['gesture', 'refresh'],
      apis: ACCESS,
      attributes: { ward: 'department' },
    });
    const pool = await site.admin.call('createPool', { name: 'Headsets', everyone: true });
    const keys = await generateDeviceKey();
    const device = { name: 'Headset', publicKey: await exportJWK(keys.publicKey) };
    const { id } = await site.admin.call('addSharedDevice', { id: pool.id, device });
    const shared = new Device(site.url, { id, key: keys.privateKey });
    const { session } = await shared.signIn({ username: ada.username }, ada.hand.next());
    const trade = (params) => oidc.genericGrantRequest(headset.config, GRANT_TYPES.gesture, { session, ...params });

    expect(await errorOf(trade({ scope: 'orders.write' }))).toBe('invalid_scope');
    expect(await errorOf(trade({ resource: 'urn:unknown' }))).toBe('invalid_target');
    const tokens = await trade({ scope: 'openid orders.read stock.read' });
    const where = { acr: 'shared', device_id: id, pool_id: pool.id, ward: 'Ward 7' };
    expect(await verified(tokens, ORDERS)).toMatchObject({ ...where, scope: 'orders.read' });
    expect([tokens.claims().ward, tokens.session_state]).toEqual(['Ward 7', tokens.claims().sid]);

    const refresh = (key) =>
      oidc.refreshTokenGrant(
        headset.config,
        tokens.refresh_token,
        { resource: STOCK },
        key && { DPoP: oidc.getDPoPHandle(headset.config, key) },
      );
    const refusal = (text) => ({ error: 'invalid_grant', error_description: expect.stringContaining(text) });
    await expect(refresh()).rejects.toMatchObject(refusal('no DPoP proof'));
    await expect(refresh(await oidc.randomDPoPKeyPair())).rejects.toMatchObject(refusal('signed with another'));
    const claims = await verified(await refresh(keys), STOCK);
    expect([claims, claims.cnf]).toEqual([expect.objectContaining({ ...where, scope: 'stock.read' }), undefined]);
  });
});

it("lists the APIs' scopes in discovery, and names them and the chosen attributes when it asks for consent", async () => {
  expect(app.config.serverMetadata().scopes_supported).toEqual(expect.arrayContaining(['openid', 'stock.read']));
  const [{ agent }, { url }] = [await enter(), await app.request({ scope: 'openid orders.read', prompt: 'consent' })];
  expect((await agent.open(url)).view).toMatchObject({
    scopes: ['openid', 'orders.read'],
    attributes: ['employeeNumber'],
  });
});

it('tells the audience, acr and device of a plain token, and nothing of its person', async () => {
  const answer = await introspect((await enter()).access_token);
  expect(answer).toMatchObject({ active: true, aud: app.id, acr: 'personal', device_id: deviceId });
  expect(answer).not.toHaveProperty('staff_no');
});

it('tells a client of the groups and attributes that it has chosen, as they are now', async () => {
  const person = await join(site, { attributes: { employeeNumber: '7', department: 'Stores' } });
  for (const name of ['Staff', 'wiki-editors']) {
    const { id } = await site.admin.call('createGroup', { name });
    await site.admin.call('addMember', { id, personId: person.id });
  }
  const attributes = {
    roles: 'groups',
    preferred_username: 'employeeNumber',
    'https://example.com/unit': 'department',
  };
  const wiki = await App.register(site, { groups: ['Staff'], releasedGroups: ['wiki-*'], attributes });
  const tokens = await wiki.enter(person.signIn);
  const told = { groups: ['wiki-editors'], roles: ['wiki-editors'] };
  expect(tokens.claims).toMatchObject({ ...told, preferred_username: '7' });
  await site.admin.call('updatePerson', { id: person.id, attributes: { employeeNumber: null } });
  expect(await wiki.userInfo(tokens)).toEqual({ sub: person.id, ...told, 'https://example.com/unit': 'Stores' });

  for (const name of ['sub', 'acr', 'email']) {
    const call = site.admin.call('updateClient', { id: wiki.id, attributes: { [name]: 'department' } });
    expect((await problemOf(call)).message).toBe(`attributes: ${name} is a claim that Paraph sets itself`);
  }
});

it("bounds a person's attributes, and logs no change that changes nothing", async () => {
  const { id } = await site.admin.call('createPerson', { username: 'many', attributes: { constructor: 'x' } });
  const set = (attributes) => site.admin.call('updatePerson', { id, attributes });
  const fifty = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`a${i}`, 'x']));
  expect((await problemOf(set(fifty))).message).toBe('attributes: a person can have at most 50');
  expect((await problemOf(set({ 'cost centre': 'x' }))).message).toMatch('must be a letter, then');
  expect((await problemOf(set({ email: 'x' }))).message).toMatch('is a field of every person');
  expect((await set({ ...fifty, constructor: null })).attributes).toEqual(fifty);
  await set({ a1: 'x', gone: null });
  const { items } = await site.admin.call('listAudit', { personId: id });
  expect(items.map(({ event }) => event)).toEqual(['person.changed', 'person.created']);
});

describe('registering', () => {
  const paraph = (line) => site.cli(line.split(' '));

  it('works from the command line, and loses nothing that a client names', async () => {
    await paraph('api add pay --resource urn:example:pay --scope pay.read,pay.write');
    await paraph(
      'client add payroll --grant client-credentials --api pay=pay.read stock --attribute no=employeeNumber department --no-released-group',
    );
    expect(await site.admin.call('getClient', { id: 'payroll' })).toMatchObject({
      apis: { pay: ['pay.read'], stock: ['*'] },
      attributes: { no: 'employeeNumber', department: 'department' },
      releasedGroups: [],
    });
    expect((await paraph('api list')).stdout).toMatch(/pay +api +urn:example:pay +pay.read pay.write +payroll/);
    expect((await paraph('api remove pay')).stderr).toMatch('The client payroll may use the API pay');
    const { admin } = site;
    expect(await outcomeOf(admin.call('updateApi', { id: 'pay', scopes: ['pay.write'] }))).toBe('conflict');
    expect(await outcomeOf(admin.call('updateApi', { id: 'pay', resource: STOCK }))).toBe('conflict');
    expect(await outcomeOf(admin.call('updateApi', { id: 'pay', scopes: ['pay.read', 'email'] }))).toBe('bad-request');
    expect(await outcomeOf(admin.call('updateClient', { id: 'payroll', apis: { pay: ['pay.reed'] } }))).toBe(
      'bad-request',
    );
    await paraph('client set payroll --no-api');
    await admin.call('deleteApi', { id: 'pay' });
    const { items } = await admin.call('listAudit', { search: 'api.deleted' });
    expect(items[0].sentence).toMatch('The host deleted the API “pay”');
  });

  it('works from the clients file, where an http address that is registered already needs no setting', async () => {
    async function restart(file) {
      await site.replicas.find(({ service }) => service === 'gateway')?.child.stop();
      site.options.env = { PARAPH_CLIENTS: JSON.stringify(file) };
      await site.launch('gateway', site.port);
    }
    const api = { id: 'lab', resource: 'urn:example:lab', scopes: ['lab.read'] };
    const client = { id: 'bench', type: 'spa', redirectUris: ['http://bench.example/back'], apis: { lab: ['*'] } };
    await restart({ apis: [api], clients: [{ ...client, allowHttp: true }] });
    expect(await site.admin.call('getApi', { id: 'lab' })).toMatchObject({ ...api, source: 'file' });
    expect(await outcomeOf(site.admin.call('updateApi', { id: 'lab', name: 'Lab' }))).toBe('conflict');

    await expect(restart([client])).rejects.toThrow('the client bench names the API lab, which is not registered');
    await restart([{ ...client, apis: {} }]);
    expect(await outcomeOf(site.admin.call('getApi', { id: 'lab' }))).toBe('not-found');
  });
});
