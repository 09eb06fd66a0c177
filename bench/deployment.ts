import { setTimeout as sleep } from 'node:timers/promises';
import postgres, { type Sql } from 'postgres';
import { TestSite, type SiteOptions } from '../test/site/site';
import { Crowd } from './crowd';

export const DAY_MS = 24 * 3600_000;

/** Node is started as in the Dockerfile. Another release is given the same flags, so that only the code differs. */
const IMAGE_FLAGS = ['--no-memory-reducer'];

/** A site on real NATS and Postgres, with each service in a process of its own, and the people who sign in there. */
export class Deployment {
  readonly crowd: Crowd;
  readonly sql: Sql;

  private constructor(readonly site: TestSite) {
    this.crowd = new Crowd(site);
    this.sql = postgres(site.servers?.postgres.url ?? '', { max: 1 });
  }

  static async start(options: Omit<SiteOptions, 'parts'> = {}): Promise<Deployment> {
    return new Deployment(await TestSite.start({ parts: 'real', nodeFlags: IMAGE_FLAGS, ...options }));
  }

  async untilTrained(): Promise<void> {
    while ((await this.sql`select from templates where trained_version < version limit 1`).count) await sleep(100);
  }

  /** The gateway removes expired rows every five minutes, however its clock is moved. */
  async untilSwept(): Promise<void> {
    const yesterday = new Date(Date.now() - DAY_MS);
    while ((await this.sql`select from spent_nonces where expires_at < ${yesterday} limit 1`).count) await sleep(1000);
  }

  /** How much write-ahead log Postgres has written so far. */
  async logBytes(): Promise<number> {
    const [{ bytes }] = await this.sql<
      { bytes: number }[]
    >`select (pg_current_wal_insert_lsn() - '0/0')::float8 as bytes`;
    return bytes;
  }

  /**
   * Has Postgres do what it does overnight. After a checkpoint, the first change to each page puts the whole page in the
   * write-ahead log.
   */
  async checkpoint(): Promise<void> {
    await this.sql`vacuum (analyze)`;
    await this.sql`checkpoint`;
  }

  async remove(): Promise<void> {
    await Promise.all([this.crowd.close(), this.sql.end()]);
    await this.site.remove();
  }
}
