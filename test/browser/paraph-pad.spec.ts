import { readFileSync } from 'node:fs';
import { TouchCapture } from '@paraph/contracts';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import { startGuideApp } from '../manual/guide-app';
import { blocksOf } from '../manual/pages';
import { join, useSite } from '../site';
import { describeInChromium } from './chromium';
import { inspect, watchedPages } from './pages/inspect';
import { drawDigits, fill, giveSamples, pad, press, see, write as writeAtParaph, writer } from './pages/steps';
import { draw } from './pointer-driver';

/** A page on which a test drives the element, under styles and a policy that could break it. */
const bareRoutes = (url) => `
  app.get('/hostile.css', (_, response) =>
    response.type('css').send('html { font-size: 62.5% } main { max-width: 480px } button, p { display: none }'));
  app.get('/bare', (_, response) =>
    response.set('content-security-policy', "default-src 'self'; script-src ${url}; connect-src ${url}").send(
      '<!doctype html><html lang="en"><title>Mine</title><link rel="stylesheet" href="/hostile.css">' +
      '<main><input aria-label="Notes"><paraph-pad sensors="mouse"></paraph-pad></main>'));`;

function recordRoute(url) {
  const html = blocksOf('docs/guides/privacy-officer.md', 'html')[0].replace('https://id.example.org', url);
  return `app.get('/record', (_, response) => response.send(${JSON.stringify(html)}));`;
}

