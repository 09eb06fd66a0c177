import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Request } from '@paraph/client';
import { cursorText } from '../../libs/store/src/feed-cursor';
import type { TestSite } from '../../test/site/site';
import { onceMs, range, typicalMs, type Figures } from '../timing';
import { withDatabase } from './filled-site';
import { runCommand } from './run-command';

/** The cursor of a reader who has this many events still to read. */
async function cursorBehind(site: TestSite, events: number): Promise<string> {
  const [{ id, at }] = await withDatabase(
    site,
    (sql) => sql<{ id: string; at: Date }[]>`select id, at from audit order by id desc offset ${events} limit 1`,
  );
  return cursorText({ id: Number(id), atMs: at.getTime(), removedId: 0 });
}

/** A SIEM's reads of the event feed. The command catches up on 5,000 events, times `scale`. */
export async function timeFeed(site: TestSite, scale: number): Promise<Figures> {
  const often = (request: Request<'listEvents'>) => typicalMs(range(6), () => site.admin.call('listEvents', request));
  const cursorFile = join(site.dataFolder, 'cursor');
  await writeFile(cursorFile, await cursorBehind(site, 5000 * scale));
  return {
    feedPollMs: await often({ after: await cursorBehind(site, 0) }),
    feedPageMs: await often({ after: await cursorBehind(site, 5000), limit: 1000 }),
    feedAbsentTypeMs: await often({ types: 'person.erased' }),
    feedCommandMs: await onceMs(() => runCommand(site, ['events', 'read', '--cursor-file', cursorFile])),
  };
}
