import { useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { save, visitAs } from './admin-visit';
import { inspect, watchedPages } from './inspect';
import { fill, press, see } from './steps';

describeInChromium("the admins' pages", (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  const call = (...request) => running.site.admin.call(...request);
  const visit = async (path, options) => visitAs(await newPage(), running.site, path, options);

  it("saves only what changed of a person, and doesn't carry a tick over to a new address", async () => {
    const { id } = await call('createPerson', { username: 'ada', email: 'ada@example.org', emailVerified: true });
    const saved = async () => (await call('getPerson', { id })).person;
    const page = await visit(`/admin/people/${id}`);
    await press(page, 'Edit');
    await call('updatePerson', { id, active: false });
    await fill(page, 'Full name (optional)', 'Ada L');
    await save(page);
    await see(page, 'Ada L');
    expect(await saved()).toMatchObject({ name: 'Ada L', active: false, emailVerified: true });

    await press(page, 'Edit');
    await page.locator('[name=email]').fill('new@example.org');
    await save(page);
    await see(page, 'new@example.org');
    expect(await saved()).toMatchObject({ emailVerified: false });
  });

  it('undoes no change that was made elsewhere to a pool, an app, a group or the policy', async () => {
    const pool = await call('createPool', { name: 'Hall', everyone: true });
    const app = { id: 'wiki', redirectUris: ['https://wiki.example.org/callback'] };
    await call('createClient', app);
    const group = await call('createGroup', { name: 'Nurses' });

    const page = await visit('/admin/pools');
    await press(page, 'Edit');
    await call('updatePool', { id: pool.id, everyone: false });
    await fill(page, 'Name', 'Lobby');
    await save(page);
    expect((await call('listPools')).items).toMatchObject([{ name: 'Lobby', everyone: false }]);

    await page.goto(`${running.site.url}/admin/apps`);
    await press(page, 'Edit');
    await call('replaceClient', { ...app, minimumAcr: 'personal' });
    await page.locator('[name=name]').fill('Wiki');
    await save(page);
    expect(await call('getClient', { id: 'wiki' })).toMatchObject({ ...app, name: 'Wiki', minimumAcr: 'personal' });

    await page.goto(`${running.site.url}/admin/groups`);
    await press(page, 'Rename');
    await call('renameGroup', { id: group.id, name: 'Ward' });
    await save(page, 'Rename');
    expect((await call('listGroups')).items).toMatchObject([{ name: 'Ward' }]);

    await page.goto(`${running.site.url}/admin/settings`);
    await press(page, 'Change strictness');
    await call('setPolicy', { strictness: 'strict' });
    await save(page);
    expect(await call('getPolicy')).toMatchObject({ strictness: 'strict' });
  });

  it('keeps a search on Back', async () => {
    for (const username of ['grace', 'hedy']) await call('createPerson', { username });
    const page = await visit('/admin/people');
    const link = (name) => page.getByRole('link', { name });
    await link('hedy').waitFor();
    await page.getByRole('searchbox').fill('gra');
    await link('hedy').waitFor({ state: 'detached' });
    await link('grace').click();
    await page.getByRole('heading', { name: 'grace' }).waitFor();
    await page.goBack();
    await link('grace').waitFor();
    expect([await page.getByRole('searchbox').inputValue(), await link('hedy').count()]).toEqual(['gra', 0]);
  });

  it('shows someone who is no admin none of it', async () => {
    const page = await visit('/admin/people', { admin: false });
    await see(page, 'This page is for admins');
    expect(await page.locator('a[href^="/admin"]').count()).toBe(0);
    await inspect(page, 'not-an-admin');
  });
});