describeInChromium("the SDK's elements, in the app of the developer's guide", (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let app;

  beforeAll(async () => {
    const { url } = running.site;
    app = await startGuideApp(running.site, bareRoutes(url) + recordRoute(url));
  });
  afterAll(() => app?.stop());

  /** A new browser, in which the guide's page has joined a pool. */
  async function openKiosk(poolLink = app.poolLink, path = '/') {
    const { url } = running.site;
    const page = await newPage();
    await page.goto(`${app.url}/${new URL(poolLink).hash}`);
    await page.waitForURL(`${app.url}/`);
    await page.goto(app.url + path);
    await page.evaluate(`import('${url}/sdk/paraph.js').then(async (sdk) => {
      globalThis.device = await sdk.loadDevice('${url}');
      globalThis.element = document.querySelector('paraph-pad');
    })`);
    return page;
  }

  async function openBare(name) {
    const { admin } = running.site;
    const { id } = await admin.call('createPool', { name, everyone: true });
    return { page: await openKiosk((await admin.call('issuePoolToken', { id })).link, '/bare'), poolId: id };
  }

  async function write(page, capture) {
    await draw(pad(page), capture);
    await page.evaluate(() => element.shadowRoot.querySelector('.pad .primary:enabled')?.click());
    await pad(page, 'recording').waitFor({ state: 'detached' });
  }

  async function beginEnrolment(page, username, options) {
    const { id } = await running.site.admin.call('createPerson', { username });
    const { code } = await running.site.admin.call('invitePerson', { id });
    await page.evaluate(
      ({ code, options }) => {
        const save = (gestures) => device.acceptInvitation({ code, gestures, consent: true });
        globalThis.outcome = element.enrol(device.api, save, options);
      },
      { code, options },
    );
  }
  const outcomeIn = (page) =>
    page.evaluate(() => outcome.catch(({ name, code }) => (name === 'Problem' ? code : name)));

  it("enrols, takes an odd sample again, and signs in at the manual's kiosk after a refusal", async () => {
    const [page, hand] = [await openKiosk(), writer(1)];
    await beginEnrolment(page, 'porter');
    await giveSamples(page, (n) => write(page, (n === 2 ? writer(2) : hand).sample(n)));
    await page.locator('.notice').waitFor();
    await inspect(page, 'element-enrol');
    await write(page, hand.sample(2));
    expect(await outcomeIn(page)).toMatchObject({ gestures: [{ method: 'signature', sensor: 'mouse' }] });
    expect(await page.title()).toBe('Ward 3');

    await page.evaluate(() => document.addEventListener('refused', () => (document.title = 'Refused')));
    await fill(page, 'Username', 'somebody else');
    await press(page, 'Sign in');
    await pad(page).waitFor();
    await fill(page, 'Username', 'porter');
    await press(page, 'Sign in');
    await write(page, writer(3).sample(0));
    await see(page, 'That didn’t match');
    expect(await page.title()).toBe('Refused');
    await inspect(page, 'element-refused');
    await write(page, hand.sample(6));
    await see(page, 'Hello, porter');
  });

  it('follows the guide to a verified receipt, and then signs by a redirect', async () => {
    const [page, hand] = [await openKiosk(), writer(5)];
    const paraph = await page.context().newPage();
    await paraph.goto(app.poolLink);
    await paraph.waitForURL(`${running.site.url}/`);
    await paraph.goto(app.invitationLink);
    await press(paraph, 'Agree and start');
    await giveSamples(paraph, (n) => writeAtParaph(paraph, hand.sample(n)));
    await see(paraph, 'You’re set up');
    await paraph.close();

    await fill(page, 'Username', 'nurse');
    await press(page, 'Sign in');
    await write(page, hand.sample(6));
    await see(page, 'Hello, nurse');
    const [popup] = await Promise.all([page.context().waitForEvent('page'), press(page, 'Sign the dose')]);
    await see(popup, 'Give morphine');
    await Promise.all([popup.waitForEvent('close'), writeAtParaph(popup, hand.sample(7))]);
    await see(page, 'The receipt is verified');
    const verdict = await running.site.cli(['receipt', 'verify', app.receiptFile, '--field', 'Dose=5 mg']);
    expect(verdict).toMatchObject({ status: 0, stdout: expect.stringMatching(/given +nurse/) });

    const setOnButton = (name, value) =>
      page.locator('paraph-confirm').evaluate((button, pair) => button.setAttribute(...pair), [name, value]);
    await setOnButton('mode', 'redirect');
    await setOnButton('href', `${app.url}/not-an-approval`);
    await press(page, 'Sign the dose');
    await see(page, 'That could not be opened for signing');

    const signers = [{ meaning: 'wasted', username: 'nurse' }];
    const { id, link } = await app.ward.call('createApproval', { title: 'Waste 2 mg', signers, returnUri: app.url });
    await setOnButton('href', link);
    await press(page, 'Sign the dose');
    await see(page, 'Waste 2 mg');
    expect(page.context().pages()).toEqual([page]);
    await Promise.all([page.waitForURL(`${app.url}/`), writeAtParaph(page, hand.sample(8))]);
    const collected = await fetch(`${app.url}/approvals/${id}/collect`, { method: 'POST' });
    expect(await collected.text()).toBe('The receipt does not fit the order');
  });

  it("says on the guide's page that a pool token is wrong, and takes another in the same tab", async () => {
    const page = await openPage();
    await page.goto(app.url);
    await see(page, 'This kiosk is not registered');
    expect(await page.getByLabel('Username').isVisible()).toBe(false);
    await page.goto(`${app.url}/#POOL_TOKEN`);
    await see(page, 'That pool token is wrong or revoked');
    await page.goto(`${app.url}/${new URL(app.poolLink).hash}`);
    await fill(page, 'Username', 'nurse');
  });

  it("has a back end that refuses a missing token, and one from a device outside the kiosk's pool", async () => {
    const { token } = await (await join(running.site)).signIn();
    for (const headers of [{}, { authorization: `Bearer ${token}` }])
      expect((await fetch(`${app.url}/greeting`, { headers })).status).toBe(401);
  });

  it("keeps its looks under a page's own styles and a strict policy, and draws a PIN", async () => {
    const { page } = await openBare('Strict');
    await beginEnrolment(page, 'clerk', { plan: [{ method: 'drawn-pin' }] });
    const suggestion = page.waitForResponse(`${running.site.url}/v1/methods`);
    await page.getByRole('button', { name: /another/i }).click();
    await suggestion;
    await press(page, 'Back');
    expect(await outcomeIn(page)).toBeUndefined();

    const step = { method: 'drawn-pin', purpose: 'code', kinds: ['digits'], text: '47', typedPin: false };
    await page.evaluate((step) => void (globalThis.outcome = element.record(step)), step);
    expect((await page.getByRole('button', { name: 'Done' }).boundingBox()).height).toBeGreaterThanOrEqual(44);
    const background = () => page.locator('.frame').evaluate((frame) => getComputedStyle(frame).backgroundColor);
    expect(await background()).toBe('rgb(255, 255, 255)');
    await page.evaluate(() => element.setAttribute('scheme', 'dark'));
    expect(await background()).toBe('rgb(23, 23, 29)');
    await drawDigits(page, syntheticDigitWriter(1).draw('47', 0).digits);
    expect(await outcomeIn(page)).toMatchObject({ sensor: 'mouse', capture: { kind: 'digits', digits: [{}, {}] } });
  });

  it('tells its caller when it is stopped, misused or revoked, and survives a move and an outage', async () => {
    const { page, poolId } = await openBare('Fragile');
    const signIn = (terms = { username: 'anybody' }) =>
      page.evaluate((terms) => void (globalThis.outcome = element.signIn(device, terms)).catch(() => 0), terms);

    await signIn();
    await pad(page).waitFor();
    await page.evaluate(() => document.body.append(element));
    await pad(page).waitFor();
    await page.evaluate(() => element.remove());
    expect(await outcomeIn(page)).toBe('AbortError');
    await page.evaluate(() => document.body.append(element));
    expect(await page.locator('.pad').count()).toBe(0);

    await signIn({ userName: 'anybody' });
    expect(await outcomeIn(page)).toBe('bad-request');
    await page.evaluate(() => element.setAttribute('sensors', 'stylus'));
    await signIn();
    expect(await outcomeIn(page)).toBe('TypeError');
    await page.evaluate(() => element.removeAttribute('sensors'));

    await page.context().setOffline(true);
    await signIn();
    await page.getByRole('button', { name: 'Try again' }).waitFor();
    await page.context().setOffline(false);
    await press(page, 'Try again');
    await pad(page).waitFor();
    await running.site.admin.call('deletePool', { id: poolId });
    await write(page, writer(4).sample(0));
    expect(await outcomeIn(page)).toBe('unknown-device');
  });

  it("saves each gesture as a file, on the page of the privacy officer's guide", async () => {
    const page = await newPage();
    await page.goto(`${app.url}/record`);
    for (const take of [1, 2]) {
      await see(page, `Take ${take}`);
      const saving = page.waitForEvent('download');
      await draw(pad(page), writer(5).sample(take));
      const file = await saving;
      expect(file.suggestedFilename()).toBe(`take${take}.json`);
      expect(TouchCapture.parse(JSON.parse(readFileSync(await file.path(), 'utf8'))).t.at(-1)).toBeGreaterThan(2000);
    }
  });
});
