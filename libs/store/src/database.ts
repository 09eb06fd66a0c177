import { AsyncLocalStorage } from 'node:async_hooks';
import type { Sql } from 'postgres';
import type { DatabaseOptions } from './connect';
import { ConnectionPool, type DatabaseState } from './connection-pool';
import { migrate } from './migrate';
import type { Queries } from './queries';
import { probe } from './upkeep/probe';
import { Batches } from './batches';
import { Vault, type SiteKeySource } from './vault';

/** A process's connections and keys. Services never see it: they are given the repositories that they ask for. */
export class Database {
  private readonly ongoing = new AsyncLocalStorage<{ sql?: Queries }>();
  private readonly poolBatches = new Batches(() => this.pool);

  private constructor(
    private readonly connections: ConnectionPool,
    readonly vault: Vault,
  ) {}

  /** Connects, migrates and unlocks. With the wrong site key it throws, and has changed nothing. */
  static async open(url: string, options: DatabaseOptions, siteKey: SiteKeySource): Promise<Database> {
    const connections = await ConnectionPool.open(url, options);
    const vault = new Vault(siteKey);
    try {
      await migrate(connections.sql, vault);
    } catch (error) {
      await connections.sql.end({ timeout: 0 });
      throw error;
    }
    return new Database(connections, vault);
  }

  /** Read it for each use: it is replaced after a failover. */
  get pool(): Sql {
    return this.connections.sql;
  }

  /** The transaction that the caller is in, or else the pool. */
  get sql(): Queries {
    return this.ongoing.getStore()?.sql ?? this.pool;
  }

  /**
   * Unset within a transaction, whose statements must stay on its own connection. It is also unset where statements are not
   * prepared, as behind a pooler, since the driver then takes a round trip for each statement of a batch.
   */
  get batches(): Batches | undefined {
    return this.sql === this.pool && this.pool.options.prepare ? this.poolBatches : undefined;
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

  probe(): Promise<void> {
    return probe(this.pool);
  }

  /** For a Postgres server. It is meant to be called every half second. */
  watch(): Promise<DatabaseState> {
    return this.connections.watch();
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
