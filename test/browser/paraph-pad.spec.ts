import { once } from 'node:events';
import { createServer } from 'node:http';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import { blocksOf } from '../manual/pages';
import { useSite } from '../site';
import { describeInChromium } from './chromium';
import { inspect, watchedPages } from './pages/inspect';
import { drawDigits, fill, giveSamples, pad, press, see, writer } from './pages/steps';
import { draw } from './pointer-driver';

describeInChromium('<paraph-pad>, on another site', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let server;

  beforeAll(async () => {
    const { url } = running.site;
    const kiosk = blocksOf('docs/reference/sdk.md', 'html')[0].replaceAll('http://localhost:8080', url);
    const hostile = `<!doctype html><html lang="en"><title>Mine</title><link rel="stylesheet" href="/hostile.css">
      <main><input aria-label="Notes"><paraph-pad sensors="mouse"></paraph-pad></main>`;
    server = createServer((request, response) => {
      if (request.url === '/hostile.css') {
        response.setHeader('content-type', 'text/css');
        return response.end('html { font-size: 62.5% } main { max-width: 480px } button, p { display: none }');
      }
      response.setHeader('content-type', 'text/html');
      if (request.url !== '/bare') return response.end(kiosk);
      response.setHeader('content-security-policy', `default-src 'self'; script-src ${url}; connect-src ${url}`);
      return response.end(hostile);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
  });
  afterAll(() => server?.close());

  /** The manual's kiosk, registered in a new pool. With `/bare`, a page on which the test drives the element. */
  async function openKiosk(name, path = '/') {
    const { admin, url } = running.site;
    const { id } = await admin.call('createPool', { name, everyone: true });
    const { poolToken } = await admin.call('issuePoolToken', { id });
    const [page, origin] = [await newPage(), `http://127.0.0.1:${server.address().port}`];
    await page.goto(`${origin}/#${poolToken}`);
    await page.waitForURL(`${origin}/`);
    await page.goto(origin + path);
    await page.evaluate(`import('${url}/sdk/paraph.js').then(async (sdk) => {
      globalThis.device = await sdk.loadDevice('${url}');
      globalThis.element = document.querySelector('paraph-pad');
    })`);
    return { page, poolId: id };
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
    const [{ page }, hand] = [await openKiosk('Ward'), writer(1)];
    await beginEnrolment(page, 'nurse');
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
    await fill(page, 'Username', 'nurse');
    await press(page, 'Sign in');
    await write(page, writer(3).sample(0));
    await see(page, 'That didn’t match');
    expect(await page.title()).toBe('Refused');
    await inspect(page, 'element-refused');
    await write(page, hand.sample(6));
    await see(page, 'Hello, nurse');
  });

  it("keeps its looks under a page's own styles and a strict policy, and draws a PIN", async () => {
    const { page } = await openKiosk('Strict', '/bare');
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
    const { page, poolId } = await openKiosk('Fragile', '/bare');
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
});
