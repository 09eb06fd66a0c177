import type { CaptureKind, MethodName, Purpose, Sensor } from '@paraph/contracts';
import type { Provisional } from './provisional';
import type { Write } from './queries';
import { Repository } from './repository';

/** A person has at most one credential for each of these. */
export interface CredentialSlot {
  method: MethodName;
  purpose: Purpose;
  sensor: Sensor;
  kind: CaptureKind;
}

export interface Credential extends CredentialSlot, Provisional {
  id: string;
  personId: string;
  /** The personal device whose sign-in enrolled it, for as long as that is known. */
  enrolledOn: string | null;
  createdAt: Date;
}

export type CredentialOrigin = Provisional & Pick<Credential, 'enrolledOn'>;

export class CredentialsRepository extends Repository {
  /** Adds one that does not work until it is activated. */
  async begin(
    personId: string,
    { method, purpose, sensor, kind }: CredentialSlot,
    origin?: CredentialOrigin,
  ): Promise<Credential> {
    const { sql } = this;
    const [credential] = await sql<Credential[]>`
      insert into credentials ${sql({ personId, method, purpose, sensor, kind, ...origin, createdAt: new Date() })} returning *`;
    return credential;
  }

  /** Puts it in the place of any other in its slot. It belongs in a transaction. */
  async activate({ id, personId, method, purpose, sensor, kind }: Credential): Promise<void> {
    await this.sql`
      delete from credentials
      where active and (person_id, method, purpose, sensor, kind) = (${personId}, ${method}, ${purpose}, ${sensor}, ${kind})`;
    await this.sql`update credentials set active = true where id = ${id}`;
  }

  async find(id: string): Promise<Credential | undefined> {
    return (await this.sql<Credential[]>`select * from credentials where id = ${id} and active`).at(0);
  }

  of(personId: string): Promise<Credential[]> {
    return this.sql<
      Credential[]
    >`select * from credentials where person_id = ${personId} and active order by created_at`;
  }

  setProvisional(id: string, { ceiling, provisionalUntil }: Provisional): Write {
    return this
      .sql`update credentials set ceiling = ${ceiling}, provisional_until = ${provisionalUntil} where id = ${id}`;
  }

  remove(id: string): Write {
    return this.sql`delete from credentials where id = ${id}`;
  }

  /** Removes what an enrolment that did not finish has begun. */
  abandon(ids: string[]): Write {
    return this.sql`delete from credentials where id = any(${ids}::uuid[]) and not active`;
  }

  removeAllOf(personId: string): Write {
    return this.sql`delete from credentials where person_id = ${personId}`;
  }
}
