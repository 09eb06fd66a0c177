import type { Acr, Strictness } from '@paraph/contracts';
import type { Write } from './queries';
import type { Session } from './sessions';
import { Repository } from './repository';

/** A person's stay on a device, across apps and repeated sign-ins. */
export interface SsoSession {
  id: string;
  deviceId: string;
  personId: string;
  acr: Acr;
  /** Of the sign-in that the browser's cookie stands for. */
  strictness: Strictness;
  signedInAt: Date;
}

export class SsoSessionsRepository extends Repository {
  /**
   * Starts or renews the device's, unless that sign-in has ended meanwhile. The lock makes the next person's sign-in
   * wait until there is a row for it to end.
   */
  async start(signIn: Session, expiresAt: Date, { forCookie }: { forCookie: boolean }): Promise<string | undefined> {
    const { sql } = this;
    await sql`delete from sso_sessions where device_id = ${signIn.deviceId} and expires_at <= ${new Date()}`;
    const rows = await sql<{ id: string }[]>`
      insert into sso_sessions as s (device_id, person_id, acr, strictness, signed_in_at, expires_at)
      select device_id, person_id, acr, strictness, started_at, ${expiresAt} from sessions
      where device_id = ${signIn.deviceId} and id = ${signIn.id} and secret_hash is not null for share
      on conflict (device_id) do update set signed_in_at = excluded.signed_in_at, expires_at = excluded.expires_at,
        strictness = case when ${forCookie} then excluded.strictness else s.strictness end
      returning id`;
    return rows.at(0)?.id;
  }

  /** One that has not expired, of a person who may still use its device. */
  async find(id: string): Promise<SsoSession | undefined> {
    const rows = await this.sql<SsoSession[]>`
      select s.* from sso_sessions s join devices on devices.id = device_id
      where s.id = ${id} and expires_at > ${new Date()} and (
        pool_id is null or exists (select from pool_people p where (p.pool_id, p.person_id) = (devices.pool_id, s.person_id))
      )`;
    return rows.at(0);
  }

  prolong(id: string, expiresAt: Date): Write {
    return this.sql`update sso_sessions set expires_at = ${expiresAt} where id = ${id} and expires_at > ${new Date()}`;
  }

  visit({ id, personId }: SsoSession, clientId: string): Write {
    return this.sql`insert into visits values (${id}, ${clientId}, ${personId}) on conflict do nothing`;
  }

  /** Ends it by trigger, by signing its person out of the device: unless the next person is there by now. */
  end(id: string): Promise<{ personId: string; deviceId: string }[]> {
    return this.sql<{ personId: string; deviceId: string }[]>`
      update sessions set secret_hash = null
      where (device_id, person_id) = (select device_id, person_id from sso_sessions where id = ${id})
      returning person_id, device_id`;
  }

  endExpired(): Write {
    return this.sql`
      delete from sso_sessions where id in (
        select id from sso_sessions where expires_at <= ${new Date()} limit 200 for update skip locked
      )`;
  }
}
