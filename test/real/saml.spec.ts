import { spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import * as oidc from 'openid-client';
import { generate } from 'selfsigned';
import { eventually, join, kiosk, outcomeOf, problemOf, useSite } from '../site';
import { isInstalled } from '../sso/apache';
import { App, errorOf } from '../sso/app';
import { certificatesOf, SamlApp, statusOf, xmlOf } from '../sso/saml-app';
import { UserAgent } from '../sso/user-agent';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const FORMAT = 'urn:oasis:names:tc:SAML:2.0:nameid-format';
const EMAIL = 'urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress';

const XMLSEC = '/usr/bin/xmlsec1';
const hasXmlsec = isInstalled('checking an assertion with xmlsec1', 'xmlsec1', [XMLSEC]);

const running = useSite({ replicas: { gateway: 2, identifier: 0, trainer: 0 } });
let site, app, wiki, ada, grace, nurses, keys;

const classOf = (xml) => /<saml:AuthnContextClassRef>(.*?)</.exec(xml)[1];
const atKiosk =
  (device, { username, hand }) =>
  () =>
    device.signIn({ username }, hand.next());
const logoutOf = (sp, profile, config?) => sp.library(config).getLogoutUrlAsync(profile, 'back to /', {});
const responseAt = ({ url }) => inflateRawSync(Buffer.from(url.searchParams.get('SAMLResponse'), 'base64')).toString();

async function saved(name, content) {
  await writeFile(joinPath(site.dataFolder, name), content);
  return joinPath(site.dataFolder, name);
}

/** Posts a message that no library would send. */
const posting = (path, xml, agent = new UserAgent(site)) =>
  agent.open(path, { SAMLRequest: Buffer.from(xml).toString('base64') });
const messageOf = (name, sp, attributes = '', content = '') =>
  `<p:${name} xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="_1"
    Version="2.0" IssueInstant="${site.now().toISOString()}" ${attributes}><Issuer>${sp.entityId}</Issuer>${content}</p:${name}>`;

beforeAll(async () => {
  site = running.site;
  [app, wiki] = [await SamlApp.register(site), await App.register(site)];
  ada = await join(site, {
    username: 'ada',
    name: `Ada <b>&amp; "Ł" \u2028 ]]> 𝒜`,
    email: 'ada@example.com',
    attributes: { employeeNumber: '0042' },
  });
  grace = await join(site, { username: 'grace' });
  nurses = await site.admin.call('createGroup', { name: 'Nurses & <aides>' });
  await site.admin.call('addMember', { id: nurses.id, personId: ada.id });
  keys = await generate([{ name: 'commonName', value: 'A test app' }], { keySize: 2048, algorithm: 'sha256' });
});

describe('signing in', () => {
  it.each([
    ['redirect', {}],
    ['POST', { authnRequestBinding: 'HTTP-POST', skipRequestCompression: true }],
    ['a compressed POST', { authnRequestBinding: 'HTTP-POST' }],
  ])('takes a request by %s, and tells the truth to a library that asks for a password', async (_, config) => {
    const { profile, xml } = await app.enter(ada.signIn, undefined, config);
    expect(profile).toMatchObject({
      nameIDFormat: `${FORMAT}:persistent`,
      username: 'ada',
      email: 'ada@example.com',
      groups: 'Nurses & <aides>',
      acr: 'personal',
      amr: ['signature', 'swk', 'mfa'],
    });
    expect(classOf(xml)).toBe('urn:paraph:ac:gesture');
  });

  (hasXmlsec ? it : it.skip)(
    "has xmlsec1 verify the assertion and the response, with a person's odd name in them",
    async () => {
      const { xml } = await app.enter(ada.signIn);
      const certificate = await saved('idp.pem', await (await fetch(`${site.url}/saml/certificate`)).text());
      const verify = async (document, element) => {
        const options = ['--pubkey-cert-pem', certificate, '--enabled-key-data', 'rsa', '--id-attr:ID', element];
        const node = `//*[local-name()="${element}"]/*[local-name()="Signature"]`;
        return spawnSync(XMLSEC, ['verify', ...options, '--node-xpath', node, await saved('response.xml', document)])
          .status;
      };
      expect(xml).toContain('Ada &lt;b&gt;&amp;amp; "Ł" &#8232; ]]&gt; 𝒜');
      expect([await verify(xml, 'Assertion'), await verify(xml, 'Response')]).toEqual([0, 0]);
      expect(await verify(xml.replace('>ada<', '>eve<'), 'Assertion')).toBe(1);
    },
  );

  it('shares one cookie with OpenID Connect, and heeds ForceAuthn and IsPassive', async () => {
    const agent = new UserAgent(site);
    expect(statusOf((await app.ask(agent, { passive: true })).stop)).toBe('Responder NoPassive');
    const earlier = await ada.signIn();
    await wiki.enter(ada.signIn, agent);
    expect((await app.enter(undefined, agent, { passive: true })).profile.username).toBe('ada');
    expect(statusOf((await app.ask(agent, { passive: true, forceAuthn: true })).stop)).toBe('Responder NoPassive');

    const { stop: page, accept } = await app.ask(agent, { forceAuthn: true });
    expect(page.view).toMatchObject({ page: 'sign-in', app: app.id });
    expect(await outcomeOf(agent.answer(page, 'sign-in', earlier))).toBe('weak-sign-in');
    const { location } = await agent.answer(page, 'sign-in', await grace.signIn());
    expect((await accept(await agent.open(location))).username).toBe('grace');
    expect((await agent.open(location)).view).toMatchObject({ error: 'request-expired' });
    expect((await wiki.enter(undefined, agent)).claims.sub).toBe(grace.id);
  });

  it('returns the relay state as text, also when the person cancels', async () => {
    const agent = new UserAgent(site);
    const { stop: page } = await app.ask(agent, {}, '/a?b=1&c="><script>');
    const stop = await agent.finish(page, 'cancel');
    expect([statusOf(stop), stop.form.RelayState]).toEqual([
      'Responder AuthnFailed',
      '/a?b=1&amp;c=&quot;&gt;&lt;script&gt;',
    ]);
  });

  it('gives the name id and the attributes that were chosen', async () => {
    const { profile, agent } = await app.enter(ada.signIn);
    const other = await SamlApp.register(site, { attributes: { 'urn:oid:2.5.4.42': 'employeeNumber' } });
    const nameIn = async (sp, identifierFormat?) =>
      (await sp.enter(undefined, agent, { identifierFormat })).profile.nameID;
    const opaque = [await nameIn(app, null), await nameIn(other, null), await nameIn(app, `${FORMAT}:transient`)];
    expect([new Set(opaque).size, opaque[0], await nameIn(app, EMAIL)]).toEqual([3, profile.nameID, 'ada@example.com']);
    const unknown = await app.ask(agent, { identifierFormat: `${FORMAT}:kerberos` });
    expect(statusOf(unknown.stop)).toBe('Requester InvalidNameIDPolicy');

    const saml = { entityId: other.entityId, nameId: 'employeeNumber', nameIdFormat: 'persistent' };
    await site.admin.call('updateClient', { id: other.id, saml });
    const chosen = (await other.enter(undefined, agent, { identifierFormat: EMAIL })).profile;
    expect(chosen).toMatchObject({ nameID: '0042', nameIDFormat: `${FORMAT}:persistent` });
    expect(Object.keys(chosen.attributes)).toEqual(['urn:oid:2.5.4.42', 'acr', 'amr']);
    const lacking = await agent.finish(
      (await other.ask(agent, { forceAuthn: true })).stop,
      'sign-in',
      await grace.signIn(),
    );
    expect(lacking.view.description).toBe('The app knows people by their employeeNumber, and the account has none');
    expect(statusOf((await other.ask(agent, { passive: true })).stop)).toBe('Responder InvalidNameIDPolicy');
  });

  it('holds a sign-in to the requested context and subject, and to the demands and groups of its app', async () => {
    const [agent, device] = [new UserAgent(site), await kiosk(site)];
    const asking = (name) => ({ authnContext: [name], racComparison: 'exact' });
    const smartcard = await app.ask(agent, asking('urn:oasis:names:tc:SAML:2.0:ac:classes:Smartcard'));
    expect(statusOf(smartcard.stop)).toBe('Responder NoAuthnContext');
    const mfa = (await app.ask(agent, asking('https://refeds.org/profile/mfa'))).stop;
    expect(await outcomeOf(agent.answer(mfa, 'sign-in', await atKiosk(device, ada)()))).toBe('weak-sign-in');
    expect(classOf(xmlOf(await agent.finish(mfa, 'sign-in', await ada.signIn())))).toBe(
      'https://refeds.org/profile/mfa',
    );

    const forGrace = await posting(
      '/saml/sso',
      messageOf('AuthnRequest', app, '', '<Subject><NameID>Grace</NameID></Subject>'),
      agent,
    );
    expect(await outcomeOf(agent.answer(forGrace, 'sign-in', await ada.signIn()))).toBe('weak-sign-in');

    const ward = await SamlApp.register(site, { groups: [nurses.name], minimumAcr: 'personal' });
    const page = (await ward.ask(new UserAgent(site))).stop;
    expect(await outcomeOf(agent.answer(page, 'sign-in', await atKiosk(device, ada)()))).toBe('weak-sign-in');
    const outside = await agent.finish(page, 'sign-in', await grace.signIn());
    expect(outside.view.outsider.username).toBe('grace');
    expect(statusOf(await agent.finish(outside, 'cancel'))).toBe('Responder RequestDenied');
    expect(statusOf((await ward.ask(agent, { passive: true })).stop)).toBe('Responder RequestDenied');
  });

  it('posts nothing to an address that is not registered, nor for an app that is not', async () => {
    const { agent } = await app.enter(ada.signIn);
    const refusalOf = async (stop) => [(await stop).response.status, (await stop).view.description];
    const asking = async (config) => refusalOf((await app.ask(agent, config)).stop);
    expect(await asking({ callbackUrl: `${app.url}/acs/../other` })).toEqual([
      400,
      expect.stringContaining('not among'),
    ]);
    expect(await asking({ issuer: 'urn:nobody' })).toEqual([
      400,
      'No app is registered with the entity id "urn:nobody"',
    ]);
    const huge = messageOf('AuthnRequest', app, '', ' '.repeat(200_000));
    expect(await refusalOf(posting('/saml/sso', huge))).toEqual([413, 'A SAML message may take 65536 bytes']);
    const asClient = await agent.open(`/oidc/authorize?client_id=${app.id}&response_type=code&scope=openid`);
    expect(asClient.view.error).toBe('invalid_client');
  });
});

describe('signing out', () => {
  it('ends an OpenID Connect app from a SAML app, which is not told again', async () => {
    const second = await SamlApp.register(site);
    const { profile, agent } = await app.enter(ada.signIn);
    const [tokens, other] = [await wiki.enter(undefined, agent), await second.enter(undefined, agent)];
    const back = await agent.open(await logoutOf(app, profile));
    const library = app.library({ validateInResponseTo: 'never' });
    const query = Object.fromEntries(back.url.searchParams);
    expect(await library.validateRedirectAsync(query, back.url.search.slice(1))).toMatchObject({ loggedOut: true });
    expect([query.RelayState, agent.hasSsoCookie]).toEqual(['back to /', false]);
    expect(await errorOf(wiki.refresh(tokens))).toBe('invalid_grant');
    await eventually(async () => expect(wiki.loggedOut()).toContain(tokens.claims.sid));
    await eventually(async () => expect(second.logouts).toEqual([other.profile.sessionIndex]));
    expect(app.logouts).not.toContain(profile.sessionIndex);
  });

  it('ends SAML apps from an OpenID Connect app, by SOAP and through the browser', async () => {
    const front = await SamlApp.register(site, { channel: 'browser' });
    const { profile, agent } = await app.enter(ada.signIn);
    const [{ id_token }, other] = [await wiki.enter(undefined, agent), await front.enter(undefined, agent)];
    const logout = { id_token_hint: id_token, post_logout_redirect_uri: `${wiki.url}/bye` };
    const atFront = await agent.open(oidc.buildEndSessionUrl(wiki.config, logout));
    expect((await agent.open(await front.takeLogout(atFront.url))).url.href).toBe(`${wiki.url}/bye`);
    expect(front.logouts).toEqual([other.profile.sessionIndex]);
    await eventually(async () => expect(app.logouts).toContain(profile.sessionIndex));
  });

  it('says that a logout was partial if an app on the way refuses it', async () => {
    const front = await SamlApp.register(site, { channel: 'browser' });
    front.status = 'Responder';
    const { profile, agent } = await app.enter(ada.signIn);
    await front.enter(undefined, agent);
    const answer = await front.takeLogout((await agent.open(await logoutOf(app, profile))).url);
    const refusal = responseAt({ url: new URL(answer) }).replace('UnknownPrincipal', 'RequestDenied');
    const back = await agent.open('/saml/slo', { SAMLResponse: Buffer.from(refusal).toString('base64') });
    expect(responseAt(back)).toMatch(/status:Success.*status:PartialLogout/);
  });

  it('posts logouts and their answers to an app that takes them so', async () => {
    const poster = await SamlApp.register(site, { channel: 'browser', saml: { logoutBinding: 'post' } });
    const { profile, agent } = await app.enter(ada.signIn);
    const other = await poster.enter(undefined, agent);
    const { form } = await agent.open(await logoutOf(app, profile));
    expect((await poster.library().validatePostRequestAsync(form)).profile.sessionIndex).toBe(
      other.profile.sessionIndex,
    );

    const again = await poster.enter(ada.signIn, agent);
    const back = await agent.open(await logoutOf(poster, again.profile));
    const library = poster.library({ validateInResponseTo: 'never' });
    expect(await library.validatePostResponseAsync(back.form)).toMatchObject({ loggedOut: true });
  });

  it('asks first when a request has only a name, which anybody could know', async () => {
    const { profile, agent } = await app.enter(ada.signIn, undefined, { identifierFormat: EMAIL });
    const page = await agent.open(await logoutOf(app, { ...profile, sessionIndex: undefined }));
    expect(page.view.page).toBe('sign-out');
    const tokens = await wiki.enter(undefined, agent);
    expect(responseAt(await agent.submit(page, { logout: 'yes' }))).toContain('status:Success');
    expect(await errorOf(wiki.refresh(tokens))).toBe('invalid_grant');
  });

  it("takes a logout by SOAP, and not with another app's session index", async () => {
    const second = await SamlApp.register(site);
    const { profile, agent } = await app.enter(ada.signIn);
    const send = async (sp, content) => {
      const message = messageOf('LogoutRequest', sp, '', `<NameID>${profile.nameID}</NameID>${content}`);
      const body = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>${message}</s:Body></s:Envelope>`;
      return (await fetch(`${site.url}/saml/soap`, { method: 'POST', body })).text();
    };
    const index = `<p:SessionIndex>${profile.sessionIndex}</p:SessionIndex>`;
    expect(await send(app, '')).toContain('status:RequestDenied');
    await send(second, index);
    await wiki.enter(undefined, agent);
    expect(await send(app, index)).toContain('status:Success');
    expect((await app.ask(agent)).stop.view.page).toBe('sign-in');
  });

  it('tells the apps when the next person signs in at a kiosk, before that person gets one', async () => {
    const [agent, device] = [new UserAgent(site), await kiosk(site, { everyone: true, deviceSession: true })];
    const front = await SamlApp.register(site, { channel: 'browser' });
    const first = await app.enter(atKiosk(device, ada), agent);
    const [tokens, second] = [await wiki.enter(undefined, agent), await front.enter(undefined, agent)];
    const endMs = Date.parse(/SessionNotOnOrAfter="(.*?)"/.exec(second.xml)[1]) - Date.now();
    expect([first.profile.acr, first.xml.includes('SessionNotOnOrAfter'), Math.round(endMs / MINUTE_MS)]).toEqual([
      'shared',
      false,
      15,
    ]);

    const { stop: page, accept } = await app.ask(agent, { forceAuthn: true });
    const atFront = await agent.finish(page, 'sign-in', await atKiosk(device, grace)());
    expect((await accept(await agent.open(await front.takeLogout(atFront.url)))).username).toBe('grace');
    expect(front.logouts).toEqual([second.profile.sessionIndex]);
    await eventually(async () => expect(app.logouts).toContain(first.profile.sessionIndex));
    await eventually(async () => expect(wiki.loggedOut()).toContain(tokens.claims.sid));
  });

  it("keeps an app's logout waiting if the next person's way into that app breaks off", async () => {
    const [agent, device] = [new UserAgent(site), await kiosk(site, { everyone: true, deviceSession: true })];
    const [front, down] = [
      await SamlApp.register(site, { channel: 'browser' }),
      await SamlApp.register(site, { channel: 'browser' }),
    ];
    const { profile } = await front.enter(atKiosk(device, ada), agent);
    await down.enter(undefined, agent);
    const { stop: page } = await front.ask(agent, { forceAuthn: true });
    expect((await agent.finish(page, 'sign-in', await atKiosk(device, grace)())).url.origin).toBe(down.url);

    await front.takeLogout((await agent.open(`/launch/${wiki.id}`)).url);
    expect(front.logouts).toEqual([profile.sessionIndex]);
  });

  it('names an erased person to a deleted app as it knew them', async () => {
    const [leaver, doomed] = [await join(site), await SamlApp.register(site)];
    const front = await SamlApp.register(site, { channel: 'browser' });
    const { profile, agent } = await app.enter(leaver.signIn);
    const other = await doomed.enter(undefined, agent);
    await front.enter(undefined, agent);
    await site.admin.call('deleteClient', { id: doomed.id });
    await site.admin.call('erasePerson', { id: leaver.id });
    await eventually(async () => expect(doomed.logouts).toEqual([other.profile.sessionIndex]));
    await eventually(async () => expect(app.logouts).toContain(profile.sessionIndex));
    expect(await (await agent.send(`${site.url}/logout-round`)).json()).toEqual({});
  });
});

describe('registering', () => {
  it('takes metadata on the command line, and keeps the choices when it is read again', async () => {
    const sp = await SamlApp.register(site, {}, { privateKey: keys.private, identifierFormat: EMAIL });
    await site.admin.call('deleteClient', { id: sp.id });
    const metadata = sp.library().generateServiceProviderMetadata(null, keys.cert);
    const file = await saved('sp.xml', Buffer.from(`\ufeff${metadata}`, 'utf16le'));
    const added = await site.cli(['client', 'add', sp.id, '--metadata', file, '--name-id', 'username']);
    expect(added.stdout + added.stderr).toContain(`${site.url}/saml/metadata`);
    expect(added.stderr).toContain('limited to personal devices');
    expect((await site.cli(['client', 'set', sp.id, '--metadata', file, '--unlisted'])).status).toBe(0);

    const { profile, agent } = await sp.enter(ada.signIn);
    expect(profile.nameID).toBe('ada');
    const posted = { authnRequestBinding: 'HTTP-POST', digestAlgorithm: 'sha256' };
    expect((await sp.enter(undefined, agent, posted)).profile.nameID).toBe('ada');
    expect((await sp.ask(agent, { privateKey: undefined })).stop.view.description).toContain('must sign');
    // It has no logout service to be answered at. Its signature stands in for a session index.
    expect((await agent.open(await logoutOf(sp, { ...profile, sessionIndex: undefined }))).view.page).toBe(
      'signed-out',
    );
    expect(agent.hasSsoCookie).toBe(false);

    // An app that signs only its sign-in requests can still sign out.
    const again = await sp.enter(ada.signIn, agent);
    expect((await agent.open(await logoutOf(sp, again.profile, { privateKey: undefined }))).view.page).toBe(
      'signed-out',
    );
  });

  it('names what is wrong with an app', async () => {
    const adding = async (saml) => {
      const settings = { id: 'faulty', type: 'saml', redirectUris: ['https://app.example.com/acs'] };
      return (await problemOf(site.admin.call('createClient', { ...settings, saml: { entityId: 'urn:new', ...saml } })))
        .message;
    };
    expect(await adding({ entityId: app.entityId })).toBe('Another client has that SAML entity id');
    expect(await adding({ certificates: ['AAAA'] })).toContain('saml.certificates[0]');
    expect(await adding({ requireSignedRequests: true })).toContain('needs a certificate');
    expect(await adding({ signingKeyId: ada.id })).toContain('saml.signingKeyId');
  });
});

describe('the launcher', () => {
  it('lists what a person may open, and what may be opened at a kiosk', async () => {
    const register = (name, settings) => SamlApp.register(site, { name: `Tile ${name}`, ...settings });
    await register('10 for nurses', { groups: [nurses.name] });
    await register('9 personal', { minimumAcr: 'personal' });
    await register('unlisted', { unlisted: true });
    await App.register(site, { name: 'Tile wiki' });
    await App.register(site, { name: 'Tile headset', type: 'native', grants: ['gesture'] });
    const tiles = ({ items }) =>
      items
        .map(({ name }) => name)
        .filter((name) => name.startsWith('Tile'))
        .join();
    const mine = async (signIn) => tiles(await site.admin.as((await signIn()).session).call('listMyApps'));
    const at = async (device) =>
      tiles(await device.api.call('listDeviceApps', { nonce: (await device.challenge()).nonce }, device.identity));

    const porters = await site.admin.call('createGroup', { name: 'Porters' });
    await site.admin.call('addMember', { id: porters.id, personId: grace.id });
    const [ward, lodge] = [await kiosk(site), await kiosk(site, { groupIds: [porters.id] })];
    expect(await mine(ada.signIn)).toBe('Tile 9 personal,Tile 10 for nurses,Tile wiki');
    expect(await mine(grace.signIn)).toBe('Tile 9 personal,Tile wiki');
    expect(await mine(atKiosk(ward, grace))).toBe('Tile wiki');
    expect([await at(ward), await at(lodge)]).toEqual(['Tile 10 for nurses,Tile wiki', 'Tile wiki']);
  });

  it('sends an assertion unasked, unless the app has a page that asks for one', async () => {
    const sp = await SamlApp.register(site, { saml: { relayState: '/inbox' } });
    const agent = new UserAgent(site);
    const page = await agent.open(`/launch/${sp.id}`);
    expect(await agent.answer(page, 'cancel')).toEqual({ location: '/apps' });
    const stop = await agent.finish(page, 'sign-in', await ada.signIn());
    expect([stop.url.href, stop.form.RelayState, xmlOf(stop).includes('InResponseTo')]).toEqual([
      `${sp.url}/acs`,
      '/inbox',
      false,
    ]);
    await site.admin.call('updateClient', { id: sp.id, launchUrl: `${sp.url}/login` });
    const ends = [`/launch/${sp.id}`, `/saml/launch/${sp.id}`, `/launch/${wiki.id}`].map((path) => agent.open(path));
    expect((await Promise.all(ends)).map(({ url }) => url.href)).toEqual([
      `${sp.url}/login`,
      `${sp.url}/login`,
      `${wiki.url}/`,
    ]);
  });
});

// These move the site's clock, which the library cannot follow.
describe('as time passes', () => {
  const timeless = { acceptedClockSkewMs: -1 };

  it('ends both kinds of app at an idle kiosk, tries a refused logout again, and restarts a waiting request', async () => {
    const [sp, front] = [
      await SamlApp.register(site, {}, timeless),
      await SamlApp.register(site, { channel: 'browser' }, timeless),
    ];
    const [agent, device] = [new UserAgent(site), await kiosk(site, { everyone: true, deviceSession: true })];
    const { profile } = await sp.enter(atKiosk(device, ada), agent);
    const [tokens, other] = [await wiki.enter(undefined, agent), await front.enter(undefined, agent)];
    const { stop: page, accept } = await sp.ask(agent, { forceAuthn: true });
    sp.status = 'Responder';
    await site.advanceClock(31 * MINUTE_MS);
    await eventually(async () => expect(sp.logouts).toEqual([profile.sessionIndex]));
    await eventually(async () => expect(wiki.loggedOut()).toContain(tokens.claims.sid));
    sp.status = 'Success';
    await site.advanceClock(10_000);
    await eventually(async () => expect(sp.logouts).toHaveLength(2));

    const atFront = await agent.open(`/launch/${wiki.id}`);
    expect((await agent.open(await front.takeLogout(atFront.url))).url.origin).toBe(wiki.url);
    expect(front.logouts).toEqual([other.profile.sessionIndex]);

    expect((await agent.open(page.url)).view.error).toBe('request-expired');
    const again = await agent.open(page.view.restartUrl);
    expect((await accept(await agent.finish(again, 'sign-in', await atKiosk(device, grace)()))).username).toBe('grace');
  });

  it('publishes a new key before it signs, and lets an app move to it in its own time', async () => {
    const [follower, laggard] = [
      await SamlApp.register(site, {}, timeless),
      await SamlApp.register(site, {}, timeless),
    ];
    const { items } = await site.admin.call('rotateSigningKeys');
    const signingKeyId = items.find(({ algorithm, state }) => algorithm === 'RS256' && state === 'current').id;
    await site.admin.call('updateClient', { id: laggard.id, saml: { entityId: laggard.entityId, signingKeyId } });
    await site.advanceClock(10_000);
    const [before, after] = await certificatesOf(site);
    await follower.enter(ada.signIn, undefined, { idpCert: before });
    await site.advanceClock(2 * DAY_MS);
    expect(await certificatesOf(site)).toEqual([after, before]);
    const { agent } = await follower.enter(ada.signIn, undefined, { idpCert: after });
    await laggard.enter(undefined, agent, { idpCert: before });
    await site.admin.call('rotateSigningKeys', { compromised: true });
    await site.advanceClock(10_000);
    await expect(laggard.enter(undefined, agent, { idpCert: before })).rejects.toThrow(/signature/i);
  });
});
