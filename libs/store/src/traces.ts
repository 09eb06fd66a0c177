import type { MethodName } from '@paraph/contracts';
import type { Queries, Write } from './queries';
import { Repository } from './repository';

/** How many accepted sign-ins the replay check remembers for each person and method. */
export const REMEMBERED_SIGN_INS = 32;
/** How many enrolments it remembers beside those that are in use. */
const REMEMBERED_PAST_ENROLMENTS = 3;

/** Whose memory it is. All of a person's sensors and enrolments of one method share it. */
export interface MemoryKey {
  personId: string;
  method: MethodName;
}

/** One sign-in, or the samples of one enrolment. A memory's entries are numbered from 0, with no gaps. */
export interface Traced {
  sequence: number;
  traces: Int8Array[][];
  /** Set for an enrolment, which later sign-ins do not push out. */
  credentialId?: string;
}

interface Row {
  sequence: number | null;
  credentialId: string | null;
  sealed: Buffer | null;
}

const placeOf = ({ personId, method }: MemoryKey, { sequence, credentialId }: Omit<Traced, 'traces'>): string =>
  credentialId ? `enrolment_traces/${credentialId}` : `traces/${personId}/${method}/${sequence}`;

export class TracesRepository extends Repository {
  /** The entries from that number on, in order, and the credentials whose enrolment has no entry yet. */
  async since(key: MemoryKey, from: number): Promise<{ entries: Traced[]; untraced: string[] }> {
    const { personId, method } = key;
    const rows = await this.batched(
      (sql) => sql<Row[]>`
      select sequence, null::uuid as credential_id, sealed from traces
      where person_id = ${personId} and method = ${method} and sequence >= ${from}
      union all
      select sequence, credential_id, sealed from enrolment_traces
      where person_id = ${personId} and method = ${method} and sequence >= ${from}
      union all
      select null, id, null from credentials
      where person_id = ${personId} and method = ${method} and active
        and not exists (select from enrolment_traces where credential_id = id)
      order by sequence`,
    );
    const entries = rows.flatMap(({ sequence, credentialId, sealed }) => {
      if (sequence === null || !sealed) return [];
      const entry = { sequence, credentialId: credentialId ?? undefined };
      return { traces: this.vault.open(placeOf(key, entry), sealed) as Traced['traces'], ...entry };
    });
    return {
      entries,
      untraced: rows.flatMap(({ credentialId, sealed }) => (credentialId && !sealed ? credentialId : [])),
    };
  }

  removeAllOf(personId: string): Write {
    return this.sql`
      with enrolments as (delete from enrolment_traces where person_id = ${personId})
      delete from traces where person_id = ${personId}`;
  }

  /** Fails if that number is taken, which means that the caller has not seen every earlier entry. */
  async append(key: MemoryKey, entry: Traced): Promise<boolean> {
    const { vault } = this;
    const { personId, method } = key;
    const { sequence, traces, credentialId } = entry;
    // An enrolment takes its number in the ring too, with an empty row.
    const inRing = vault.seal(placeOf(key, { sequence }), credentialId ? [] : traces);
    const takeNumber = (sql: Queries): Write => sql`
      insert into traces values (${personId}, ${method}, ${sequence % REMEMBERED_SIGN_INS}, ${sequence}, ${new Date()}, ${inRing})
      on conflict (person_id, method, slot)
      do update set sequence = excluded.sequence, traced_at = excluded.traced_at, sealed = excluded.sealed
      where traces.sequence < excluded.sequence`;
    if (!credentialId) return (await this.batched(takeNumber)).count > 0;

    const { count } = await this.sql`
      with taken as (${takeNumber(this.sql)} returning person_id, method, sequence),
      forgotten as (
        delete from enrolment_traces where credential_id in (
          select credential_id from enrolment_traces
          where person_id = ${personId} and method = ${method}
            and not exists (select from credentials where id = credential_id)
          order by sequence desc offset ${REMEMBERED_PAST_ENROLMENTS - 1}
        )
      )
      insert into enrolment_traces
      select ${credentialId}::uuid, person_id, method, sequence, ${vault.seal(placeOf(key, entry), traces)}::bytea from taken
      on conflict (credential_id) do nothing`;
    return count > 0;
  }
}
