// Records docs/images/sign-in.gif from the last build, with Chromium and ffmpeg: `npx tsx test/recording/main.ts`.
// The page's clock is moved one frame at a time, so the result has the same pace on any machine, and shows no speed.
import { execFileSync } from 'node:child_process';
import type { TouchCapture } from '@paraph/contracts';
import type { Page } from 'playwright-core';
import { FakeCamera } from '../browser/fake-camera';
import { launchChromium } from '../browser/launch-chromium';
import { visitAs } from '../browser/pages/admin-visit';
import { pad, poolLink, press, see } from '../browser/pages/steps';
import { placed } from '../browser/pointer-driver';
import { Hand, kiosk, TestSite, worker } from '../site';
import { App } from '../sso/app';
import { writeWord } from './handwriting';

const OUTPUT = 'docs/images/sign-in.gif';
const VIEWPORT = { width: 800, height: 660 };
const FRAME_MS = 40;
const NAME = 'Night nurse';

const frames: Buffer[] = [];

async function shoot(page: Page, durationMs = FRAME_MS): Promise<void> {
  const png = await page.screenshot();
  for (let ms = 0; ms < durationMs; ms += FRAME_MS) frames.push(png);
}

/** The app is a stand-in, which shows the name from the ID token that it got. */
const appPage = (name: unknown): string => `<!doctype html><meta charset="utf-8">
  <body style="margin: 0; font: 22px/2.4 sans-serif; color: #1f2937">
  <header style="display: flex; justify-content: space-between; padding: 8px 40px; color: white; background: #0f766e">
    <b>Ward rota</b> Signed in as ${String(name)}</header>
  <main style="padding: 16px 40px"><h1 style="font-size: 34px; margin: 0">Tonight</h1>
  ${['21:00 Handover', '22:00 Medication round', '02:00 Observations', '06:30 Notes for the day shift']
    .map((task) => `<div style="border-top: 1px solid #d1d5db">${task}</div>`)
    .join('')}`;

async function printBadge(admin: Page): Promise<Buffer> {
  await press(admin, 'Issue a badge');
  await press(admin, 'Issue');
  await see(admin, '1 badge to print');
  await admin.emulateMedia({ media: 'print' });
  return admin.locator('.qr-badge').screenshot();
}

async function filmWriting(page: Page, capture: TouchCapture): Promise<void> {
  const points = placed(capture, await pad(page).boundingBox());
  const cdp = await page.context().newCDPSession(page);
  const startMs = Date.now();
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', i: number) =>
    cdp.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: type === 'touchEnd' ? [] : [points[i]],
      timestamp: (startMs + capture.t[i]) / 1000,
    });
  for (let [i, ms] = [0, 0]; i < points.length; ms += FRAME_MS) {
    for (; capture.t[i] <= ms; i++) await touch(i ? 'touchMove' : 'touchStart', i);
    await page.clock.runFor(FRAME_MS);
    await shoot(page);
  }
  await touch('touchEnd', points.length - 1);
  for (let ms = 0; ms < 1200; ms += FRAME_MS) {
    await page.clock.runFor(FRAME_MS);
    await shoot(page);
  }
}

const camera = new FakeCamera();
const site = await TestSite.start({ parts: 'embedded' });
const browser = await launchChromium(camera.flags);
try {
  const hand = new Hand({ sample: writeWord });
  const nurse = await worker(site, await kiosk(site), { username: 'night-nurse', name: NAME, hand, sensor: 'finger' });
  await site.admin.call('revokeBadge', { id: nurse.badgeId });
  const admin = await visitAs(await browser.newPage(), site, `/admin/people/${nurse.id}`);
  const badge = await printBadge(admin);

  const app = await App.register(site, { name: 'Ward rota' });
  const { url, redeem } = await app.request();
  app.pages = async (request, response) => {
    const tokens = request.url?.startsWith('/callback') && (await redeem({ url: new URL(request.url, app.url) }));
    response.end(tokens ? appPage(tokens.claims()?.name) : '');
  };

  const page = await browser.newPage({ viewport: VIEWPORT, hasTouch: true, permissions: ['camera'] });
  const pause = async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await page.clock.install();
  await page.goto(await poolLink(site.admin, { name: 'Ward', identifiers: ['badge'] }));
  await see(page, 'Scan your badge');
  await page.goto(url.href);
  await page.waitForFunction(() => document.querySelector('video')?.currentTime);
  await pause();
  await shoot(page, 1000);

  await camera.show(badge, admin);
  // The fake camera gives five pictures a second.
  await admin.waitForTimeout(1500);
  await shoot(page, 1400);
  await page.clock.resume();
  await pad(page).waitFor();
  camera.showNothing();
  await pause();
  await shoot(page, 1200);

  await filmWriting(page, hand.next().capture as TouchCapture);
  await page.clock.resume();
  await see(page, `Signed in as ${NAME}`);
  await shoot(page, 2400);
} finally {
  await browser.close();
  await site.remove();
  camera.remove();
}

const input = ['-f', 'image2pipe', '-framerate', String(1000 / FRAME_MS), '-i', '-'];
const palette = 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none';
execFileSync('ffmpeg', ['-y', '-v', 'error', ...input, '-vf', palette, OUTPUT], { input: Buffer.concat(frames) });
