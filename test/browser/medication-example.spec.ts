import { once } from 'node:events';
import { jest } from '@jest/globals';
import express from 'express';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { encode } from 'uqr';
import { Api } from '@paraph/client';
import { createApp } from '../../examples/medication-order/app';
import { useSite } from '../site';
import { freePort } from '../site/child';
import { describeInChromium } from './chromium';
import { inspect, shoot, watchedPages } from './pages/inspect';
import { member, sign } from './pages/members';
import { fill, pair, poolLink, press, see } from './pages/steps';

jest.setTimeout(240_000);

describeInChromium('the medication-order example', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let site, server, appUrl, ward, ada, ben;
  /** What the app adds to its answers. */
  let headers;

  async function nurse(groupId, username, name) {
    const person = await member(site, { username, name });
    await site.admin.call('addMember', { id: groupId, personId: person.id });
    return { ...person, badge: (await site.admin.call('issueBadge', { id: person.id })).text };
  }

  beforeAll(async () => {
    site = running.site;
    const port = await freePort();
    appUrl = `http://ward.localhost:${port}`;
    const settings = { id: 'ward', name: 'Ward orders', approvals: true, redirectUris: [`${appUrl}/callback`] };
    const { secret } = await site.admin.call('createClient', settings);
    ward = new Api(site.url, { app: { id: 'ward', secret } });
    const app = await createApp({ paraphUrl: site.url, appUrl, clientId: 'ward', clientSecret: secret });
    server = express()
      .use((_, response, next) => response.set(headers) && next(), app)
      .listen(port, '127.0.0.1');
    await once(server, 'listening');
    const { id } = await site.admin.call('createGroup', { name: 'Nurses' });
    ada = await nurse(id, 'ada', 'Ada');
    ben = await nurse(id, 'ben', 'Ben');
  });
  beforeEach(() => void (headers = {}));
  afterAll(() => server?.close());

  async function scan(page, { badge }) {
    await see(page, 'Scan your badge');
    await page.keyboard.type(`${badge}\n`);
  }

  let pools = 0;
  /** A kiosk that takes only badges, at which Ada is signed in to the app. */
  async function kioskWithAda() {
    const page = await newPage();
    await page.goto(
      await poolLink(site.admin, { name: `Ward ${++pools}`, identifiers: ['badge'], deviceSession: true }),
    );
    await page.waitForURL(`${site.url}/`);
    await page.goto(appUrl);
    await scan(page, ada);
    await sign(page, ada.hand);
    await see(page, 'Signed in as Ada');
    return page;
  }

  const orderOf = (page, patient) => page.getByRole('form', { name: patient });
  const begin = (page, patient) => orderOf(page, patient).getByRole('button', { name: 'Sign and witness' }).click();

  async function popupFor(page, patient) {
    const [popup] = await Promise.all([page.context().waitForEvent('page'), begin(page, patient)]);
    await see(popup, 'asks you to read and sign this');
    return popup;
  }

  /** Rewrites the next signature that a page sends, before the device's key signs it. */
  const alterNextSignature = (page, changes) =>
    page.evaluate((changes) => {
      const { stringify } = JSON;
      JSON.stringify = (value, ...rest) => {
        if (!value?.shown) return stringify(value, ...rest);
        if (value.nonce) JSON.stringify = stringify;
        return stringify({ ...value, ...changes }, ...rest);
      };
    }, changes);

  it('has one nurse sign and another witness at a kiosk, while the first stays signed in', async () => {
    const page = await kioskWithAda();
    const popup = await popupFor(page, 'Bed 4');
    expect([new URL(page.url()).hostname, new URL(popup.url()).hostname]).toEqual(['ward.localhost', 'localhost']);
    expect(await popup.locator('dl').innerText()).toMatch(/^Patient\s+Bed 4\s+Drug\s+morphine\s+Dose\s+5 mg$/);
    await inspect(popup, 'approval-who');

    // A dose that is changed on its way to the signature.
    await scan(popup, ada);
    const content = { title: 'Give morphine', fields: [{ label: 'Dose', value: '50 mg' }] };
    await alterNextSignature(popup, { shown: { content, meaning: 'given' } });
    await sign(popup, ada.hand);
    await see(popup, 'not what the app asked for');

    const sent = popup.waitForRequest('**/v1/approvals/sign');
    await sign(popup, ada.hand);
    const { gestures: recorded } = (await sent).postDataJSON();
    await see(popup, 'Signed by Ada');

    // The same person twice.
    await scan(popup, ada);
    await sign(popup, ada.hand);
    await see(popup, 'You have already signed this');

    await scan(popup, ben);
    await see(popup, /^Ben$/);
    await inspect(popup, 'approval-witness');
    await Promise.all([popup.waitForEvent('close', { timeout: 60_000 }), sign(popup, ben.hand)]);
    // The app has loaded again, and has asked Paraph whether Ada is still there.
    await see(page, 'Signed: given by Ada, witnessed by Ben');
    await see(page, 'Signed in as Ada');
    await shoot(page, 'approval-example');

    const receipt = await page.evaluate(async () => (await fetch('/orders/1/receipt')).text());
    const keys = createRemoteJWKSet(new URL('/v1/receipt-keys', site.url));
    const { payload } = await jwtVerify(receipt, keys, {
      issuer: site.url,
      audience: 'ward',
      typ: 'paraph-receipt+jwt',
    });
    const how = { acr: 'shared', amr: ['signature', 'badge'], device_id: payload.signatures[0].device_id };
    expect(payload.signatures).toMatchObject([
      { meaning: 'given', sub: ada.id, ...how },
      { meaning: 'witnessed', sub: ben.id, ...how },
    ]);
    const verify = (dose) => site.cli(['receipt', 'verify', '-', '--field', `Dose=${dose}`], {}, receipt);
    expect(await verify('5 mg')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Valid/) });

    // A dose that is changed after it was signed.
    expect(await verify('50 mg')).toMatchObject({ status: 1, stdout: expect.stringContaining('signed as “5 mg”') });
    await orderOf(page, 'Bed 4').getByLabel('Dose').fill('50 mg');
    await orderOf(page, 'Bed 4').getByRole('button', { name: 'Save' }).click();
    await see(page, 'Not valid: the order was changed after it was signed');

    // Ada's gesture from the first order, sent again for the second.
    const second = await popupFor(page, 'Bed 7');
    await scan(second, ada);
    await alterNextSignature(second, { gestures: recorded });
    await sign(second, ada.hand);
    await see(second, /didn’t match/);
    const [refusal] = (await site.admin.call('listAudit', { search: 'sign-in.rejected' })).items;
    expect(refusal).toMatchObject({ personId: ada.id, detail: { cause: 'replay' } });
    const code = new URL(second.url()).hash.slice(1);
    expect(await ward.call('checkApproval', { code })).toMatchObject({ status: 'pending', position: 0 });
  });

  it('hears of a decline through a policy that cuts the popup off, and redirects where popups are blocked', async () => {
    headers = { 'cross-origin-opener-policy': 'same-origin' };
    const page = await kioskWithAda();
    const popup = await popupFor(page, 'Bed 7');
    expect(await popup.evaluate(() => opener)).toBeNull();
    await press(popup, 'Decline');
    await fill(popup, 'Reason (optional)', 'Wrong patient');
    await Promise.all([popup.waitForEvent('close'), press(popup, 'Decline')]);
    await see(page, 'Not signed: declined');

    await page.evaluate(() => {
      const { open } = window;
      window.open = (url, target) => (target === '_blank' ? null : open(url, target));
    });
    await begin(page, 'Bed 7');
    for (const person of [ada, ben]) {
      await see(page, person === ada ? 'To sign now: Ada' : 'Signed by Ada');
      await scan(page, person);
      await sign(page, person.hand);
    }
    await page.waitForURL(`${appUrl}/`);
    await orderOf(page, 'Bed 7').getByText('Signed: given by Ada, witnessed by Ben').waitFor();
    await see(page, 'Signed in as Ada');
  });

  it('shows text as it was sent, only on a known device, and hands the witness a link', async () => {
    const fields = [
      { label: '<img src=x>', value: '<b>1  0</b> &amp;\nsecond line' },
      { label: 'מינון', value: `5 מ״ג ${'x'.repeat(300)}` },
    ];
    const signers = [{ meaning: 'checked' }, { meaning: 'released', username: 'ben' }];
    const document = { name: 'batch.pdf', sha256: 'ab'.repeat(32) };
    const { id, link } = await ward.call('createApproval', {
      title: 'Release <i>batch</i>',
      fields,
      document,
      signers,
    });
    const page = await newPage();
    await page.goto(link);
    await see(page, 'this browser is neither');
    expect(await page.content()).not.toContain('batch');

    const checker = await member(site);
    await pair(page, checker.own);
    await page.goto(link);
    await see(page, 'Release <i>batch</i>');
    expect(await page.locator('dd').allInnerTexts()).toEqual(fields.map(({ value }) => value));
    await inspect(page, 'approval-own-device');
    // The signature arrives, and its answer does not.
    await page.route('**/v1/approvals/sign', (route) => route.fetch().then(() => route.abort()));
    await sign(page, checker.hand);
    await see(page, 'Somebody else signs next');
    await inspect(page, 'approval-hand-over');
    await ward.call('cancelApproval', { id });
    await see(page, 'Withdrawn');
  });

  it("keeps a witness's badge from another window that watches the same camera", async () => {
    const home = await kioskWithAda();
    await home.context().grantPermissions(['camera']);
    // Each window's camera sees the code that is in the browser's storage.
    await home.context().addInitScript(() => {
      navigator.mediaDevices.getUserMedia = async () => {
        const pen = Object.assign(document.createElement('canvas'), { width: 300, height: 300 }).getContext('2d');
        setInterval(() => {
          pen.fillStyle = 'white';
          pen.fillRect(0, 0, 300, 300);
          pen.fillStyle = 'black';
          for (const [y, row] of JSON.parse(localStorage.inView ?? '[]').entries()) {
            row.forEach((isDark, x) => isDark && pen.fillRect(40 + 6 * x, 40 + 6 * y, 6, 6));
          }
        }, 100);
        return pen.canvas.captureStream();
      };
    });
    const show = ({ badge }) =>
      home.evaluate((squares) => (localStorage.inView = squares), JSON.stringify(encode(badge).data));
    await home.goto(site.url);
    await see(home, 'Hello, Ada');
    const { link } = await ward.call('createApproval', { title: 'Waste 2 mg', signers: [{ meaning: 'witnessed' }] });
    const popup = await home.context().newPage();
    await popup.goto(link);
    await see(popup, 'Scan your badge');
    await show(ben);
    await sign(popup, ben.hand);
    await see(popup, 'collect the receipt');
    await see(home, 'Hello, Ada');

    await popup.close();
    await Promise.all([home.waitForResponse('**/v1/badge-scans'), show(ada)]);
    await show(ben);
    await see(home, /^Ben$/);
  });

  it('takes the content off a kiosk that is left alone', async () => {
    const page = await newPage();
    await page.goto(await poolLink(site.admin, { name: 'Corridor' }));
    await page.waitForURL(`${site.url}/`);
    const { link } = await ward.call('createApproval', { title: 'Give heparin', signers: [{ meaning: 'given' }] });
    await page.clock.install();
    await page.goto(`${link.replace('#', '?window=other#')}`);
    await see(page, 'Give heparin');
    await inspect(page, 'approval-kiosk');
    expect(await page.title()).not.toContain('heparin');
    await page.clock.fastForward('03:01');
    await see(page, 'Not signed yet');
    expect(await page.content()).not.toContain('heparin');
    await page.reload();
    await see(page, 'Nothing to sign');
  });
});
