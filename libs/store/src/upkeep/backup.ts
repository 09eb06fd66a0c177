import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Sql } from 'postgres';
import { recordEvent } from '../audit';
import { appliedMigrations } from '../migrate';
import type { Queries } from '../queries';
import { fingerprintOf, writeArchive } from './archive';
import { openSite } from './open-site';
import { listTables } from './tables';

/** A backup's first text. Each later one is a table's name, a line break, and some of its rows as a JSON array. */
export interface Manifest {
  madeAt: string;
  migrations: string[];
  sequences: { name: string; value: string }[];
  people: number;
}

export interface BackupSummary {
  madeAt: string;
  people: number;
  /** Of the site key that opens it. */
  fingerprint: string;
}

async function manifestOf(sql: Queries): Promise<Manifest> {
  const [{ people }] = await sql<{ people: number }[]>`select count(*)::int as people from people`;
  const sequences = await sql<Manifest['sequences']>`
    select sequencename as name, last_value::text as value
    from pg_sequences where schemaname = current_schema() and last_value is not null`;
  return { madeAt: new Date().toISOString(), migrations: await appliedMigrations(sql), sequences, people };
}

async function* textsOf(sql: Queries, manifest: Manifest): AsyncGenerator<string> {
  yield JSON.stringify(manifest);
  for (const { name } of await listTables(sql)) {
    await sql.unsafe(`declare backup no scroll cursor for select row_to_json(t.*)::text as json from "${name}" t`);
    for (;;) {
      const rows = await sql.unsafe<{ json: string }[]>('fetch 200 from backup');
      if (!rows.length) break;
      yield `${name}\n[${rows.map(({ json }) => json).join()}]`;
    }
    await sql.unsafe('close backup');
  }
}

/** Streams every table as it was at one instant. It migrates nothing, so a later version can back up an earlier one's. */
export async function backUp(sql: Sql, siteKeys: Buffer[], output: Writable): Promise<BackupSummary> {
  const { madeAt, people } = await sql.begin('isolation level repeatable read read only', async (sql) => {
    await openSite(sql, siteKeys);
    const manifest = await manifestOf(sql);
    await pipeline(writeArchive(siteKeys[0], textsOf(sql, manifest)), output);
    return manifest;
  });
  await recordEvent(sql, { event: 'backup.made', actor: 'host' });
  return { madeAt, people, fingerprint: fingerprintOf(siteKeys[0]) };
}
