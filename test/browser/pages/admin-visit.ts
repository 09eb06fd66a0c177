import type { Page } from 'playwright-core';
import type { TestSite } from '../../site/site';
import { invite, joinByPassword, press } from './steps';

let visitors = 0;

/** Opens a path as a new person, who is an admin unless that is turned off. */
export async function visitAs(page: Page, site: TestSite, path: string, { admin = true } = {}): Promise<Page> {
  await joinByPassword(page, (await invite(site.admin, { username: `visitor-${++visitors}`, admin })).link);
  await page.goto(site.url + path);
  return page;
}

/** Submits a dialog, and waits for it to close. */
export async function save(page: Page, button = 'Save'): Promise<void> {
  await press(page, button);
  await page.locator('dialog').waitFor({ state: 'detached' });
}
