import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Api } from '@paraph/client';
import { Agent, fetch as fetchWith } from 'undici';
import { eventually, join, outcomeOf, useSite } from '../site';
import { App, errorOf } from '../sso/app';
import { UserAgent } from '../sso/user-agent';

const SECRET = 's'.repeat(32);
const clientsFile = (...ids) =>
  ids.map((id) => `- id: ${id}\n  secret: ${SECRET}\n  grants: [client-credentials]\n`).join('');

const running = useSite({
  env: {
    PARAPH_PUBLIC_URL: '',
    PARAPH_CLIENTS: clientsFile('kept', 'dropped'),
    PARAPH_LAN_ADDRESS: '127.0.0.1',
    PARAPH_LAN_PORT: '0',
  },
});

/** Unlike `fetch`, this can name any host, as a proxy does. */
const get = (path, headers) =>
  new Promise((resolve) => {
    request(`${running.site.url}${path}`, { headers }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    ).end();
  });

async function statusWith(client_id, client_secret) {
  const body = new URLSearchParams({ grant_type: 'client_credentials', client_id, client_secret });
  return (await fetch(`${running.site.url}/oidc/token`, { method: 'POST', body })).status;
}

describe('clients', () => {
  it('are managed from the command line, which shows a secret once', async () => {
    const paraph = async (line) => JSON.parse((await running.site.cli([...line.split(' '), '--json'])).stdout);
    const added = await paraph('client add robot --grant client-credentials --group Robots');
    expect(await statusWith('robot', added.secret)).toBe(200);
    const changed = await paraph('client set robot --name Robot');
    expect(changed).toMatchObject({ name: 'Robot', groups: ['Robots'], requirePkce: true });
    const { secret } = await paraph('client secret robot');
    expect([await statusWith('robot', added.secret), await statusWith('robot', secret)]).toEqual([401, 200]);
    expect(JSON.stringify(await running.site.admin.call('listClients'))).not.toMatch(/secret/i);
  });

  it('may name a group that does not exist yet, which the command line points out', async () => {
    await running.site.admin.call('createGroup', { name: 'Cleaners' });
    for (const verb of ['add', 'set']) {
      const line = `client ${verb} rota --redirect-uri https://rota.example.com/ --group cleaners Claeners`;
      const { status, stderr } = await running.site.cli(line.split(' '));
      expect([status, stderr.match(/no group named \w+/g)]).toEqual([0, ['no group named Claeners']]);
    }
  });

  it('are told which setting is wrong, and only the log repeats what they sent', async () => {
    const { site } = running;
    await site.admin.call('createClient', { id: 'menu', redirectUris: ['https://menu.example.com/back'] });
    const refusalOf = async (query) => (await new UserAgent(site).open(`/oidc/authorize?${query}`)).view.description;

    expect(await refusalOf('client_id=Canteen')).toMatch(/^No OpenID Connect app is registered with the client_id/);
    const description = await refusalOf('client_id=menu&redirect_uri=https://menu.example.com/back/');
    expect(description).toMatch(/redirect_uri .* is not registered/);
    expect(description).not.toContain('menu.example.com');
    await eventually(async () => {
      expect(site.output).toContain('"clientId":"Canteen"');
      expect(site.output).toContain(
        '"sent":"https://menu.example.com/back/","registered":["https://menu.example.com/back"]',
      );
    });

    const backEnd = new Api(site.url, { app: { id: 'menu', secret: 'wrong' } });
    await expect(backEnd.call('getApproval', { id: crypto.randomUUID() })).rejects.toThrow('client secret is wrong');
  });

  it.each([
    [{ redirectUris: [] }, 'redirectUris'],
    [{ redirectUris: ['https://*.example.com/'] }, 'wildcard'],
    [{ type: 'native', redirectUris: ['javascript:alert(1)'] }, 'redirectUris'],
    [{ type: 'spa', requirePkce: false }, 'requirePkce'],
    [{ type: 'spa', grants: ['client-credentials'] }, 'grants'],
    [{ supplements: ['signature'] }, 'not a supplement'],
    [{ minAcr: 'personal' }, 'minAcr'],
    [{ id: 'kept' }, 'Another client has that id'],
  ])('are refused with %j', async (settings, message) => {
    const client = { id: 'faulty', redirectUris: ['https://example.com/back'], ...settings };
    await expect(running.site.admin.call('createClient', client)).rejects.toThrow(message);
  });

  it('take their own scope, and more to enrol people', async () => {
    const { site } = running;
    const { secret } = await site.admin.call('createApiToken', { name: 'Clients', scopes: ['clients'] });
    const api = new Api(site.url).as(secret);
    const broker = { id: 'broker', redirectUris: ['https://example.com/back'], secondFactor: true };
    expect(await outcomeOf(api.call('createClient', { ...broker, selfEnrolment: true }))).toBe('forbidden');
    expect(await outcomeOf(api.call('createClient', broker))).toBe('ok');
    expect(await outcomeOf(api.call('rotateSigningKeys'))).toBe('forbidden');
  });

  it('lose their sessions when they ask for more, and when they are deleted', async () => {
    const { site } = running;
    const [app, person] = [await App.register(site), await join(site)];
    const { source, createdAt, ...settings } = await site.admin.call('getClient', { id: app.id });
    const tokens = await app.enter(person.signIn);
    await site.admin.call('replaceClient', { ...settings, name: 'Renamed' });
    expect(await errorOf(app.userInfo(tokens))).toBe('ok');
    const late = new UserAgent(site);
    const { location } = await late.answer(
      await late.open((await app.request()).url),
      'sign-in',
      await person.signIn(),
    );
    await site.admin.call('replaceClient', { ...settings, minimumAcr: 'personal' });
    expect((await late.open(location)).view).toMatchObject({ error: 'request-expired' });
    expect(await errorOf(app.refresh(tokens))).toBe('invalid_grant');
    await app.enter(undefined, tokens.agent);
    await site.admin.call('deleteClient', { id: app.id });
    await eventually(async () => expect(app.logouts).toHaveLength(2));
  });
});

