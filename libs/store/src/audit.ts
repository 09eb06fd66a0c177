import { AsyncLocalStorage } from 'node:async_hooks';
import type { AuditEventName } from '@paraph/contracts';
import type postgres from 'postgres';
import type { Fragment } from 'postgres';
import { finderFor, type AuditFilter, type AuditFinder } from './audit-search';
import { toPage, type Page, type Paging, type Queries, type Write } from './queries';
import { Repository } from './repository';

export interface AuditEvent {
  event: AuditEventName;
  personId?: string | null;
  deviceId?: string | null;
  actor?: string | null;
  /** Never a capture, a score, a secret, or a name that an erasure would have to find. */
  detail?: Record<string, postgres.JSONValue | undefined>;
}

/** Each name is the latest that its bearer had. A person's, and their devices', are null once they are erased. */
export interface AuditEntry extends Required<AuditEvent> {
  id: string;
  at: Date;
  address: string | null;
  username: string | null;
  actorName: string | null;
  deviceName: string | null;
  /** The pool of a shared device. */
  poolName: string | null;
  /** The pool, group, app or API token that it is about. */
  subjectName: string | null;
}

/** Where the request that is being served comes from, which the entries that it causes record. */
export const requestOrigin = new AsyncLocalStorage<{ address?: string; deviceId?: string } | undefined>();

/** What people do for themselves happens on the device that made the request, unless the event names another. */
const deviceOf = ({ deviceId, personId, actor }: AuditEvent): string | null =>
  deviceId ?? (personId && !actor ? requestOrigin.getStore()?.deviceId : null) ?? null;

export function recordEvent(sql: Queries, given: AuditEvent): Write {
  const { event, personId = null, actor = null, detail = {} } = given;
  const entry = { at: new Date(), event, personId, deviceId: deviceOf(given), actor, detail: sql.json(detail) };
  // A backup is recorded with no address, and in whichever schema the site has, which may lack the column.
  const address = requestOrigin.getStore()?.address;
  return sql`insert into audit ${sql(address ? { address, ...entry } : entry)}`;
}

/** Makes each of a query's rows an `AuditEntry`. */
export function withNames(sql: Queries, rows: Fragment): Fragment {
  // A subject has the collation of its event, which would keep the index of names from being used.
  return sql`
    select page.*, person.name as username, acting.name as actor_name, device.name as device_name,
      pool.name as pool_name, subject.name as subject_name
    from (${rows}) page
    left join audit_names person on person.ref = 'person:' || page.person_id
    left join audit_names acting on acting.ref = actor
    left join audit_names device on device.ref = 'device:' || device_id
    left join audit_names pool on pool.ref = device.pool_ref
    left join audit_names subject on subject.ref = subject_of(event, detail) collate "default"`;
}

export class AuditRepository extends Repository {
  record(event: AuditEvent): Write {
    return recordEvent(this.sql, event);
  }

  /** Any number of them in one statement. */
  recordAll(given: AuditEvent[]): Write {
    const events = given.map((event) => ({ ...event, deviceId: deviceOf(event) }));
    return this.sql`
      insert into audit (at, address, event, person_id, device_id, actor, detail)
      select ${new Date()}, ${requestOrigin.getStore()?.address ?? null}, event, "personId", "deviceId", actor, coalesce(detail, '{}')
      from jsonb_to_recordset(${JSON.stringify(events)}::text::jsonb)
        as given (event text, "personId" uuid, "deviceId" uuid, actor text, detail jsonb)`;
  }

  async list(filter: Paging & AuditFilter): Promise<Page<AuditEntry>> {
    return this.page(await finderFor(this.sql, filter), filter);
  }

  /** Every match, a page at a time, so that no connection is held meanwhile. */
  async *pages(filter: AuditFilter): AsyncGenerator<AuditEntry[]> {
    const find = await finderFor(this.sql, filter);
    let after: string | undefined;
    do {
      const page = await this.page(find, { limit: 2000, after });
      yield page.items;
      after = page.next;
    } while (after);
  }

  private async page(find: AuditFinder, { limit, after }: Paging): Promise<Page<AuditEntry>> {
    const { sql } = this;
    const { items: ids, next } = toPage(await find(limit + 1, after), limit, String);
    const rows = sql`select * from audit where id = any(${ids}::bigint[])`;
    return { items: await sql<AuditEntry[]>`${withNames(sql, rows)} order by id desc`, next };
  }
}
