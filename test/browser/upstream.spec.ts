import { syntheticWriter } from '@paraph/methods/synthetic';
import { useSite } from '../site';
import { Company } from '../sso/company';
import { describeInChromium } from './chromium';
import { inspect, watchedPages } from './pages/inspect';
import { registerApp } from './pages/members';
import { giveSamples, press, see, write } from './pages/steps';

const company = await Company.listen();
afterAll(() => company.close());

describeInChromium('upstream sign-in in a browser', (openPage) => {
  const running = useSite({ env: { ...company.settings, PARAPH_UPSTREAM_NAME: 'Acme ID' } });
  const newPage = watchedPages(openPage);

  async function signInAtCompany(page) {
    await press(page, 'Continue with Acme ID');
    await page.locator('[name=who]').fill('employee-1');
    await page.keyboard.press('Enter');
  }

  it("says that it is the company's provider that is down, and not the site", async () => {
    const page = await newPage();
    await page.goto(running.site.url);
    await press(page, 'Continue with Acme ID');
    await see(page, 'Your company’s sign-in isn’t answering');
    await inspect(page, 'upstream-down');
  });

  it("takes a newcomer from an app's request to its tokens, and then guards their account", async () => {
    const { site } = running;
    company.staff.set('employee-1', { preferred_username: 'ada', name: 'Ada' });
    company.open(site.url);
    const app = await registerApp(site);
    const writer = syntheticWriter(1, { kind: 'touch', durationMs: 3000, rateHz: 40 });
    const [page, { url, redeem }] = [await newPage(), await app.request()];

    await page.goto(url.href);
    await see(page, 'Continue with Acme ID');
    await inspect(page, 'upstream-choice');
    await signInAtCompany(page);
    await see(page, 'Welcome, Ada');
    await page.reload();
    await press(page, 'Agree and start');
    await giveSamples(page, (n) => write(page, writer.sample(n)));
    await see(page, 'Now try it');
    await page.reload();
    await write(page, writer.sample(5));
    await press(page, 'I’ve saved them');
    await page.waitForURL('**/sso/*');
    await write(page, writer.sample(6));
    await see(page, 'Back at the app');
    const claims = (await redeem({ url: new URL(page.url()) })).claims();
    expect(claims).toMatchObject({ preferred_username: 'ada', amr: ['signature', 'swk', 'mfa'] });

    const stranger = await newPage();
    await stranger.goto(`${site.url}/upstream?code=theirs&state=theirs`);
    await see(stranger, 'begun in another browser');
    await stranger.getByRole('button').click();
    await signInAtCompany(stranger);
    await see(stranger, 'set up already');
    await inspect(stranger, 'upstream-refused');
  });
});
