import type { MethodName, NewDevice, Strictness } from '@paraph/contracts';
import type { PendingQuery } from 'postgres';
import { toPage, type Page, type Paging, type Queries, type Write } from './queries';
import { Repository } from './repository';

export interface Device extends NewDevice {
  id: string;
  personId: string | null;
  poolId: string | null;
  createdAt: Date;
  lastSignInAt: Date | null;
}

/** A device, with the policy that holds on it. */
export interface KnownDevice extends Omit<Device, 'lastSignInAt'> {
  /** Its person's username, or its pool's name. */
  owner: string;
  strictness: Strictness;
  supplements: MethodName[];
}

export type DeviceOwner = { personId: string } | { poolId: string };

export const knownDevices = (sql: Queries, id: string): PendingQuery<KnownDevice[]> => sql<KnownDevice[]>`
  select devices.*, coalesce(people.username, pools.name) as owner, coalesce(pools.supplements, '{}') as supplements,
    case when pools.strictness = 'strict' then 'strict' else (select strictness from policy) end as strictness
  from devices left join people on people.id = person_id left join pools on pools.id = pool_id
  where devices.id = ${id}`;

export class DevicesRepository extends Repository {
  async add({ name, publicKey }: NewDevice, owner: DeviceOwner): Promise<Device> {
    const { sql } = this;
    const [device] = await sql<Device[]>`
      insert into devices ${sql({ name, publicKey: sql.json(publicKey), ...owner, createdAt: new Date() })}
      returning *, null as last_sign_in_at`;
    return device;
  }

  async find(id: string): Promise<KnownDevice | undefined> {
    return (await knownDevices(this.sql, id)).at(0);
  }

  async list(filter: Paging & { personId?: string; poolId?: string }): Promise<Page<Device & { owner: string }>> {
    const { sql } = this;
    const { limit, after, personId, poolId } = filter;
    const conditions = sql`and`.join([
      sql`true`,
      after && sql`devices.id > ${after}`,
      personId && sql`devices.person_id = ${personId}`,
      poolId && sql`pool_id = ${poolId}`,
    ]);
    const rows = await sql<(Device & { owner: string })[]>`
      select devices.*, started_at as last_sign_in_at, coalesce(people.username, pools.name) as owner
      from devices left join sessions on device_id = devices.id
      left join people on people.id = devices.person_id left join pools on pools.id = pool_id
      where ${conditions} order by devices.id limit ${limit + 1}`;
    return toPage(rows, limit, (device) => device.id);
  }

  remove(id: string): Write {
    return this.sql`delete from devices where id = ${id}`;
  }

  removeAllOf(personId: string): Write {
    return this.sql`delete from devices where person_id = ${personId}`;
  }
}
