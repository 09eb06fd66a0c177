import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fetchPrintedWords, printableFile, sheetPages } from '@paraph/print';
import { kiosk as apiKiosk, Scim, useSite, worker } from '../../site';
import { describeInChromium } from '../chromium';
import { inspect, watchedPages } from './inspect';
import { newHand, registerApp, sign } from './members';
import { invite, joinByPassword, pad, poolLink, press, see, timersSet } from './steps';

describeInChromium('languages', (openPage) => {
  const folder = mkdtempSync(join(tmpdir(), 'paraph-languages-'));
  writeFileSync(join(folder, 'it.yaml'), 'messages:\n  signIn.title: <b>Accedi</b>');
  afterAll(() => rmSync(folder, { recursive: true }));
  const running = useSite({ env: { PARAPH_LANGUAGES_FOLDER: folder } });
  const newPage = watchedPages(openPage);
  const isIn = (page, tag) => page.locator(`html[lang="${tag}"]`).waitFor();
  const turnSwitch = (page, tag) => page.locator('footer select').selectOption(tag);

  it("follows the browser, and before it an app's ui_locales, and downloads no other language", async () => {
    const page = await newPage({ locale: 'de-AT' });
    const fetched = [];
    page.on('request', (request) => fetched.push(...(/\/languages\/(\w+)/.exec(request.url())?.slice(1) ?? [])));
    await page.goto(running.site.url);
    await see(page, 'Dieses Gerät koppeln');
    await see(page, 'Maschinelle Übersetzung');
    await inspect(page, 'language-german');
    expect(new Set(fetched.splice(0))).toEqual(new Set(['de']));

    await page.goto((await (await registerApp(running.site)).request({ ui_locales: 'xx it-CH fr' })).url.href);
    await see(page, '<b>Accedi</b>');
    await isIn(page, 'it');
    expect(new Set(fetched)).toEqual(new Set(['it']));
  });

  it('follows each badge at a kiosk, and keeps no choice for the next person', async () => {
    const { site } = running;
    const hand = newHand();
    const polish = await worker(site, await apiKiosk(site), { hand, sensor: 'mouse' });
    await site.admin.call('updatePerson', { id: polish.id, language: 'pl_pl' });
    const page = await newPage();
    await page.goto(await poolLink(site.admin, { name: 'Ward', identifiers: ['badge'], deviceSession: true }));
    await see(page, 'Scan your badge');

    await page.keyboard.type(`${polish.badge}\n`);
    await see(page, 'Proszę napisać sekretne słowo');
    await inspect(page, 'language-kiosk');
    await pad(page).waitFor();
    await sign(page, hand);
    await see(page, 'Dzień dobry');
    await turnSwitch(page, 'fr');
    await press(page, 'Se déconnecter');
    await see(page, 'Scan your badge');
    await isIn(page, 'en');

    await page.clock.install();
    await turnSwitch(page, 'es');
    await see(page, 'Escanee su credencial');
    await timersSet(page);
    await page.clock.fastForward(61_000);
    await see(page, 'Scan your badge');
  });

  it("keeps a person's choice, for their activity and their next sign-in", async () => {
    const page = await newPage();
    await joinByPassword(page, (await invite(running.site.admin, { username: 'ada', admin: true })).link);
    await page.getByLabel('Language of your pages').selectOption('fr');
    await see(page, 'ada a ajouté l’appareil');
    await inspect(page, 'language-account');
    await page.getByRole('link', { name: 'Administration' }).click();
    await see(page, 'Journal d’audit');
    await turnSwitch(page, 'de');
    await see(page, 'Prüfprotokoll');
    await inspect(page, 'language-admin');
    const tab = await page.context().newPage();
    await tab.goto(running.site.url);
    await see(tab, 'Bon retour');
  });

  it('prints each sheet in the language that a directory or an import gave', async () => {
    const { site } = running;
    const scim = await Scim.connect(site);
    const { id } = await scim.create('/Users', { userName: 's1', preferredLanguage: 'es-MX, en;q=0.5' });
    expect((await scim.send('PUT', `/Users/${id}`, { userName: 's1' })).body.preferredLanguage).toBe('es-MX');
    await site.admin.call('importPeople', { csv: 'username,groups,Language\ns1,New,\ns2,New,en\ns3,New,ja' });
    await site.admin.call('importPeople', { csv: 'username,Language\ns2,German' });
    const [{ id: groupId }] = (await site.admin.call('listGroups')).items;
    const wordsFor = await fetchPrintedWords(site.url);
    const sheets = sheetPages(await site.admin.call('issueSheets', { groupId })).map((draw) => draw(wordsFor));
    expect(sheets).toEqual([
      expect.stringMatching(/lang="es"[^]*Traducción automática[^]*Su código/),
      expect.stringMatching(/lang="de"[^]*Ihr Code/),
      expect.stringMatching(/lang="en"[^]*Your code/),
    ]);
  });

  it('fits a sheet with a badge on one page in every language', async () => {
    const { admin, url } = running.site;
    const { id } = await admin.call('createPerson', { username: 'long', name: 'Maximiliane Wolkenstein-Rodenegg' });
    const [draw] = sheetPages(await admin.call('issueSheets', { personIds: [id], badges: 'missing' }));
    const [page, wordsFor] = [await openPage(), await fetchPrintedWords(url)];
    const tags = ['en', 'de', 'es', 'fr', 'pl'];
    await page.setContent(
      printableFile(
        'Sheets',
        tags.map((tag) => draw(() => wordsFor(tag))),
      ),
    );
    await page.emulateMedia({ media: 'print' });
    const overflows = await page
      .locator('.sheet')
      .evaluateAll((all) => all.map((each) => each.scrollHeight - each.clientHeight));
    expect(overflows).toEqual(tags.map(() => 0));
    expect((await page.pdf({ preferCSSPageSize: true })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(
      tags.length,
    );
  });
});
