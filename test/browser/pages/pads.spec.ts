import { setTimeout as sleep } from 'node:timers/promises';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import { useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { draw } from '../pointer-driver';
import { shoot, watchedPages } from './inspect';
import {
  drawDigits,
  fill,
  giveSamples,
  invite,
  joinByPassword,
  nextAmr,
  pad,
  poolLink,
  press,
  see,
  write,
  writeDigits,
  writer,
} from './steps';

/** The same path with the pen lifted halfway along, for `pauseMs`. */
function withPause(capture, pauseMs) {
  const later = (i) => Number(i >= capture.t.length / 2);
  const t = capture.t.map((time, i) => time + pauseMs * later(i));
  return { ...capture, t, stroke: capture.stroke.map((stroke, i) => stroke + later(i)) };
}

/** Playwright's clock runs at the real pace until it is moved on. It also restamps events, which is undone here. */
async function allowSkippingAhead(page) {
  await page.addInitScript(() => (globalThis.stamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp')));
  await page.clock.install();
  await page.addInitScript(() => Object.defineProperty(Event.prototype, 'timeStamp', globalThis.stamp));
}

const strokesOf = ({ stroke }) => new Set(stroke).size;

describeInChromium('the pads, on real timers', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  const linkFor = async (username) => (await invite(running.site.admin, { username })).link;
  const nextGesture = async (page) => (await page.waitForRequest('**/v1/attempts')).postDataJSON();

  it('lets no pause cut a passcode, and needs no tap once it knows how long that is', async () => {
    const [page, own] = [await newPage(), writer(1)];
    const taken = page.locator('.progress button');
    await page.goto(await linkFor('ada'));
    await press(page, 'Agree and start');
    await draw(pad(page), own.sample(0));
    await sleep(2500);
    await see(page, 'Press Done when you have finished');
    await press(page, 'Done');

    const scrap = { kind: 'touch', t: [0, 50, 100], x: [0, 5, 10], y: [0, 1, 0], stroke: [0, 0, 0] };
    await draw(pad(page), scrap);
    await sleep(2500);
    expect(await taken.count()).toBe(1);
    await press(page, 'Erase');
    await draw(pad(page), own.sample(1));
    await taken.nth(1).waitFor();
    for (const n of [2, 3, 4]) await write(page, own.sample(n));

    await see(page, 'Now try it');
    const hesitant = withPause(own.sample(5), 1200);
    const [sent] = await Promise.all([nextGesture(page), draw(pad(page), hesitant, { paced: true })]);
    expect(strokesOf(sent.gestures[0].capture)).toBe(strokesOf(hesitant));
  });

  it('keeps slow digits whole and quick ones apart, and forgets half a PIN', async () => {
    const [page, hand] = [await newPage(), syntheticDigitWriter(1)];
    await allowSkippingAhead(page);
    await page.goto(await linkFor('katherine'));
    await press(page, 'Other gestures');
    await press(page, 'Drawn PIN');
    await press(page, 'Agree and start');
    await fill(page, 'PIN', '4075');
    await press(page, 'Continue');
    await giveSamples(page, (n) => writeDigits(page, hand.draw('4075', n)));
    await see(page, 'Now try it');
    await drawDigits(page, hand.draw('40', 3).digits);
    await see(page, 'or press Done');
    await page.clock.fastForward(61_000);
    await see(page, 'Draw the first digit');

    const digits = hand.draw('4075', 4).digits.map((digit, place) => (place === 1 ? withPause(digit, 2500) : digit));
    await drawDigits(page, digits, { paced: true });
    const [sent] = await Promise.all([nextGesture(page), press(page, 'Done')]);
    expect(sent.gestures[0].capture.digits.map(strokesOf)).toEqual(digits.map(strokesOf));
  });

  it('keeps a one-time code that is being drawn, and sends it with no tap', async () => {
    const [page, hand] = [await newPage(), syntheticDigitWriter(2)];
    await allowSkippingAhead(page);
    await joinByPassword(page, await linkFor('dorothy'));
    await press(page, 'Add a gesture');
    await press(page, 'Drawn one-time code');
    await press(page, 'Agree and start');
    await giveSamples(page, (n) => writeDigits(page, hand.draw('0123456789', n)));
    await see(page, 'Draw these digits');
    await pad(page).waitFor();
    const code = await page.locator('.digits').textContent();
    const { digits } = hand.draw(code, 3);
    await drawDigits(page, digits.slice(0, 3));
    await page.setViewportSize({ width: 740, height: 340 });
    await shoot(page, 'code-sideways');
    await page.clock.fastForward(181_000);
    const [amr] = await Promise.all([nextAmr(page), drawDigits(page, digits.slice(3))]);
    expect(amr).toContain('drawn-code');
  });

  it.each([
    ['kiosk', { width: 1920, height: 1080 }],
    ['tablet', { width: 820, height: 1180 }],
    ['phone-sideways', { width: 740, height: 340 }],
  ])('gives the pad most of a %s, with nothing out of sight', async (name, viewport) => {
    const page = await newPage({ viewport, hasTouch: name !== 'kiosk' });
    await page.goto(await poolLink(running.site.admin, { name }));
    const { width, height } = await pad(page).boundingBox();
    await shoot(page, name);
    expect((width * height) / (viewport.width * viewport.height)).toBeGreaterThan(0.5);
    for (const part of [pad(page), ...(await page.getByRole('button').all())]) {
      const box = await part.boundingBox();
      expect(box.x + box.width).toBeLessThanOrEqual(viewport.width);
      expect(box.y + box.height).toBeLessThanOrEqual(viewport.height);
    }
  });
});
