import { X509Certificate } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join as joinPath, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { eventually, join, useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { inspect, watchedPages } from './inspect';
import { fill, invite, joinByPassword, pad, press, see, signInByPassword } from './steps';

const MARKUP = '<img src=x onerror=alert(1)>';
const FORMULA = '=1+1';
const SITE_NAME = '</script><b>$& Co';
const TRANSLATIONS = 'libs/messages/translations';
const LANGUAGES = ['en', ...readdirSync(TRANSLATIONS).map((file) => basename(file, '.json'))];

describeInChromium('a branded site on the local network', (openPage) => {
  const running = useSite({
    args: ['--lan', '127.0.0.1'],
    env: {
      PARAPH_LAN_PORT: '0',
      PARAPH_SITE_NAME: SITE_NAME,
      PARAPH_SITE_COLOUR: '#ffd60a',
      PARAPH_SITE_LOGO: resolve('apps/web/public/logo.svg'),
    },
  });
  const watched = watchedPages(openPage);
  const newPage = () => watched({ ignoreHTTPSErrors: true });
  /** Invitations lead to the network's address; these tests stay on localhost unless they are about that. */
  const linkFor = async (person) =>
    (await invite(running.site.admin, person)).link.replace(/^https:\/\/[^/]+/, running.site.url);
  const downloaded = async (page, button) => {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
    return readFile(await file.path(), 'utf8');
  };
  const tab = (page, name) => page.getByRole('link', { name, exact: true }).click();

  it('prints links for both addresses, and serves HTTPS under the certificate that it names', async () => {
    const { site } = running;
    const file = joinPath(site.dataFolder, 'lan.pem');
    const certificate = new X509Certificate(await readFile(file));
    await eventually(async () => expect(site.output).toContain(certificate.fingerprint256));
    expect(site.output).toContain(`${site.url}/enrol#`);
    expect(site.output).toMatch(/[▀▄█]{3}[^]*https:\/\/127\.0\.0\.1:\d+\/enrol#/);
    expect([certificate.checkIP('127.0.0.1'), certificate.ca]).toEqual(['127.0.0.1', false]);
    expect((await stat(file)).mode & 0o777).toBe(0o600);

    const page = await newPage();
    await joinByPassword(page, (await invite(site.admin, { username: 'phone' })).link);
    expect(page.url()).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/account$/);
    const served = await (await page.reload()).securityDetails();
    expect(served.validTo * 1000).toBe(Date.parse(certificate.validTo));
  });

  it.each(LANGUAGES)('serves a sign-in page under 100 KB gzipped in %s, which nothing may frame', async (language) => {
    const page = await newPage();
    await joinByPassword(page, await linkFor({ username: `light-${language}` }));
    await press(page, 'Sign out');
    await see(page, 'Welcome back');
    await page.goto('about:blank');
    const responses = [];
    await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    page.on('response', (response) => responses.push(response));
    const document = await page.goto(`${running.site.url}/?ui_locales=${language}`);
    const translated = language === 'en' ? {} : JSON.parse(await readFile(`${TRANSLATIONS}/${language}.json`, 'utf8'));
    await press(page, translated['signIn.anotherWay'] ?? 'Another way');
    await press(page, translated['methods.signature.passcode.name'] ?? 'Written passcode');
    await press(page, translated['sensors.mouse.name'] ?? 'Mouse');
    await pad(page).waitFor();
    await page.evaluate(() => document.fonts.load('1em "Inter Variable"'));
    const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body()).length));
    const bytes = sizes.reduce((sum, size) => sum + size);
    expect(bytes).toBeLessThan(100_000);

    expect(await page.title()).toBe(`${translated['signIn.welcomeBack'] ?? 'Welcome back'} · ${SITE_NAME}`);
    expect(document.headers()['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(responses.find((each) => each.url().endsWith('.js')).headers()).toMatchObject({
      'content-encoding': 'br',
      'cache-control': expect.stringContaining('immutable'),
    });
  });

  it('says why it cannot work without HTTPS', async () => {
    const page = await openPage();
    await page.route('http://paraph.test/**', async (route) =>
      route.fulfill({
        response: await route.fetch({ url: route.request().url().replace('http://paraph.test', running.site.url) }),
      }),
    );
    await page.goto('http://paraph.test/');
    await see(page, 'This page needs HTTPS');
    await inspect(page, 'insecure');
    await page.close();
  });

  it('counts a wait down, and gives a browser that lost its key a way back', async () => {
    const page = await newPage();
    const link = await linkFor({ username: 'lost' });
    const [code] = await joinByPassword(page, link);
    await press(page, 'Sign out');
    await press(page, 'Another way');
    await inspect(page, 'another-way');
    await press(page, /^Password$/);
    await fill(page, 'Password', 'not the password');
    for (let tries = 0; tries < 5; tries++) {
      await page.locator('button[aria-busy="false"]').waitFor();
      await Promise.all([page.waitForResponse(/password-attempts/), press(page, /^Sign in$/)]);
    }
    const countdown = page.locator('.notice [aria-hidden]');
    const first = await countdown.textContent();
    expect(first).toMatch(/try again in 0:\d\d/);
    await countdown.filter({ hasNotText: first }).waitFor();
    await inspect(page, 'wait');

    await (
      await page.context().newCDPSession(page)
    ).send('Storage.clearDataForOrigin', { origin: running.site.url, storageTypes: 'all' });
    await page.goto(link);
    await see(page, 'This link no longer works');
    await page.getByRole('link', { name: 'Go to sign-in' }).click();
    await see(page, 'has lost it');
    await inspect(page, 'new-device');
    await press(page, 'Use a recovery code');
    await fill(page, 'Username', 'lost');
    await fill(page, 'Recovery code', code.toLowerCase());
    await press(page, /^Sign in$/);
    await press(page, 'Continue');
    await see(page, 'Signed in as lost');
  });

  it('asks the browser to keep its key, and offers the ways back once an admin has removed it', async () => {
    const { admin } = running.site;
    const page = await newPage();
    await page.addInitScript(() => (navigator.storage.persist = async () => (globalThis.askedToKeep = true)));
    await joinByPassword(page, await linkFor({ username: 'removed' }));
    expect(await page.evaluate(() => globalThis.askedToKeep)).toBe(true);
    await press(page, 'Sign out');
    await see(page, 'Welcome back');
    const { id } = (await admin.call('listDevices')).items.find(({ owner }) => owner === 'removed');
    await admin.call('revokeDevice', { id });
    await signInByPassword(page);
    await see(page, 'This device was removed');
    await see(page, 'Pair this device');
  });

  it('keeps its buttons visible in a browser that has no relative colours', async () => {
    const page = await newPage();
    await page.route('**/*.css', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replaceAll('oklch(from', 'unknown(from') });
    });
    await page.goto(`${running.site.url}/pair`);
    const background = () => page.locator('.primary').evaluate((button) => getComputedStyle(button).backgroundColor);
    expect(await background()).toBe('rgb(67, 56, 202)');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(165, 180, 252)');
  });

  it('keeps a key for each of two people, asks again when a sign-in is stale, exports and erases', async () => {
    const page = await newPage();
    await joinByPassword(page, await linkFor({ username: 'first' }));
    await joinByPassword(page, await linkFor({ username: 'second' }));
    await press(page, 'Sign out');
    await press(page, 'Another way');
    await press(page, 'Sign in as first');
    await signInByPassword(page);
    await see(page, 'Signed in as first');

    await running.site.advanceClock(6 * 60_000);
    const exported = downloaded(page, 'Export');
    await see(page, 'Confirm it’s you');
    await inspect(page, 'confirm');
    await signInByPassword(page);
    expect(JSON.parse(await exported).person.username).toBe('first');

    await press(page, 'Erase account');
    await press(page, 'Erase for good');
    await page.locator('.who', { hasText: 'second' }).waitFor();
    expect((await running.site.admin.call('listPeople', { username: 'first' })).items).toEqual([]);
  });

  it('has a kiosk forget an abandoned name, renew its challenge, and say when it is revoked', async () => {
    const { admin, url } = running.site;
    const pool = await admin.call('createPool', { name: 'Hall', everyone: true });
    const page = await newPage();
    await page.clock.install();
    await page.goto(`${url}/share#${(await admin.call('issuePoolToken', { id: pool.id })).poolToken}`);
    await press(page, 'Type your username');
    await fill(page, 'Username', 'walker');
    await press(page, 'Continue');
    await see(page, 'Write your passcode');
    await page.clock.fastForward(61_000);
    await see(page, 'Write your ID');
    expect(await page.content()).not.toContain('walker');

    await admin.call('deletePool', { id: pool.id });
    await eventually(async () => {
      await page.clock.fastForward(181_000);
      await page.getByText('This shared device was removed').waitFor({ timeout: 1000 });
    });
  });

  it('lets an admin run the site, with hostile names staying text', async () => {
    const { site } = running;
    const member = await join(site, { username: FORMULA, name: MARKUP });
    await member.signIn();
    await member.device.signInWithPassword({}, 'wrong').catch(() => undefined);
    const page = await newPage();
    async function expectText(name) {
      await page.locator('main').getByText(MARKUP).filter({ visible: true }).first().waitFor();
      expect(await page.locator('img:not([src="/logo"])').count()).toBe(0);
      if (name) await inspect(page, name);
    }
    await joinByPassword(page, await linkFor({ username: MARKUP, admin: true }));
    await expectText();
    await tab(page, 'Admin');
    await page
      .getByRole('img', { name: /^1 accepted/ })
      .locator('rect')
      .first()
      .waitFor({ state: 'attached' });
    await inspect(page, 'admin-overview');

    await tab(page, 'People');
    await expectText('admin-people');
    await press(page, 'Invite someone');
    await fill(page, 'Username', 'invited');
    await press(page, 'Create invitation');
    await see(page, '/enrol#');
    await inspect(page, 'admin-invitation');
    await press(page, 'Done');
    await page.getByRole('searchbox').fill('1+1');
    await page.getByRole('link', { name: 'invited' }).waitFor({ state: 'detached' });
    await tab(page, FORMULA);
    await see(page, ': 1 in a row');
    await expectText('admin-person');
    await press(page, 'Unlock');
    await page.getByRole('button', { name: 'Unlock' }).waitFor({ state: 'detached' });
    await press(page, 'Reset');
    await press(page, 'Reset');
    await press(page, 'Done');
    expect(await site.admin.call('getPerson', { id: member.id })).toMatchObject({ gestures: [], devices: [] });

    await tab(page, 'Groups');
    await press(page, 'New group');
    await fill(page, 'Name', MARKUP);
    await press(page, 'Create');
    await page.getByRole('button', { name: 'Members' }).click();
    await fill(page, 'Username', FORMULA);
    await press(page, 'Add to group');
    await page.locator('dialog').getByText(FORMULA).waitFor();
    await press(page, 'Close');
    await see(page, '1 member');
    await expectText('admin-groups');

    await tab(page, 'Device pools');
    await press(page, 'New pool');
    await fill(page, 'Name', MARKUP);
    for (const box of [MARKUP, 'Sliders']) await page.getByRole('checkbox', { name: box }).check();
    await inspect(page, 'admin-new-pool');
    await press(page, 'Create');
    await page.getByRole('button', { name: 'New link' }).click();
    await press(page, 'New link');
    const [link, poolToken] = [0, 1].map((i) => page.locator('.secret code').nth(i).textContent());
    expect(await link).toContain(`/share#${await poolToken}`);
    await inspect(page, 'admin-pool-link');
    await press(page, 'Done');
    await expectText('admin-pools');
    expect((await site.admin.call('listPools')).items).toMatchObject([
      { groupIds: [expect.any(String)], supplements: ['sliders'], hasToken: true },
    ]);

    await tab(page, 'Training');
    await see(page, 'Models that accounts share');
    await inspect(page, 'admin-training');
    await page.setViewportSize({ width: 320, height: 700 });
    expect(await page.locator('.tabs').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
    await page.setViewportSize({ width: 1000, height: 800 });

    await tab(page, 'Settings');
    await press(page, 'Change strictness');
    await page.getByRole('radio', { name: /^Strict/ }).check();
    await press(page, 'Save');
    await page.locator('dialog').waitFor({ state: 'detached' });
    expect(await site.admin.call('getPolicy')).toMatchObject({ strictness: 'strict' });
    await press(page, 'New token');
    await fill(page, 'Name', MARKUP);
    await page.getByRole('checkbox', { name: 'audit log' }).check();
    await press(page, 'Create');
    await see(page, 'paraph_api_');
    await press(page, 'Done');
    await expectText('admin-settings');

    await tab(page, 'Audit log');
    await expectText('admin-audit');
    await Promise.all([page.waitForResponse(/search=/), page.getByRole('searchbox').fill(FORMULA)]);
    const csv = await downloaded(page, 'Export CSV');
    expect(csv).toContain(`'${FORMULA}`);
    expect(csv).not.toMatch(/(^|,)"?=|invited/m);
  });
});
