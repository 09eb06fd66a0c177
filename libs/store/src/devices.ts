import type { Fragment, PendingQuery } from 'postgres';
import { keysOfDevice, type DeviceKey } from './device-keys';
import type { SitePolicy } from './policy';
import type { PoolPolicy } from './pools';
import { likeLiteral, termsOf, toPage, type Page, type Paging, type Queries, type Write } from './queries';
import { Repository } from './repository';

export interface Device {
  id: string;
  name: string;
  /** Only a shared device can have one. It is unique within its pool, whatever the letter case. */
  serial: string | null;
  personId: string | null;
  poolId: string | null;
  /** None, if it has yet to join or is revoked. */
  keys: DeviceKey[];
  /** An admin registered it, or gave it its serial number. */
  listed: boolean;
  createdAt: Date;
  lastSignInAt: Date | null;
  /** Of a signed request. A sign-in leaves this alone, so `lastSignInAt` may be later. */
  lastSeenAt: Date | null;
  /** Its latest sign-in, or else the time from which it could have had one. */
  idleSince: Date;
  revokedAt: Date | null;
  /** It came by a pairing code, and the person has not yet said that it is theirs. */
  unconfirmed: boolean;
}

export interface OwnedDevice extends Device {
  /** Its person's username, or its pool's name. */
  owner: string;
}

/** A device, with the policies that apply to it. */
export interface KnownDevice extends OwnedDevice {
  /** Its person has said that it is not theirs. */
  isSuspended: boolean;
  site: SitePolicy;
  pool: PoolPolicy | null;
}

type DeviceOwner = { personId: string; unconfirmed: boolean } | { poolId: string; listed: boolean };

interface DeviceFilter extends Paging {
  personId?: string;
  poolId?: string;
  /** Parts of a name or a serial number, or a whole id. */
  search?: string;
  /** By id, if unset. */
  order?: 'name' | 'last-seen';
}

const ID_LENGTH = 36;

const knownDevices = (sql: Queries, id: string): PendingQuery<KnownDevice[]> => sql<KnownDevice[]>`
  select devices.*, ${keysOfDevice(sql)} as keys, coalesce(people.username, pools.name) as owner,
    exists (
      select from noticed_credentials noticed
      where (noticed.person_id, ref) = (devices.person_id, devices.id::text) and suspended_by is not null
    ) as is_suspended,
    (select json_build_object('strictness', strictness, 'methods', methods) from policy) as site,
    case when pool_id is not null then
      json_build_object(
        'strictness', strictness, 'methods', methods, 'supplements', supplements,
        'identifiers', identifiers, 'badgeIsHeld', badge_is_held, 'deviceSession', device_session,
        'idleMinutes', idle_minutes
      )
    end as pool
  from devices left join people on people.id = person_id left join pools on pools.id = pool_id
  where devices.id = ${id}`;

/** Text that sorts in the wanted order. Numbers are padded, so that Kiosk 9 comes before Kiosk 10. */
function sortKeyOf(sql: Queries, order: DeviceFilter['order']): Fragment {
  if (order === 'name')
    return sql`regexp_replace(regexp_replace(search_key(devices.name), '([0-9]+)', '00000\\1', 'g'), '0*([0-9]{6,})', '\\1', 'g')`;
  if (order === 'last-seen')
    return sql`coalesce(to_char(greatest(last_seen_at, last_sign_in_at) at time zone 'UTC', 'YYYYMMDDHH24MISS'), '')`;
  return sql`''::text`;
}

export class DevicesRepository extends Repository {
  /** It has no key yet. */
  async add(name: string, owner: DeviceOwner): Promise<string> {
    const { sql } = this;
    const now = new Date();
    const [{ id }] = await sql<{ id: string }[]>`
      insert into devices ${sql({ name, ...owner, createdAt: now, idleSince: now })} returning id`;
    return id;
  }

