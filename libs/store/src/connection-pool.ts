import { setTimeout as sleep } from 'node:timers/promises';
import postgres, { type Sql } from 'postgres';
import { BEHIND_POOLER, connect, type DatabaseOptions } from './connect';

/** How long the pool may be silent before a new connection is tried, and how long that may then be silent too. */
const SUSPECT_MS = 800;
const SILENT_MS = 1500;

/** `silent` is a server that is frozen or cut off. One that refuses connections needs no care: its queries fail at once. */
export type DatabaseState = 'working' | 'read-only' | 'silent';

interface Answer {
  isReadOnly: boolean;
  /** Tells one server from another. */
  startedAt: string;
  isPooled: boolean;
}

async function ask(sql: Sql): Promise<Answer> {
  const rows = await sql<(Answer & { pid: number })[]>`
    select current_setting('transaction_read_only') = 'on' as is_read_only,
      pg_postmaster_start_time()::text as started_at, pg_backend_pid() as pid`.simple();
  // A pooler greets its clients with process ids of its own making.
  return { ...rows[0], isPooled: rows.state.pid !== rows[0].pid };
}

/** Nothing, once the time is up. It is counted in short steps, so that a stall of this process is not blamed on the server. */
async function within<Result>(ms: number, pending: Promise<Result>): Promise<Result | undefined> {
  const settled = pending.then((result) => ({ result }));
  for (let leftMs = ms; leftMs > 0; leftMs -= 100) {
    const outcome = await Promise.race([settled, sleep(100, undefined, { ref: false })]);
    if (outcome) return outcome.result;
  }
  return undefined;
}

/** The connections to whichever Postgres server is the primary now. */
export class ConnectionPool {
  private state: DatabaseState = 'working';
  private server?: Answer;

  private constructor(
    private readonly url: string,
    private readonly options: DatabaseOptions,
    public sql: Sql,
  ) {}

  static async open(url: string, options: DatabaseOptions): Promise<ConnectionPool> {
    const pool = new ConnectionPool(url, options, connect(url, options));
    // The embedded database has a single connection, and nothing in front of it.
    if (!options.path) pool.replace(await pool.findServer());
    return pool;
  }

  /**
   * Looks at the server once, and replaces the connections if they lead to a standby or to silence. The driver alone
   * would keep the first for an hour, and have every query wait out its timeout on the second.
   */
  async watch(): Promise<DatabaseState> {
    if (this.state === 'silent') {
      const found = await this.findServer().catch(() => undefined);
      if (found) this.replace(found);
      return this.state;
    }
    const asked = ask(this.sql).catch((error: unknown) => error as Error);
    const answer = (await within(SUSPECT_MS, asked)) ?? (await this.explainSilence(asked));
    if (!answer || answer instanceof Error) return this.state;
    this.server = answer;
    this.state = 'working';
    if (answer.isReadOnly) await this.leaveStandby();
    return this.state;
  }

  /** The pool may only be busy, which a new connection shows by reaching the same server. */
  private async explainSilence(asked: Promise<Answer | Error>): Promise<Answer | undefined> {
    const lateAnswer = asked.then((answer) => (answer instanceof Error ? new Promise<never>(() => undefined) : answer));
    const afresh = this.findServer().catch((error: unknown) => error as Error);
    const outcome = await within(SILENT_MS, Promise.race([lateAnswer, afresh]));
    if (outcome instanceof postgres.PostgresError) return undefined;
    if (!outcome || outcome instanceof Error) {
      // Until there is a new pool, the ended one refuses every query at once.
      this.state = 'silent';
      void this.sql.end({ timeout: 0 });
    } else if (!('hosts' in outcome)) return outcome;
    else if (outcome.startedAt !== this.server?.startedAt) this.replace(outcome);
    return undefined;
  }

  private async leaveStandby(): Promise<void> {
    this.state = 'read-only';
    // A pooler would keep its own connection to the standby, unless that connection ends itself.
    if (this.server?.isPooled) {
      await this
        .sql`select pg_terminate_backend(pg_backend_pid()) where current_setting('transaction_read_only') = 'on'`
        .simple()
        .catch(() => undefined);
    }
    const found = await this.findServer().catch(() => undefined);
    if (found && !found.isReadOnly) this.replace(found);
  }

  /** Tries all of the URL's hosts at once, so that a silent one delays nothing. The one that answers is listed first. */
  private async findServer(): Promise<Answer & { hosts: DatabaseOptions }> {
    const { host: names, port: ports } = this.sql.options;
    const tries = names.map(async (host, i) => {
      const options = { ...this.options, host, port: ports[i], max: 1, queue_timeout: 0, query_timeout: 4 };
      const sql = connect(this.url, options);
      const inTurn = <Item>(items: Item[]): Item[] => [...items.slice(i), ...items.slice(0, i)];
      try {
        // The driver takes lists here, which its types do not show.
        const hosts = { host: inTurn(names), port: inTurn(ports) } as unknown as DatabaseOptions;
        return { ...(await ask(sql)), hosts };
      } finally {
        void sql.end({ timeout: 0 });
      }
    });
    return Promise.any(tries).catch((failure: unknown) => {
      throw (failure as AggregateError).errors[0];
    });
  }

  private replace({ hosts, ...server }: Answer & { hosts: DatabaseOptions }): void {
    void this.sql.end({ timeout: 0 });
    // Some poolers can keep prepared statements, which the operator then says in the URL.
    const asInUrl = /[?&]prepare=/.test(this.url) && { prepare: undefined };
    this.sql = connect(this.url, { ...(server.isPooled && BEHIND_POOLER), ...asInUrl, ...this.options, ...hosts });
    this.server = server;
    this.state = server.isReadOnly ? 'read-only' : 'working';
  }
}
