import type { Fragment } from 'postgres';
import type { Database } from './database';
import type { Queries, Write } from './queries';
import { sendBatched } from './repository';

const asClauses = (sql: Queries, writes: Write[]): Fragment =>
  sql`,`.join(writes.map((write, i) => sql`${sql(`write${i}`)} as (${write})`));

/** Makes several repositories' writes succeed or fail as one. */
export class Transactions {
  constructor(private readonly database: Database) {}

  /**
   * Every repository that `work` calls, however deep, takes part, and so does a further `run`. It must never call the
   * bus: the embedded database has one connection, which the answering service would wait for.
   */
  run<Result>(work: () => PromiseLike<Result>): Promise<Result> {
    return this.database.transaction(work);
  }

  /** Sends writes to different rows as one statement: one round trip, and all or none. */
  async together(...writes: Write[]): Promise<void> {
    const { sql } = this.database;
    await sql`with ${asClauses(sql, writes)} select`;
  }

  /**
   * The same for a sign-in, once no transaction has that person locked. Whatever changes an account locks its person first,
   * so this order cannot deadlock with it. Postgres runs a statement's main query before the writes that it does not read.
   */
  async togetherFor(personId: string, ...writes: Write[]): Promise<void> {
    await sendBatched(
      this.database,
      (sql) => sql`with ${asClauses(sql, writes)} select from people where id = ${personId} for share`,
    );
  }
}
