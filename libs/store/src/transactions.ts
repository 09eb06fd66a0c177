import type { Database } from './database';
import type { Write } from './queries';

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
    await sql`with ${sql`,`.join(writes.map((write, i) => sql`${sql(`write${i}`)} as (${write})`))} select`;
  }
}
