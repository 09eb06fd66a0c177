import { jest } from '@jest/globals';
import { By, until } from 'selenium-webdriver';
import { useSite } from '../site';
import { canRun } from '../site/needs.js';
import { App } from '../sso/app';
import { findProgram } from './find-browsers.js';
import { OTHER_BROWSERS } from './launch-webdriver';
import { invite, writer } from './pages/steps';
import { placed } from './pointer-driver';

// Seven drawings are played in real time.
jest.setTimeout(240_000);

for (const { name, programs, launch } of OTHER_BROWSERS) {
  const missing = programs.filter((program) => !findProgram(program));
  const advice = `put ${missing.join(' and ')} on the PATH, as CONTRIBUTING.md says`;
  const isInstalled = canRun(`the test in ${name}`, !missing.length, advice);

  (isInstalled ? describe : describe.skip)(name, () => {
    const running = useSite();
    let driver, close;
    beforeAll(async () => ({ driver, close } = await launch()));
    afterAll(() => close?.());

    async function find(locator) {
      try {
        return await driver.wait(until.elementLocated(locator), 30_000);
      } catch (cause) {
        throw new Error(`No ${locator} in:\n${await driver.findElement(By.css('body')).getText()}`, { cause });
      }
    }
    const see = (text) => find(By.xpath(`//main//*[contains(., "${text}")]`));
    const press = async (label) => (await find(By.xpath(`//button[. = "${label}" and not(@disabled)]`))).click();

    async function draw(capture) {
      const surface = await find(By.css('[data-phase="ready"] .surface'));
      const points = placed(
        capture,
        await driver.executeScript('return arguments[0].getBoundingClientRect().toJSON()', surface),
      );
      const actions = driver.actions({ async: true });
      const { t, stroke } = capture;
      for (const [i, { x, y }] of points.entries()) {
        actions.pause(Math.round(t[i] - (t[i - 1] ?? t[0])), actions.mouse());
        actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 });
        if (stroke[i] !== stroke[i - 1]) actions.press();
        if (stroke[i] !== stroke[i + 1]) actions.release();
      }
      await actions.perform();
    }

    it('enrols, signs in and opens an app', async () => {
      const [{ site }, hand] = [running, writer(1)];
      const { id, link } = await invite(site.admin, { username: 'ada' });
      await driver.manage().window().setRect({ width: 1200, height: 1000 });
      await driver.get(link);
      await press('Agree and start');
      for (let n = 0; n < 5; n++) {
        await find(By.css(n ? `.progress li:nth-child(${n}) button` : '.surface'));
        await draw(hand.sample(n));
        if (n === 0) await press('Done');
      }
      await see('Now try it');
      // The pad moves the button down as it appears.
      await find(By.css('[data-phase="ready"] .surface'));
      await press('Skip');
      await press('I’ve saved them');
      await press('Sign out');

      await see('Welcome back');
      await draw(hand.sample(5));
      await see('Signed in as ada');
      await press('Sign out');
      await see('Welcome back');

      const app = await App.register(site);
      app.pages = (_, response) => response.setHeader('content-type', 'text/html').end('<main><h1>The app</h1></main>');
      const { url, redeem } = await app.request();
      await driver.get(url.href);
      await draw(hand.sample(6));
      await see('The app');
      const tokens = await redeem({ url: new URL(await driver.getCurrentUrl()) });
      expect(tokens.claims()).toMatchObject({ sub: id, amr: expect.arrayContaining(['signature']) });
    });
  });
}
