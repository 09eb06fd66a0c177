import postgres, { type Sql } from 'postgres';

export type DatabaseOptions = postgres.Options<Record<string, never>>;

/**
 * A pooler in transaction mode lends a server to a connection for one transaction at a time. So the next server may not
 * have prepared a statement. And a query that is sent before the previous one has been answered may reach a server that
 * is just being lent to someone else, who then gets its answer (https://github.com/pgbouncer/pgbouncer/issues/759).
 */
export const BEHIND_POOLER = { prepare: false, max_pipeline: 1 } satisfies DatabaseOptions;

export function connect(url: string, options: DatabaseOptions): Sql {
  const namesSeveralHosts = /^[^/]*\/\/([^/?]*@)?[^/?@]*,[^/?@]*([/?]|$)|[?&]host=[^&]*,/.test(url);
  return postgres(url, {
    onnotice: () => undefined,
    transform: { column: { from: postgres.toCamel, to: postgres.fromCamel } },
    connection: { application_name: 'paraph' },
    ...(namesSeveralHosts && { target_session_attrs: 'read-write' }),
    ...options,
  });
}
