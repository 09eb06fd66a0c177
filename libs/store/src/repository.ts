import type { Queries } from './queries';
import type { Vault } from './vault';

/** What a repository needs of the database. */
export interface Connection {
  /** The transaction that the caller is in, or else the pool. */
  readonly sql: Queries;
  readonly vault: Vault;
}

/** Holds all the SQL for one kind of record. */
export abstract class Repository {
  constructor(protected readonly database: Connection) {}

  protected get sql(): Queries {
    return this.database.sql;
  }

  protected get vault(): Vault {
    return this.database.vault;
  }
}
