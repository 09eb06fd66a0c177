import type { JsonWebKey } from 'node:crypto';
import type { Write } from './queries';
import { Repository } from './repository';

export interface SigningKey {
  id: string;
  algorithm: 'ES256' | 'RS256';
  privateKey: JsonWebKey;
  /** X.509, in base64. */
  certificate: string | null;
  createdAt: Date;
  signsFrom: Date;
}

export class SigningKeysRepository extends Repository {
  /** In the order in which they sign. */
  async list(): Promise<SigningKey[]> {
    const rows = await this.sql<(Omit<SigningKey, 'privateKey'> & { sealed: Buffer })[]>`
      select * from signing_keys order by signs_from, id`;
    return rows.map(({ sealed, ...row }) => ({
      ...row,
      privateKey: this.vault.open(`signing_keys/${row.id}`, sealed) as JsonWebKey,
    }));
  }

  add({ privateKey, ...key }: SigningKey): Write {
    const { sql } = this;
    return sql`insert into signing_keys ${sql({ ...key, sealed: this.vault.seal(`signing_keys/${key.id}`, privateKey) })}`;
  }

  remove(ids: string[]): Write {
    return this.sql`delete from signing_keys where id = any(${ids})`;
  }

  /** Within a transaction, makes other replicas wait before they add a key. */
  lock(): Write {
    return this.sql`lock table signing_keys in exclusive mode`;
  }
}
