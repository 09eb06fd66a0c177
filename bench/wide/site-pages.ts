import type { TouchCapture } from '@paraph/contracts';
import { median } from '@paraph/signal';
import type { Page } from 'playwright-core';
import { visitAs } from '../../test/browser/pages/admin-visit';
import { pad, see } from '../../test/browser/pages/steps';
import { draw } from '../../test/browser/pointer-driver';
import type { Figures } from '../timing';
import { askApproval } from './approvals';
import { untilShownMs, withTab } from './tab';
import type { Ward } from './ward';

/** The medians of three rounds, after one that fills the browser's cache. */
async function typicalOf(round: () => Promise<Figures>): Promise<Figures> {
  const rounds: Figures[] = [];
  while (rounds.length < 4) rounds.push(await round());
  return Object.fromEntries(
    Object.keys(rounds[0]).map((key) => [key, median(rounds.slice(1).map((each) => each[key]))]),
  );
}

/** The waits of somebody at a kiosk. The time that they take to write is not counted. */
async function timeKiosk(page: Page, ward: Ward, scale: number): Promise<Figures> {
  const { nurse, app, samlApp } = ward;
  async function scanMs(): Promise<number> {
    await page.keyboard.type(nurse.badge);
    return untilShownMs(page, () => page.keyboard.press('Enter'), 'Night Nurse');
  }
  async function writeUntilMs(text: string): Promise<number> {
    await draw(pad(page), nurse.hand.next().capture as TouchCapture);
    const pressDone = () => page.evaluate(() => document.querySelector<HTMLElement>('.pad .primary:enabled')?.click());
    return untilShownMs(page, pressDone, text);
  }
  const openMs = (url: string, text: string) => untilShownMs(page, () => page.goto(url, { waitUntil: 'commit' }), text);

  await page.goto(ward.kioskLink);
  await see(page, 'Scan your badge');
  return typicalOf(async () => ({
    pageAppToSignInMs: await openMs((await app.request({ prompt: 'login' })).url.href, 'Scan your badge'),
    pageBadgeMs: await scanMs(),
    pageGestureToAppMs: await writeUntilMs('Back at the app'),
    pageSamlByCookieMs: await openMs(await samlApp.library().getAuthorizeUrlAsync('', {}), 'Welcome'),
    pageApprovalMs: await openMs((await askApproval(ward, scale)).link, 'Sign as'),
    pageSignatureMs: await scanMs().then(() => writeUntilMs('The app can now collect the receipt')),
  }));
}

/** The search includes the quarter of a second for which the page waits for more typing. */
async function timeAuditPage(page: Page, { site }: Ward): Promise<Figures> {
  await visitAs(page, site, '/account');
  return typicalOf(async () => {
    await page.goto('about:blank');
    return {
      pageAuditMs: await untilShownMs(
        page,
        () => page.goto(`${site.url}/admin/audit`, { waitUntil: 'commit' }),
        'signed an approval',
      ),
      pageAuditSearchMs: await untilShownMs(page, () => page.getByRole('searchbox').fill('importer'), 'Importer'),
    };
  });
}

export const timePages = async (ward: Ward, scale: number): Promise<Figures> => ({
  ...(await withTab((page) => timeKiosk(page, ward, scale))),
  ...(await withTab((page) => timeAuditPage(page, ward))),
});