describe("an admin's API tokens, and those made with them, end", () => {
  it.each([
    ['with the role', 'updatePerson', { admin: false }],
    ['on deactivation', 'updatePerson', { active: false }],
    ['on a reset', 'resetPerson', {}],
    ['on erasure', 'erasePerson', {}],
  ])('%s', async (_, route, changes) => {
    const { site } = running;
    const tokenBy = async (api) =>
      new Api(site.url).as((await api.call('createApiToken', { name: 'Script', scopes: ['admins'] })).secret);
    const { id, own } = await join(site, { admin: true });
    const first = await tokenBy(own);
    const tokens = [first, await tokenBy(first), await tokenBy(site.admin)];
    const outcomes = () => Promise.all(tokens.map((api) => outcomeOf(api.call('listApiTokens'))));
    await site.admin.call('updatePerson', { id, name: 'Renamed' });
    expect(await outcomes()).toEqual(['ok', 'ok', 'ok']);
    await site.admin.call(route, { id, ...changes });
    expect(await outcomes()).toEqual(['unauthenticated', 'unauthenticated', 'ok']);
  });
});

it("says that a device's code came too late, if its form's cookie has gone", async () => {
  const { view, response } = await new UserAgent(running.site).open('/activate', { user_code: 'BCDF-GHJK' });
  expect([response.status, view]).toEqual([400, { page: 'error', error: 'request-expired' }]);
});

describe('with no public URL', () => {
  it('says what to set when it is reached under another name, and believes no forwarded header', async () => {
    const discovery = '/.well-known/openid-configuration';
    const elsewhere = await get(discovery, { host: 'sso.example.com' });
    expect([elsewhere.status, elsewhere.body]).toEqual([421, expect.stringContaining('set PARAPH_PUBLIC_URL')]);
    const forged = await get(discovery, { 'x-forwarded-host': 'evil.example', 'x-forwarded-proto': 'https' });
    expect(JSON.parse(forged.body).token_endpoint).toBe(`${running.site.url}/oidc/token`);
  });

  it("says what to set when an app is opened at the network's address", async () => {
    const { site } = running;
    const [lanUrl] = /https:\/\/127\.0\.0\.1:\d+/.exec(site.output);
    const dispatcher = new Agent({ connect: { ca: await readFile(`${site.dataFolder}/lan.pem`) } });
    const response = await fetchWith(`${lanUrl}/oidc/authorize?client_id=paraph-demo`, { dispatcher });
    expect(await response.json()).toMatchObject({
      status: 421,
      detail: expect.stringContaining(`PARAPH_PUBLIC_URL=${lanUrl}`),
    });
    await dispatcher.close();
  });
});

describe('after a restart behind a proxy, with another clients file', () => {
  const PUBLIC = 'https://sso.example.com';
  beforeAll(async () => {
    const { site } = running;
    await site.stopAll();
    const settings = { PARAPH_PUBLIC_URL: PUBLIC, PARAPH_TRUSTED_PROXIES: '127.0.0.1' };
    site.options.env = { ...settings, PARAPH_CLIENTS: clientsFile('kept', 'added') };
    await site.startAll();
  });

  it('the clients follow the file, which the API cannot overrule', async () => {
    const statuses = await Promise.all(['kept', 'dropped', 'added'].map((id) => statusWith(id, SECRET)));
    expect(statuses).toEqual([200, 401, 200]);
    expect(await outcomeOf(running.site.admin.call('replaceClientSecret', { id: 'kept' }))).toBe('conflict');
    expect(await outcomeOf(running.site.admin.call('getClient', { id: 'robot' }))).toBe('ok');
  });

  it('every address is the public one, and cookies are secure', async () => {
    const { issuer, jwks_uri } = JSON.parse((await get('/.well-known/openid-configuration', { host: 'gateway' })).body);
    expect([issuer, jwks_uri]).toEqual([PUBLIC, `${PUBLIC}/oidc/jwks`]);
    const pkce = `code_challenge_method=S256&code_challenge=${'c'.repeat(43)}`;
    const authorize = `/oidc/authorize?client_id=paraph-demo&response_type=code&scope=openid&${pkce}`;
    const proxied = await get(authorize, { 'x-forwarded-host': 'sso.example.com' });
    expect(proxied.headers.location).toMatch(/^\/sso\//);
    for (const cookie of proxied.headers['set-cookie'])
      expect(cookie).toMatch(/^__Secure-.*samesite=lax; secure; httponly/);

    const misdirected = await get(authorize, { 'x-forwarded-host': 'login.example.com' });
    expect([misdirected.status, misdirected.body]).toEqual([421, expect.stringContaining('login.example.com')]);
  });
});

it('a faulty clients file stops the start, and names the fault', async () => {
  await running.site.stopAll();
  const { status, stderr } = await running.site.cli(['up', '--port', '0'], { PARAPH_CLIENTS: '- id: wiki' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('PARAPH_CLIENTS: client 1: redirectUris')]);
});
