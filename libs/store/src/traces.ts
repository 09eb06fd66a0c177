import { Repository } from './repository';

/** How many accepted sign-ins the replay check remembers for each credential. */
export const REMEMBERED_SIGN_INS = 32;

/** The traces of one accepted sign-in. A credential's sign-ins are numbered from 0, with no gaps. */
export interface Traced {
  sequence: number;
  traces: Int8Array[];
}

export class TracesRepository extends Repository {
  async since(credentialId: string, sequence: number): Promise<Traced[]> {
    const rows = await this.sql<{ sequence: number; sealed: Buffer }[]>`
      select sequence, sealed from traces where credential_id = ${credentialId} and sequence >= ${sequence} order by sequence`;
    return rows.map(({ sequence, sealed }) => ({
      sequence,
      traces: this.vault.open(`traces/${credentialId}/${sequence}`, sealed) as Int8Array[],
    }));
  }

  /** Fails if that number is taken, which means that the caller has not seen every earlier sign-in. */
  async append(credentialId: string, { sequence, traces }: Traced): Promise<boolean> {
    const sealed = this.vault.seal(`traces/${credentialId}/${sequence}`, traces);
    const { count } = await this.sql`
      insert into traces values (${credentialId}, ${sequence % REMEMBERED_SIGN_INS}, ${sequence}, ${sealed})
      on conflict (credential_id, slot) do update set sequence = excluded.sequence, sealed = excluded.sealed
      where traces.sequence < excluded.sequence`;
    return count > 0;
  }
}
