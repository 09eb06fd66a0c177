import * as oidc from 'openid-client';
import { eventually, join, useSite } from '../site';
import { hasApacheWith } from '../sso/apache';
import { App, errorOf } from '../sso/app';
import { startMellon } from '../sso/mellon';
import { SamlApp } from '../sso/saml-app';
import { describeInChromium } from './chromium';
import { inspect, watchedPages } from './pages/inspect';
import { fill, pair, PASSWORD, poolLink, press, see, signInByPassword } from './pages/steps';

describeInChromium('SAML and the launcher in a browser', (plainPage) => {
  const running = useSite();
  const newPage = watchedPages(plainPage);
  let site, wiki, ada;

  const heading = (page, name) => page.getByRole('heading', { name }).waitFor();
  const open = (page, name) => page.getByRole('link', { name, exact: true }).click();

  async function signedInPage() {
    const page = await newPage();
    await pair(page, ada.own);
    return page;
  }

  async function enterWiki(page) {
    const { url, redeem } = await wiki.request();
    await page.goto(url.href);
    await heading(page, '/callback');
    return redeem({ url: new URL(page.url()) });
  }

  async function signInAtKiosk(page) {
    await fill(page, 'Username', 'nurse');
    await signInByPassword(page);
  }

  async function newKiosk() {
    const page = await newPage();
    const pool = {
      name: `Ward ${Math.random()}`,
      deviceSession: true,
      methods: ['password'],
      identifiers: ['username'],
    };
    await page.goto(await poolLink(site.admin, pool));
    await page.waitForURL(`${site.url}/`);
    return page;
  }

  beforeAll(async () => {
    site = running.site;
    wiki = await App.register(site, { name: 'Wiki' });
    wiki.pages = ({ url }, response) =>
      response.setHeader('content-type', 'text/html').end(`<h1>${url.split('?')[0]}</h1>`);
    ada = await join(site, { username: 'ada', admin: true, password: PASSWORD });
    await join(site, { username: 'nurse', password: PASSWORD });
  });

  it('lets an admin register an app from its metadata, which the launcher then opens', async () => {
    const [page, sp] = [await signedInPage(), await SamlApp.register(site)];
    await site.admin.call('deleteClient', { id: sp.id });
    const library = sp.library({ logoutCallbackUrl: `${sp.url}/slo` });
    const choose = (xml) =>
      page
        .getByLabel('Metadata file')
        .setInputFiles({ name: 'sp.xml', mimeType: 'text/xml', buffer: Buffer.from(xml) });
    await page.goto(`${site.url}/admin/apps`);
    await press(page, 'New app');
    await fill(page, 'Client id', 'rota');
    await fill(page, 'Name (optional)', 'Rota <b>');
    await page.getByLabel('SAML', { exact: true }).check();
    await choose(await (await fetch(`${site.url}/saml/metadata`)).text());
    await see(page, 'It describes an identity provider');
    await choose(library.generateServiceProviderMetadata(null));
    await eventually(async () => expect(await page.getByLabel('Entity id').inputValue()).toBe(sp.entityId));
    await fill(page, 'Name id (optional)', 'username');
    await inspect(page, 'saml-form');
    await press(page, 'Create');
    await see(page, `${site.url}/saml/metadata`);
    await inspect(page, 'saml-addresses');
    await press(page, 'Done');
    await see(page, 'No SOAP logout');

    const before = await site.admin.call('getClient', { id: 'rota' });
    expect(before.minimumAcr).toBe('personal');
    expect(before.saml).toMatchObject({
      nameId: 'username',
      logoutBinding: 'post',
      consumerIndexes: { 1: `${sp.url}/acs` },
    });
    await page.locator('.row', { hasText: 'Rota' }).getByRole('button', { name: 'Edit' }).click();
    await page.getByLabel('It takes logouts by POST').uncheck();
    await press(page, 'Save');
    const after = { ...before, saml: { ...before.saml, logoutBinding: 'redirect' } };
    await eventually(async () => expect(await site.admin.call('getClient', { id: 'rota' })).toEqual(after));

    await page.goto(`${site.url}/account`);
    await heading(page, 'Your apps');
    await inspect(page, 'account-apps');
    const tab = await page.context().newPage();
    await tab.goto(`${site.url}/apps`);
    await open(tab, 'Rota <b>');
    await heading(tab, 'Welcome, ada');
    await tab.goBack();
    await heading(tab, 'Your apps');
  });

  it('takes the browser to more apps at a sign-out than it would follow redirects for', async () => {
    const [page, apps] = [await signedInPage(), []];
    for (let n = 1; n <= 11; n++) {
      apps.push(await SamlApp.register(site, { name: `Chart ${n}`, channel: 'browser' }));
      await page.goto(`${site.url}/launch/${apps.at(-1).id}`);
      await heading(page, 'Welcome, ada');
    }
    await page.goto(`${site.url}/apps`);
    await see(page, 'Chart 11');
    await inspect(page, 'launcher');
    await page.getByLabel('Find an app').fill('chart 1');
    expect(await page.locator('.launcher bdi').allTextContents()).toEqual(['Chart 1', 'Chart 10', 'Chart 11']);
    await press(page, 'Sign out');
    await heading(page, 'Welcome back');
    expect(apps.map(({ logouts }) => logouts.length)).toEqual(apps.map(() => 1));
    for (const { id } of apps) await site.admin.call('deleteClient', { id });
  });

  it("lists a kiosk's apps, and tells an app without SOAP once the kiosk's page finds nobody there", async () => {
    const [page, sp] = [await newKiosk(), await SamlApp.register(site, { name: 'Pharmacy', channel: 'browser' })];
    await page.goto(`${site.url}/apps`);
    await see(page, 'Pharmacy');
    await inspect(page, 'launcher-kiosk');
    await open(page, 'Pharmacy');
    await press(page, 'Back to the apps');
    await open(page, 'Pharmacy');
    await signInAtKiosk(page);
    await heading(page, 'Welcome, nurse');
    await page.goto(site.url);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    await Promise.all([page.waitForEvent('load'), press(page, 'Sign out')]);
    await eventually(async () => expect(sp.logouts).toHaveLength(1));

    // This time the session ends behind the page's back, as it does by idleness.
    await page.getByLabel('Username').waitFor();
    await page.goto(`${site.url}/apps`);
    await open(page, 'Pharmacy');
    await signInAtKiosk(page);
    await heading(page, 'Welcome, nurse');
    await page.goto(site.url);
    await see(page, 'Pharmacy');
    await Promise.all([page.waitForEvent('load'), page.request.delete(`${site.url}/session-cookie`)]);
    await page.getByLabel('Username').waitFor();
    expect(sp.logouts).toHaveLength(2);
  });

  (hasApacheWith('mellon') ? it : it.skip)(
    'signs in through mod_auth_mellon, and out from either side or by idleness',
    async () => {
      const apache = await startMellon(site);
      // Its cookie is untouched, so only the back channel can have told it.
      const isForgottenBy = async (page) => {
        const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
        const status = async () =>
          (await fetch(`${apache.url}/home`, { headers: { cookie }, redirect: 'manual' })).status;
        expect(await status()).toBe(200);
        return () => eventually(async () => expect(await status()).toBe(303), 20_000);
      };
      try {
        const page = await signedInPage();
        await open(page, 'Intranet');
        await heading(page, 'Hello ada');
        const tokens = await enterWiki(page);
        await page.goto(`${apache.url}/mellon/logout?ReturnTo=/bye`);
        await heading(page, 'Goodbye');
        expect(await errorOf(wiki.userInfo(tokens))).toBe('invalid_token');
        await eventually(async () => expect(wiki.loggedOut()).toContain(tokens.claims().sid));

        const kiosk = await newKiosk();
        const enter = async () => {
          await kiosk.goto(`${apache.url}/home`);
          await signInAtKiosk(kiosk);
          await heading(kiosk, 'Hello nurse, by pwd');
          return isForgottenBy(kiosk);
        };
        const untilSignedOut = await enter();
        await kiosk.goto(
          oidc.buildEndSessionUrl(wiki.config, { id_token_hint: (await enterWiki(kiosk)).id_token }).href,
        );
        await heading(kiosk, 'You’re signed out');
        await untilSignedOut();

        const untilIdle = await enter();
        await kiosk.close();
        await site.advanceClock(16 * 60_000);
        await untilIdle();
      } catch (cause) {
        throw new Error(`${cause}\nApache said:\n${apache.output()}`, { cause });
      } finally {
        await apache.stop();
      }
    },
  );
});
