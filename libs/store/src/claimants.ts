import { usernameKey, type CredentialRef } from '@paraph/contracts';
import type { PendingQuery } from 'postgres';
import type { CredentialSlot } from './credentials';
import { knownDevices, type KnownDevice } from './devices';
import type { Person } from './people';
import { Repository } from './repository';

/** A person, with all that a sign-in needs to know of them. */
export interface Claimant extends Person {
  credentials: (CredentialRef & CredentialSlot)[];
}

/** Finds active people by name. On a device, someone who may not use it is missing just as an unknown name is. */
export class ClaimantsRepository extends Repository {
  async find(username: string, deviceId?: string): Promise<Claimant | undefined> {
    return (await this.named(username, deviceId)).at(0);
  }

  /** The device too, in the same round trip. */
  async withDevice(deviceId: string, username?: string): Promise<{ device?: KnownDevice; claimant?: Claimant }> {
    const devices = knownDevices(this.sql, deviceId);
    if (!username) return { device: (await devices).at(0) };
    const [known, named] = await this.sql.batch([devices, this.named(username, deviceId)]);
    return { device: known.at(0), claimant: named.at(0) };
  }

  private named(username: string, deviceId?: string): PendingQuery<Claimant[]> {
    const { sql } = this;
    const mayUse = (id: string) => sql`exists (
      select from devices where id = ${id} and (devices.person_id = people.id or exists (
        select from pool_people where pool_people.pool_id = devices.pool_id and pool_people.person_id = people.id
      ))
    )`;
    return sql<Claimant[]>`
      select *, (
        select coalesce(json_agg(json_build_object(
          'id', id, 'method', method, 'purpose', purpose, 'sensor', sensor, 'kind', kind,
          'templateVersion', template_version, 'modelVersion', model_version
        )), '[]') from usable_credentials where person_id = people.id
      ) as credentials
      from people where username_key = ${usernameKey(username)} and active and ${deviceId ? mayUse(deviceId) : sql`true`}`;
  }
}
