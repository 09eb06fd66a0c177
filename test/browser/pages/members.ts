import type { Request } from '@paraph/client';
import type { TouchCapture } from '@paraph/contracts';
import type { Page } from 'playwright-core';
import { Hand, join, type Member } from '../../site/people';
import type { TestSite } from '../../site/site';
import { App } from '../../sso/app';
import { PASSWORD, see, write, writer } from './steps';

let seed = 100;

export const newHand = (): Hand => new Hand(writer(++seed));

/** Someone who has joined through the API, with a password and a passcode for a mouse. */
export const member = (site: TestSite, fields: Parameters<typeof join>[1] = {}): Promise<Member> =>
  join(site, { hand: newHand(), gesture: { sensor: 'mouse' }, password: PASSWORD, ...fields });

export const sign = (page: Page, hand: Hand): Promise<void> => write(page, hand.next().capture as TouchCapture);

export async function registerApp(site: TestSite, settings?: Partial<Request<'createClient'>>): Promise<App> {
  const app = await App.register(site, { name: 'Wiki', ...settings });
  app.pages = (_, response) => response.end('Back at the app');
  return app;
}

/** Opens the app, and gives its tokens once `signIn` has dealt with Paraph's page. */
export async function openApp(page: Page, app: App, signIn?: () => Promise<unknown>, params?: Record<string, string>) {
  const { url, redeem } = await app.request(params);
  await page.goto(url.href);
  await signIn?.();
  await see(page, 'Back at the app');
  return redeem({ url: new URL(page.url()) });
}
