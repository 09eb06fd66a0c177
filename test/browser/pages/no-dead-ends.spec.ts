import * as oidc from 'openid-client';
import { join, useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { inspect, watchedPages } from './inspect';
import { registerApp } from './members';
import {
  fill,
  giveSamples,
  invite,
  joinByPassword,
  keepCodes,
  pair,
  PASSWORD,
  poolLink,
  press,
  see,
  signInByPassword,
  write,
  writer,
  timersSet,
} from './steps';

const MINUTE = 60_000;

describeInChromium('a way on', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let site;
  beforeAll(() => void (site = running.site));

  /** The server does its work once, and the page never hears of it. */
  const loseReply = (page, path) =>
    page.route(`**${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

  const devicesOf = async ({ id }) => (await site.admin.call('getPerson', { id })).devices;

  describe('after a lost reply', () => {
    it('finishes an enrolment, whose recovery codes then survive a reload', async () => {
      const [page, person, hand] = [await newPage(), await invite(site.admin, { username: 'lost-reply' }), writer(1)];
      await page.goto(person.link);
      await loseReply(page, '/invitations/accept');
      await press(page, 'Agree and start');
      await giveSamples(page, (n) => write(page, hand.sample(n)));
      await press(page, 'Try again');
      await see(page, 'Now try it');
      await page.reload();
      await write(page, hand.sample(5));
      expect(await keepCodes(page)).toHaveLength(10);
      expect(await devicesOf(person)).toHaveLength(1);
      expect(await page.evaluate(() => sessionStorage.getItem('welcome'))).toBeNull();
    });

    it('finishes an enrolment after a reload, when the invitation looks spent', async () => {
      const [page, person] = [await newPage(), await invite(site.admin, { username: 'reloaded' })];
      await page.goto(person.link);
      await loseReply(page, '/invitations/accept');
      await press(page, 'Use a password instead');
      await fill(page, 'New password', PASSWORD);
      await press(page, 'Continue');
      await see(page, 'can’t be reached');
      await page.reload();
      expect(await keepCodes(page)).toHaveLength(10);
      expect(await devicesOf(person)).toHaveLength(1);
    });

    it('takes the same recovery code again, even after a reload', async () => {
      const [page, person] = [await newPage(), await join(site)];
      async function recover() {
        await page.goto(site.url);
        await press(page, /recovery code/i);
        await fill(page, 'Username', person.username);
        await fill(page, 'Recovery code', person.recoveryCodes[0]);
        await page.keyboard.press('Enter');
      }
      await loseReply(page, '/devices/recover');
      await recover();
      await see(page, 'can’t be reached');
      await loseReply(page, '/session-cookie');
      await recover();
      await see(page, 'can’t be reached');
      await page.keyboard.press('Enter');
      await see(page, 'You’re signed out everywhere else');
      expect(await site.admin.call('getPerson', { id: person.id })).toMatchObject({
        recoveryCodesLeft: 9,
        devices: [{}, {}],
      });
    });

    it('invites someone without calling their username taken', async () => {
      const page = await newPage();
      await pair(page, (await join(site, { admin: true })).own);
      await page.goto(`${site.url}/admin/people`);
      await press(page, /Invite/);
      await fill(page, 'Username', 'invited-once');
      for (const path of ['/v1/people', '/invitation']) {
        await loseReply(page, path);
        await Promise.all([page.waitForEvent('requestfailed'), page.keyboard.press('Enter')]);
        await see(page, 'can’t be reached');
      }
      await page.keyboard.press('Enter');
      await see(page, /\/enrol#/);
    });
  });

  describe("for someone outside an app's groups", () => {
    it('names the app and the account, offers another, and leads back', async () => {
      const [page, app] = [await newPage(), await registerApp(site, { groups: ['Editors'] })];
      await joinByPassword(page, (await invite(site.admin, { username: 'outsider' })).link);
      await page.goto((await app.request({ prompt: 'none' })).url.href);
      expect(new URL(page.url()).searchParams.get('error')).toBe('access_denied');

      await page.goto((await app.request()).url.href);
      await see(page, 'Wiki isn’t open to you');
      await see(page, 'You signed in as outsider');
      await inspect(page, 'outsider');
      await press(page, 'Use another account');
      await see(page, /recovery code/i);
      expect(await page.locator('body').innerText()).not.toContain('outsider');
      await press(page, 'Back to the app');
      await see(page, 'Back at the app');
      expect(new URL(page.url()).searchParams.get('error')).toBe('access_denied');
    });

    it('forgets them at a kiosk, and lets a member in', async () => {
      const [page, app] = [await newPage(), await registerApp(site, { groups: ['Nurses'] })];
      const [visitor, nurse] = [await join(site, { password: PASSWORD }), await join(site, { password: PASSWORD })];
      const group = await site.admin.call('createGroup', { name: 'Nurses' });
      await site.admin.call('addMember', { id: group.id, personId: nurse.id });
      const { redeem } = await openAtKiosk(page, app, 'Ward');
      await signInAs(page, visitor);
      await see(page, 'Wiki isn’t open to you');
      const turnedAwayAt = page.url();
      await timersSet(page);
      await page.clock.fastForward(MINUTE + 1000);
      await page.waitForURL((url) => url.href !== turnedAwayAt);
      await page.reload();
      await signInAs(page, nurse);
      await see(page, 'Back at the app');
      expect((await redeem({ url: new URL(page.url()) })).claims().sub).toBe(nurse.id);
    });
  });

  async function openAtKiosk(page, app, name) {
    await page.clock.install();
    await page.goto(await poolLink(site.admin, { name, methods: ['password'] }));
    await page.waitForURL(`${site.url}/`);
    const request = await app.request();
    await page.goto(request.url.href);
    await see(page, 'To continue to Wiki');
    return request;
  }

  async function signInAs(page, { username }) {
    await fill(page, 'Username', username);
    await signInByPassword(page);
  }

  describe("when an app's page is left for an hour", () => {
    async function wait(page) {
      await site.advanceClock(60 * MINUTE);
      await page.clock.fastForward(60 * MINUTE);
    }

    it.each(['as it is', 'after a reload'])('still signs in %s', async (how) => {
      const [page, app, person] = [await newPage(), await registerApp(site), await join(site, { password: PASSWORD })];
      const { url, redeem } = await openAtKiosk(page, app, `Idle ${how}`);
      const expired = page.url();
      if (how === 'as it is') await wait(page);
      else await site.advanceClock(60 * MINUTE).then(() => page.reload());
      await page.waitForURL(({ href, pathname }) => href !== expired && pathname.startsWith('/sso/'));
      await signInAs(page, person);
      await see(page, 'Back at the app');
      expect(new URL(page.url()).searchParams.get('state')).toBe(url.searchParams.get('state'));
      expect((await redeem({ url: new URL(page.url()) })).claims().sub).toBe(person.id);
    });

    it('leads back to an app that pushed its request, which cannot be made again', async () => {
      const [page, app] = [await newPage(), await registerApp(site)];
      const pushed = Object.fromEntries((await app.request()).url.searchParams);
      await page.clock.install();
      await page.goto((await oidc.buildAuthorizationUrlWithPAR(app.config, pushed)).href);
      await see(page, 'Back to the app');
      await wait(page);
      await see(page, 'This sign-in has expired');
      await inspect(page, 'request-expired');
      await page.reload();
      await page.getByRole('link', { name: 'Back to the app' }).click();
      await see(page, 'Back at the app');
    });
  });
});
