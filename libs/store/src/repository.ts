import type { RowList } from 'postgres';
import type { Queries } from './queries';
import type { Batches, Statement } from './batches';
import type { Vault } from './vault';

/** What a repository needs of the database. */
export interface Connection {
  /** The transaction that the caller is in, or else the pool. */
  readonly sql: Queries;
  readonly vault: Vault;
  readonly batches?: Batches;
}

/** Sends a statement with other requests' ones where that is possible, and otherwise by itself. */
export const sendBatched = <Rows extends object[]>(
  { batches, sql }: Connection,
  statement: Statement<Rows>,
): Promise<RowList<Rows>> => batches?.add(statement) ?? statement(sql);

/** Holds all the SQL for one kind of record. */
export abstract class Repository {
  constructor(protected readonly database: Connection) {}

  protected get sql(): Queries {
    return this.database.sql;
  }

  protected get vault(): Vault {
    return this.database.vault;
  }

  /** For a statement that every sign-in makes. Outside a transaction, it shares a round trip with other requests' ones. */
  protected batched<Rows extends object[]>(statement: Statement<Rows>): Promise<RowList<Rows>> {
    return sendBatched(this.database, statement);
  }
}
