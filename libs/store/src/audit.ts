import { usernameKey } from '@paraph/contracts';
import type postgres from 'postgres';
import { likeLiteral, toPage, type Page, type Paging, type Queries, type Write } from './queries';
import { Repository } from './repository';

export interface AuditEvent {
  event: string;
  personId?: string | null;
  deviceId?: string | null;
  actor?: string | null;
  /** Never a capture, a score, a secret, or a name that an erasure would have to find. */
  detail?: Record<string, postgres.JSONValue | undefined>;
}

export interface AuditEntry extends Required<AuditEvent> {
  id: string;
  at: Date;
  username: string | null;
  deviceName: string | null;
}

export interface AuditFilter {
  search?: string;
  personId?: string;
  from?: string;
  to?: string;
}

export const recordEvent = (
  sql: Queries,
  { event, personId = null, deviceId = null, actor = null, detail = {} }: AuditEvent,
): Write => sql`
  insert into audit (at, event, person_id, device_id, actor, detail)
  values (${new Date()}, ${event}, ${personId}, ${deviceId}, ${actor}, ${sql.json(detail)})`;

export class AuditRepository extends Repository {
  record(event: AuditEvent): Write {
    return recordEvent(this.sql, event);
  }

  async list({ limit, after, search, personId, from, to }: Paging & AuditFilter): Promise<Page<AuditEntry>> {
    const { sql } = this;
    const latest = (match?: postgres.Fragment): postgres.Fragment => {
      const conditions = sql`and`.join([
        match ?? sql`true`,
        after && sql`id < ${after}`,
        personId && sql`person_id = ${personId}`,
        from && sql`at >= ${from}`,
        to && sql`at < ${to}`,
      ]);
      return sql`(select * from audit where ${conditions} order by id desc limit ${limit + 1})`;
    };
    // Each half of a search has an index, which one condition with `or` would not use.
    const prefix = search && `${likeLiteral(usernameKey(search))}%`;
    const found = prefix
      ? sql`${latest(sql`event like ${prefix}`)} union
          ${latest(sql`person_id in (select id from people where username_key like ${prefix})`)}`
      : latest();
    const rows = await sql<AuditEntry[]>`
      select page.*, username, devices.name as device_name
      from (${found}) page
      left join people on people.id = page.person_id left join devices on devices.id = device_id
      order by page.id desc limit ${limit + 1}`;
    return toPage(rows, limit, (entry) => entry.id);
  }

  /** Every match, a page at a time, so that no connection is held meanwhile. */
  async *pages(filter: AuditFilter): AsyncGenerator<AuditEntry[]> {
    let after: string | undefined;
    do {
      const page = await this.list({ ...filter, limit: 2000, after });
      yield page.items;
      after = page.next;
    } while (after);
  }
}
