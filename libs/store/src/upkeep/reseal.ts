import { setTimeout as sleep } from 'node:timers/promises';
import postgres, { type Sql } from 'postgres';
import { STALE_SEAL } from '../database-problems';
import type { Vault } from '../vault';
import type { Table } from './tables';

const PAGES_AT_ONCE = 4;

/** A value's place is its table and its primary key. In a ring, its sequence stands for its slot. */
function placeParts({ name, keyTexts }: Table): string[] {
  if (name === 'embeddings') return ['credential_id', 'coalesce(model_id, 0)'];
  return keyTexts.map((part) => (part === 'slot' ? 'sequence' : part));
}

/** Moves one table's sealed values to the data key that the vault seals under, while services go on writing. */
export class Resealing {
  count = 0;
  private readonly isCurrent;

  constructor(
    private readonly sql: Sql,
    private readonly vault: Vault,
    private readonly table: Table,
    header: Buffer,
  ) {
    this.isCurrent = `substring(sealed for ${header.length}) = '\\x${header.toString('hex')}'`;
  }

  /** Lets the table take values under any data key again. */
  lift(): Promise<void> {
    return this.alter(`drop constraint if exists ${STALE_SEAL}`);
  }

  /** Reseals each row that is not locked. It holds few locks and waits for none, so it cannot deadlock with a request. */
  async pass(): Promise<void> {
    const { sql, table, isCurrent } = this;
    const place = `concat_ws('/', '${table.name}', ${placeParts(table).join()})`;
    const [{ pages }] = await sql<{ pages: number }[]>`
      select (pg_relation_size(${table.name}::text::regclass) / current_setting('block_size')::int)::int as pages`;
    for (let page = 0; page < pages; page += PAGES_AT_ONCE) {
      await sql.begin(async (sql) => {
        const rows = await sql.unsafe<{ id: string; place: string; sealed: Buffer }[]>(`
          select ctid::text as id, ${place} as place, sealed from "${table.name}"
          where ctid >= '(${page},0)' and ctid < '(${page + PAGES_AT_ONCE},0)' and not ${isCurrent}
          for no key update skip locked`);
        if (!rows.length) return;
        await sql`
          update ${sql(table.name)} t set sealed = decode(new.sealed, 'hex')
          from unnest(${rows.map(({ id }) => id)}::text[], ${rows.map((row) => this.reseal(row))}::text[]) as new (id, sealed)
          where t.ctid = new.id::tid and t.ctid = any(${rows.map(({ id }) => id)}::text[]::tid[])`;
        this.count += rows.length;
      });
    }
  }

  /** From here on the database refuses a value under an older key, even from a process that was frozen meanwhile. */
  async finish(): Promise<void> {
    const { sql, table, isCurrent } = this;
    await this.alter(`add constraint ${STALE_SEAL} check (${isCurrent}) not valid`);
    while ((await sql.unsafe(`select from "${table.name}" where not ${isCurrent} limit 1`)).count) {
      await this.pass();
      await sleep(100);
    }
  }

  private reseal({ place, sealed }: { place: string; sealed: Buffer }): string {
    try {
      return this.vault.reseal(place, sealed).toString('hex');
    } catch (cause) {
      throw new Error(`${place} does not open. Delete that row, and run this again.`, { cause });
    }
  }

  /** Requests queue behind a waiting ALTER, so it never waits long: behind a backup, say. */
  private async alter(change: string): Promise<void> {
    try {
      await this.sql.begin((sql) =>
        sql.unsafe(`set local lock_timeout = 100; alter table "${this.table.name}" ${change}`),
      );
    } catch (error) {
      if (!(error instanceof postgres.PostgresError && error.code === '55P03')) throw error;
      await sleep(1000);
      await this.alter(change);
    }
  }
}