  /** Adds those whose serial number the pool lacks, and gives their ids. One without a name is called by its number. */
  addSerials(poolId: string, devices: { serial: string; name?: string }[], { listed }: { listed: boolean }) {
    const now = new Date();
    return this.sql<{ id: string }[]>`
      insert into devices (pool_id, serial, name, listed, created_at, idle_since)
      select ${poolId}::uuid, serial, coalesce(name, serial), ${listed}::boolean, ${now}::timestamptz, ${now}::timestamptz
      from json_to_recordset(${JSON.stringify(devices)}::text::json) given (serial text, name text)
      on conflict do nothing returning id`;
  }

  async find(id: string): Promise<KnownDevice | undefined> {
    return (await this.batched((sql) => knownDevices(sql, id))).at(0);
  }

  /** Within a transaction, holds off sign-ins on the device, and other changes to its keys. */
  async lock(id: string): Promise<KnownDevice | undefined> {
    await this.sql`select from devices where id = ${id} for no key update`;
    return this.find(id);
  }

  withSerials(poolId: string, serials: string[]): Promise<{ id: string; name: string; serial: string }[]> {
    return this.sql<{ id: string; name: string; serial: string }[]>`
      select id, name, serial from devices where pool_id = ${poolId} and serial is not null
        and lower(serial) in (select lower(given) from unnest(${serials}::text[]) given)`;
  }

  async countIn(poolId: string): Promise<number> {
    const [{ count }] = await this.sql<
      { count: number }[]
    >`select count(*)::int from devices where pool_id = ${poolId}`;
    return count;
  }

  /** A page's cursor is its last device's id and then its sort key, so it holds even if that device is deleted. */
  async list({ limit, after, personId, poolId, search, order }: DeviceFilter): Promise<Page<OwnedDevice>> {
    const { sql } = this;
    const sortKey = () => sql`(${sortKeyOf(sql, order)}) collate "C"`;
    const conditions = sql`and`.join([
      sql`true`,
      after && sql`(${sortKey()}, devices.id) > (${after.slice(ID_LENGTH)}::text, ${after.slice(0, ID_LENGTH)}::uuid)`,
      personId && sql`devices.person_id = ${personId}`,
      poolId && sql`pool_id = ${poolId}`,
      ...(search ? termsOf(search) : []).map(
        (term) => sql`(
          search_key(concat_ws(' ', devices.name, serial)) like search_key(${`%${likeLiteral(term)}%`})
          or devices.id::text = lower(${term})
        )`,
      ),
    ]);
    const rows = await sql<(OwnedDevice & { sortKey: string })[]>`
      select devices.*, ${keysOfDevice(sql)} as keys, coalesce(people.username, pools.name) as owner,
        ${sortKey()} as sort_key
      from devices left join people on people.id = devices.person_id left join pools on pools.id = pool_id
      where ${conditions} order by ${order ? sql`sort_key,` : sql``} devices.id limit ${limit + 1}`;
    return toPage(rows, limit, (device) => device.id + device.sortKey);
  }

  update(
    id: string,
    changes: Partial<Pick<Device, 'name' | 'serial' | 'lastSeenAt' | 'idleSince' | 'revokedAt'>>,
  ): Write {
    return this.sql`update devices set ${this.sql(changes)} where id = ${id}`;
  }

  markListed(ids: string[]): Write {
    return this.sql`update devices set listed = true where id = any(${ids}::uuid[]) and not listed`;
  }

  /** Skips a device that a sign-in has marked since, or that is being changed just now. */
  noteSeen(sightings: { id: string; at: Date }[]): Write {
    return this.sql`
      update devices set last_seen_at = due.at from (
        select id, at from json_to_recordset(${JSON.stringify(sightings)}::text::json) seen (id uuid, at timestamptz)
        join devices using (id) where at > coalesce(greatest(last_seen_at, last_sign_in_at), '-infinity')
        for no key update of devices skip locked
      ) due where devices.id = due.id`;
  }

  confirm(id: string): Write {
    return this.sql`update devices set unconfirmed = false where id = ${id}`;
  }

  remove(id: string): Write {
    return this.sql`delete from devices where id = ${id}`;
  }

  removeAllOf(personId: string): Write {
    return this.sql`delete from devices where person_id = ${personId}`;
  }
}
