import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import postgres, { type PendingQuery, type Row, type RowList } from 'postgres';
import type { Queries } from './queries';

/** Makes a quick statement, which finds its rows by key. It is called again if the statement must be sent again. */
export type Statement<Rows extends object[]> = (sql: Queries) => PendingQuery<Rows>;

interface Waiting {
  statement: Statement<Row[]>;
  resolve: (rows: RowList<Row[]>) => void;
  reject: (error: unknown) => void;
}

/** Beyond this, another connection is put to work. */
const MOST_IN_BATCH = 48;
const MOST_GATHERING_MS = 10;

/**
 * - A batch takes locks in no agreed order, and must not keep its other requests waiting for one. So it gives up long
 *   before Postgres would look for a deadlock, and perhaps end somebody else's transaction.
 * - Postgres keeps a statement's plan, and one that was made while a table was empty reads the whole table. A new site's
 *   lessons, for one, fill up during its first rush. So scans are ruled out.
 * - A plan that must still scan, as of a table with one row, then looks so dear that Postgres would compile it, and would
 *   plan it anew each time in the hope of a better one.
 */
const settings = (sql: Queries): PendingQuery<Row[]> => sql`
  select set_config('lock_timeout', '20ms', true), set_config('enable_seqscan', 'off', true),
    set_config('jit', 'off', true), set_config('plan_cache_mode', 'force_generic_plan', true)`;

/** A lost connection, exhausted resources and a cancellation (SQLSTATE 08, 53, 57) would meet a second try too. */
const SERVERS_FAULT = /^(08|53|57)/;
const REFUSED_BY_DRIVER = ['UNDEFINED_VALUE', 'NUL_CHARACTER'];

/** Whether one statement failed the batch, which was then surely not committed. After any other error it may have been. */
function isOneStatementsFault(error: unknown): boolean {
  if (error instanceof postgres.PostgresError) return error.severity === 'ERROR' && !SERVERS_FAULT.test(error.code);
  return REFUSED_BY_DRIVER.includes((error as NodeJS.ErrnoException).code ?? '');
}

/**
 * Sends the statements of one turn of the event loop in one round trip and one transaction, whichever requests they
 * belong to. The round trip and the commit cost more than a quick statement does, so a sign-in gets cheaper as a process
 * gets busier. No caller hears of its result before the commit.
 */
export class Batches {
  private readonly waiting: Waiting[] = [];
  private isFlushing = false;

  constructor(private readonly pool: () => Queries) {}

  add<Rows extends object[]>(statement: Statement<Rows>): Promise<RowList<Rows>> {
    if (!this.isFlushing) void this.flush();
    return new Promise((resolve, reject) => this.waiting.push({ statement, resolve, reject } as unknown as Waiting));
  }

  /** Statements gather while a batch is under way, unless that batch is slow. */
  private async flush(): Promise<void> {
    this.isFlushing = true;
    for (await nextTurn(); this.waiting.length; await nextTurn()) {
      const batches = [];
      while (this.waiting.length) batches.push(this.send(this.waiting.splice(0, MOST_IN_BATCH)));
      await Promise.race([Promise.all(batches), sleep(MOST_GATHERING_MS)]);
    }
    this.isFlushing = false;
  }

  private async send(batch: Waiting[]): Promise<void> {
    const sql = this.pool();
    try {
      const [, ...results] = await sql.batch([settings(sql), ...batch.map(({ statement }) => statement(sql))]);
      batch.forEach((each, i) => each.resolve(results[i]));
    } catch (error) {
      // One request's fault or wait is not the others'. Alone, each statement waits for its locks as usual.
      const sendAlone = async ({ statement }: Waiting): Promise<RowList<Row[]>> => statement(this.pool());
      for (const each of batch) {
        if (isOneStatementsFault(error)) sendAlone(each).then(each.resolve, each.reject);
        else each.reject(error);
      }
    }
  }
}
