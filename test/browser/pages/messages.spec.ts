import { useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { visitAs } from './admin-visit';
import { inspect, watchedPages } from './inspect';
import { fill, press, see } from './steps';

describeInChromium("the server's messages on the pages", (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);

  it("refuses the first admin's username before any drawing", async () => {
    const { admin } = running.site;
    await admin.call('createPerson', { username: 'ada' });
    const page = await newPage();
    await page.goto((await admin.call('recoverAdmin')).link);
    for (const [username, words] of [
      ['ADA', 'That username is taken'],
      ['   ', 'The username can’t be empty.'],
    ]) {
      await page.locator('[name=username]').fill(username);
      await press(page, 'Agree and start');
      await see(page, words);
    }
    await page.locator('[name=username]').fill('grace');
    await press(page, 'Agree and start');
    await page.locator('.pad').waitFor();
  });

  it('words what a validator finds in a form', async () => {
    const page = await visitAs(await newPage(), running.site, '/admin/settings');
    await press(page, 'New token');
    await fill(page, 'Name', 'Sync');
    await press(page, 'Create');
    await see(page, 'The choice of what it may do can’t be empty.');
    await inspect(page, 'admin-token-refused');
  });
});
