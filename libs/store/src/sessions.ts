import type { Acr, Strictness } from '@paraph/contracts';
import type { Write } from './queries';
import { Repository } from './repository';

export interface Session {
  id: string;
  deviceId: string;
  personId: string;
  acr: Acr;
  amr: string[];
  strictness: Strictness;
  /** It confirms a person whom another provider has identified, and opens nothing by itself. */
  secondFactorOnly: boolean;
  startedAt: Date;
}

export class SessionsRepository extends Repository {
  /** Ends whichever session the device had. */
  start(session: Session, secretHash: Buffer): Write {
    const { id, deviceId, personId, acr, amr, strictness, secondFactorOnly, startedAt } = session;
    return this.sql`
      insert into sessions (device_id, id, secret_hash, person_id, acr, amr, strictness, second_factor_only, started_at)
      values (${deviceId}, ${id}, ${secretHash}, ${personId}, ${acr}, ${amr}, ${strictness}, ${secondFactorOnly}, ${startedAt})
      on conflict (device_id) do update set
        id = excluded.id, secret_hash = excluded.secret_hash, person_id = excluded.person_id, amr = excluded.amr,
        strictness = excluded.strictness, second_factor_only = excluded.second_factor_only, started_at = excluded.started_at`;
  }

  async find(deviceId: string, secretHash: Buffer): Promise<(Session & { admin: boolean }) | undefined> {
    const rows = await this.sql<(Session & { admin: boolean })[]>`
      select sessions.*, admin from sessions join people on people.id = person_id
      where device_id = ${deviceId} and secret_hash = ${secretHash} and active`;
    return rows.at(0);
  }

  async isLive({ id, deviceId }: Session): Promise<boolean> {
    const { count } = await this.sql`
      select from sessions where device_id = ${deviceId} and id = ${id} and secret_hash is not null`;
    return count > 0;
  }

  end({ id, deviceId }: Session): Write {
    return this.sql`update sessions set secret_hash = null where device_id = ${deviceId} and id = ${id}`;
  }

  endOn(deviceId: string): Promise<{ personId: string }[]> {
    return this.sql<{ personId: string }[]>`
      update sessions set secret_hash = null where device_id = ${deviceId} and secret_hash is not null returning person_id`;
  }

  endAllOf(personId: string): Write {
    return this.sql`update sessions set secret_hash = null where person_id = ${personId}`;
  }
}
