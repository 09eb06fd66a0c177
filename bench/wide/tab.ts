import type { Page } from 'playwright-core';
import { launchChromium } from '../../test/browser/launch-chromium';
import { onceMs } from '../timing';

export async function withTab<Result>(work: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await launchChromium();
  try {
    // `untilShownMs` evaluates code in the page, which the pages' policy forbids.
    return await work(await browser.newPage({ bypassCSP: true }));
  } finally {
    await browser.close();
  }
}

/** From the start of an action until the page shows some text. It looks at each frame, where a locator would back off. */
export const untilShownMs = (page: Page, action: () => Promise<unknown>, text: string): Promise<number> =>
  onceMs(async () => {
    await action();
    await page
      .waitForFunction((wanted) => document.querySelector('body')?.innerText.includes(wanted), text)
      .catch(async (cause: unknown) => {
        throw new Error(`Expected ${text}, but the page says:\n${await page.innerText('body')}`, { cause });
      });
  });
