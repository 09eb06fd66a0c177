import { writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { visitAs } from '../../test/browser/pages/admin-visit';
import { press, see } from '../../test/browser/pages/steps';
import { join } from '../../test/site/people';
import { TestSite } from '../../test/site/site';
import { onceMs, range, type Figures } from '../timing';
import { addPeople, withDatabase } from './filled-site';
import { runCommand } from './run-command';
import { untilShownMs, withTab } from './tab';

const PEOPLE = 5000;

/**
 * Generated people, each with a name, an address, a door card, two attributes, one of 50 wards and the group of their
 * intake. Another intake has other people, and another edition changes each of them.
 */
function staffList(intake: number, { edition = 0, people = PEOPLE } = {}): string {
  const rows = range(people).map((n) => {
    const [username, ward] = [`staff${intake}-${n}`, (n + edition) % 50];
    const profile = [username, `Zoë Müller ${n + edition}`, `${username}.${edition}@example.org`];
    return [...profile, `Ward ${ward};Intake ${intake}`, `${intake}${edition}${100_000 + n}`, n, ward].join();
  });
  return ['username,name,email,groups,badge,employee number,department', ...rows].join('\r\n');
}

/** While the import runs, somebody signs in again and again. */
async function timeApi(site: TestSite): Promise<Figures> {
  const [{ admin }, member, csv] = [site, await join(site), staffList(1)];
  for (let n = 0; n < 3; n++) await member.signIn();
  const importPreviewMs = await onceMs(() => admin.call('previewImport', { csv }));

  let [slowestSignInInImportMs, signInsRefusedInImport] = [0, 0];
  const importing = onceMs(() => admin.call('importPeople', { csv }));
  while (!(await Promise.race([importing, sleep(100)]))) {
    const signInMs = await onceMs(() => member.signIn().catch(() => signInsRefusedInImport++));
    slowestSignInInImportMs = Math.max(slowestSignInInImportMs, signInMs);
  }

  const sheetsMs = await onceMs(() => admin.call('issueSheets', { everyone: true, badges: 'missing' }));
  return { importPreviewMs, importMs: await importing, slowestSignInInImportMs, signInsRefusedInImport, sheetsMs };
}

/** Whole commands, from launch to exit. An import includes its preview. */
async function timeCommands(site: TestSite): Promise<Figures> {
  const at = (name: string): string => joinPath(site.dataFolder, name);
  async function importMs(csv: string, refusal?: RegExp): Promise<number> {
    await writeFile(at('staff.csv'), csv);
    return onceMs(() => runCommand(site, ['user', 'import', at('staff.csv'), '--yes', '--exact'], { refusal }));
  }
  const sheetsMs = (whom: string[], refusal?: RegExp) =>
    onceMs(() =>
      runCommand(site, ['user', 'sheets', ...whom, '--badges', '--out', at(`sheets${whom[0]}.html`)], { refusal }),
    );
  const figures = {
    importCommandMs: await importMs(staffList(2)),
    importUnchangedCommandMs: await importMs(staffList(2)),
    importAllChangedCommandMs: await importMs(staffList(2, { edition: 1 })),
    sheetsCommandMs: await sheetsMs(['--group', 'Intake 2']),
    importRefusalCommandMs10x: await importMs(staffList(4, { people: 10 * PEOPLE }), /20,?000/),
  };
  await withDatabase(site, (sql) => addPeople(sql, 7 * PEOPLE));
  return { ...figures, sheetsRefusalCommandMs10x: await sheetsMs(['--everyone'], /20,?000/) };
}

async function timePage(page: Page, site: TestSite): Promise<Figures> {
  await visitAs(page, site, '/admin/rollout/import');
  const file = { name: 'staff.csv', mimeType: 'text/csv', buffer: Buffer.from(staffList(3)) };
  const chooser = page.getByLabel('CSV file');
  await chooser.waitFor();
  const pageImportPreviewMs = await untilShownMs(page, () => chooser.setInputFiles(file), 'Import 5,000 people');
  const pageImportMs = await untilShownMs(page, () => press(page, 'Import 5,000 people'), 'Invite them');
  await page.getByRole('link', { name: 'Invite them' }).click();
  await page.getByLabel('Group').selectOption('Intake 3');
  await press(page, 'Print sheets');
  await see(page, '5,000 people will get a sheet');
  return {
    pageImportPreviewMs,
    pageImportMs,
    pageSheetsMs: await untilShownMs(page, () => press(page, 'Make sheets'), '5,000 sheets to print'),
    pageSheetsFileMs: await onceMs(() => Promise.all([page.waitForEvent('download'), press(page, 'Save as a file')])),
  };
}

/** Each interface imports 5,000 people of its own, and issues their sheets with badges. */
export async function measureRollout(): Promise<Figures> {
  const site = await TestSite.start({ parts: 'real', replicas: { identifier: 0, trainer: 0 } });
  try {
    return {
      ...(await timeApi(site)),
      ...(await withTab((page) => timePage(page, site))),
      ...(await timeCommands(site)),
    };
  } finally {
    await site.remove();
  }
}

/** The same requests under `paraph up`, with keys that end in `Embedded`. */
export async function measureEmbeddedRollout(): Promise<Figures> {
  const site = await TestSite.start({ parts: 'embedded' });
  try {
    return Object.fromEntries(Object.entries(await timeApi(site)).map(([key, value]) => [`${key}Embedded`, value]));
  } finally {
    await site.remove();
  }
}
