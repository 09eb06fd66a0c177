import type { Api, Request } from '@paraph/client';
import type { DigitsCapture, TouchCapture } from '@paraph/contracts';
import { syntheticWriter } from '@paraph/methods/synthetic';
import type { Locator, Page } from 'playwright-core';
import { draw, type DrawOptions } from '../pointer-driver';

export const PASSWORD = 'plum orbit lantern';

/** The dialog that is on top, or else the page. */
const front = (page: Page): Locator => page.locator('body, dialog').last();

export const press = (page: Page, name: string | RegExp): Promise<void> =>
  front(page).getByRole('button', { name }).first().click();

export const fill = (page: Page, label: string, value: string): Promise<void> =>
  front(page).getByLabel(label, { exact: true }).fill(value);

export async function see(page: Page, text: string | RegExp): Promise<void> {
  try {
    await page.getByText(text).first().waitFor();
  } catch (cause) {
    throw new Error(`Expected ${text}, but the page says:\n${await front(page).innerText()}`, { cause });
  }
}

/** Preact runs effects a frame after it renders, and only then has a page set its timers. */
export const timersSet = (page: Page): Promise<unknown> =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));

export const pad = (page: Page, phase = 'ready'): Locator => page.locator(`[data-phase="${phase}"] .surface`);

/** Presses the pad's Done in one step, unless the pad has finished by itself, as it may have on a slow machine. */
const finish = (page: Page): Promise<void> =>
  page.evaluate(() => document.querySelector<HTMLElement>('.pad .primary:enabled')?.click());

/** Draws on the pad once it listens, presses Done, and waits until the drawing has been taken. */
export async function write(page: Page, capture: TouchCapture, options?: DrawOptions): Promise<void> {
  await draw(pad(page), capture, options);
  await finish(page);
  await pad(page, 'recording').waitFor({ state: 'detached' });
}

/** Whether a mark can still be seen after a moment, with the button held. It is too small to count as a gesture. */
export async function inkLingers(page: Page): Promise<boolean> {
  await pad(page).hover({ position: { x: 50, y: 50 } });
  await page.mouse.down();
  await pad(page, 'recording').hover({ position: { x: 55, y: 50 } });
  const lingers = await page.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 500));
    return canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  });
  await page.mouse.up();
  return Boolean(lingers);
}

/** Draws each digit in the box that the pad points to. */
export async function drawDigits(page: Page, digits: TouchCapture[], options?: DrawOptions): Promise<void> {
  for (const digit of digits) await draw(pad(page).locator('.box.next'), digit, options);
}

export async function writeDigits(page: Page, { digits }: DigitsCapture): Promise<void> {
  await drawDigits(page, digits);
  await finish(page);
}

/** Makes an enrolment's samples for as long as the page asks for them, and says how many that took. */
export async function giveSamples(page: Page, make: (n: number) => Promise<void>): Promise<number> {
  await page.locator('.progress, .segments').first().waitFor();
  await make(0);
  const marks = page.locator('.progress li');
  await marks.getByRole('button').waitFor();
  const count = await marks.count();
  for (let n = 1; n < count; n++) {
    await marks
      .getByRole('button')
      .nth(n - 1)
      .waitFor();
    await make(n);
  }
  return count;
}

export async function invite(admin: Api, person: Request<'createPerson'>): Promise<{ id: string; link: string }> {
  const { id } = await admin.call('createPerson', person);
  return { id, link: (await admin.call('invitePerson', { id })).link };
}

/** A shared device's link, for a new pool that is open to everyone. */
export async function poolLink(admin: Api, pool: Request<'createPool'>): Promise<string> {
  const { id } = await admin.call('createPool', { everyone: true, ...pool });
  return (await admin.call('issuePoolToken', { id })).link;
}

/** Someone whose gestures take three seconds. */
export const writer = (seed: number, kind: 'touch' | 'imu' | 'air' = 'touch') =>
  syntheticWriter(seed, { kind, durationMs: 3000, rateHz: kind === 'touch' ? 40 : 60 });

/** The quickest way to an account page. Gives the recovery codes. */
export async function joinByPassword(page: Page, link: string): Promise<string[]> {
  await page.goto(link);
  await press(page, 'Use a password instead');
  await fill(page, 'New password', PASSWORD);
  await press(page, 'Continue');
  return keepCodes(page);
}

export async function keepCodes(page: Page): Promise<string[]> {
  await see(page, 'Save your recovery codes');
  const codes = await page.locator('.codes li').allTextContents();
  await press(page, 'I’ve saved them');
  await see(page, 'Signed in as');
  return codes;
}

/** For someone who joined by password, whose sign-in therefore begins with it. */
export async function signInByPassword(page: Page): Promise<void> {
  await fill(page, 'Password', PASSWORD);
  await page.keyboard.press('Enter');
}

/** The `amr` of the next accepted attempt, as the server answered it. */
export async function nextAmr(page: Page): Promise<string[]> {
  const response = await page.waitForResponse((each) => each.url().endsWith('/v1/attempts') && each.ok(), {
    timeout: 90_000,
  });
  return (await response.json()).amr;
}

/** Pairs the browser as another device of someone who has joined through the API, and leaves it on their account. */
export async function pair(page: Page, own: Api): Promise<void> {
  await page.goto((await own.call('createPairing')).link);
  await press(page, /^Pair$/);
  await see(page, 'Confirm this device');
  const { devices } = await own.call('getAccount');
  for (const { id } of devices.filter(({ unconfirmed }) => unconfirmed)) await own.call('confirmMyDevice', { id });
  await see(page, 'Signed in as');
}

export async function typeUsername(page: Page, username: string): Promise<void> {
  await press(page, 'Type your username');
  await fill(page, 'Username', username);
  await press(page, 'Continue');
}

/** All that the browser stores for the site, but for its cookies. */
export const storedIn = (page: Page): Promise<string> =>
  page.evaluate(async () => {
    const done = (request: IDBRequest) =>
      new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('paraph'));
    const store = database.transaction('devices').objectStore('devices');
    const keys = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    return JSON.stringify([keys, sessionStorage, localStorage, history.state]);
  });
