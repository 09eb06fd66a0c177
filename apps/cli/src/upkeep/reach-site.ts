import { existsSync } from 'node:fs';
import { Problem } from '@paraph/contracts';
import { SiteKey, type Settings } from '@paraph/service/host';
import { databaseProblem, startEmbeddedDatabase } from '@paraph/store';
import { BEHIND_POOLER, connect, withKeysLocked } from '@paraph/store/upkeep';
import { databaseFolderOf, lockFolder, tryLockFolder } from '../server/lock-folder';
import { askServer, type TaskName } from './task-socket';
import { KEY_TASKS, TASKS, type OpenSite } from './tasks';

/** One connection works, and the other may hold a lock. A command does not ask whether there is a pooler. */
const COMMAND_POOL = { max: 2, max_lifetime: null, connect_timeout: 5, ...BEHIND_POOLER };

export const hasDatabase = (settings: Settings): boolean =>
  Boolean(settings.DATABASE_URL) || existsSync(databaseFolderOf(settings));

/** Opens the database in this process. The embedded one is made if need be, and must not be in use. */
export async function withSite<Result>(settings: Settings, work: (site: OpenSite) => Promise<Result>): Promise<Result> {
  const { DATABASE_URL, PARAPH_DATA } = settings;
  if (!DATABASE_URL) lockFolder(PARAPH_DATA);
  const { url, options, stop } = DATABASE_URL
    ? { url: DATABASE_URL, options: COMMAND_POOL, stop: undefined }
    : await startEmbeddedDatabase(databaseFolderOf(settings));
  const database = connect(url, options);
  try {
    return await work({ database, siteKey: new SiteKey(settings) });
  } catch (cause) {
    if (databaseProblem(cause)?.code !== 'unavailable') throw cause;
    throw new Problem('unavailable', 'The database cannot be used', {}, { cause });
  } finally {
    await database.end({ timeout: 5 });
    await stop?.();
  }
}

/** Runs a task here, or in the `paraph up` that has the embedded database open. */
export async function runTask<Name extends TaskName>(
  settings: Settings,
  name: Name,
  input = '',
): Promise<Awaited<ReturnType<(typeof TASKS)[Name]>>> {
  if (!hasDatabase(settings))
    throw new Error(`There is no site in ${settings.PARAPH_DATA}, and DATABASE_URL is not set`);
  const run = (site: OpenSite): Promise<unknown> => TASKS[name](site, input);
  const needsLock = Boolean(settings.DATABASE_URL) && KEY_TASKS.includes(name);
  const result =
    settings.DATABASE_URL || tryLockFolder(settings.PARAPH_DATA)
      ? await withSite(settings, (site) => (needsLock ? withKeysLocked(site.database, () => run(site)) : run(site)))
      : await askServer(settings.PARAPH_DATA, { name, input });
  return result as Awaited<ReturnType<(typeof TASKS)[Name]>>;
}
