import { AsyncLocalStorage } from 'node:async_hooks';
import type { Sql } from 'postgres';
import { connect, type DatabaseOptions } from './connect';
import { migrate } from './migrate';
import type { Queries } from './queries';
import { Vault, type SiteKeySource } from './vault';

/** A process's connections and keys. Services never see it: they are given the repositories that they ask for. */
export class Database {
  private readonly ongoing = new AsyncLocalStorage<{ sql?: Queries }>();

  private constructor(
    readonly pool: Sql,
    readonly vault: Vault,
  ) {}

  /** Connects, migrates and unlocks. With the wrong site key it throws, and has changed nothing. */
  static async open(url: string, options: DatabaseOptions, siteKey: SiteKeySource): Promise<Database> {
    const pool = connect(url, options);
    const vault = new Vault(siteKey);
    try {
      await migrate(pool, vault);
    } catch (error) {
      await pool.end({ timeout: 0 });
      throw error;
    }
    return new Database(pool, vault);
  }

  /** The transaction that the caller is in, or else the pool. */
  get sql(): Queries {
    return this.ongoing.getStore()?.sql ?? this.pool;
  }

  async transaction<Result>(work: () => PromiseLike<Result>): Promise<Result> {
    if (this.sql !== this.pool) return work();
    return this.pool.begin(async (sql) => {
      const transaction: { sql?: Queries } = { sql };
      try {
        return await this.ongoing.run(transaction, work);
      } finally {
        // A timer that was set within the transaction may outlive it, and then uses the pool.
        transaction.sql = undefined;
      }
    });
  }

  async ping(): Promise<void> {
    await this.pool`select`;
  }

  /** For the embedded database, which has no background processes to do it. */
  async vacuum(): Promise<void> {
    await this.pool`vacuum (analyze)`;
    await this.pool`checkpoint`;
  }

  close(): Promise<void> {
    return this.pool.end({ timeout: 5 });
  }
}
