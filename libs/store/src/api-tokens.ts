import type { Scope } from '@paraph/contracts';
import type { Write } from './queries';
import { Repository } from './repository';

export interface ApiToken {
  id: string;
  name: string;
  scopes: Scope[];
  /** The admin whose rights it carries. Null if they come from the host. */
  makerId: string | null;
  /** The token that made it, and with which it ends. */
  parentId: string | null;
  createdAt: Date;
  expiresAt: Date | null;
}

export class ApiTokensRepository extends Repository {
  async create(token: Omit<ApiToken, 'id' | 'createdAt'>, hash: Buffer): Promise<ApiToken> {
    const { sql } = this;
    const [created] = await sql<
      ApiToken[]
    >`insert into api_tokens ${sql({ ...token, hash, createdAt: new Date() })} returning *`;
    return created;
  }

  async find(hash: Buffer): Promise<ApiToken | undefined> {
    const rows = await this.sql<ApiToken[]>`
      select * from api_tokens where hash = ${hash} and (expires_at is null or expires_at > ${new Date()})`;
    return rows.at(0);
  }

  list(): Promise<ApiToken[]> {
    return this.sql<ApiToken[]>`select * from api_tokens order by created_at`;
  }

  /** Of parallel calls, exactly one succeeds. */
  async markAnnounced(id: string): Promise<boolean> {
    return (
      (await this.sql`update api_tokens set expiry_announced = true where id = ${id} and not expiry_announced`).count >
      0
    );
  }

  removeAllOf(makerId: string): Write {
    return this.sql`delete from api_tokens where maker_id = ${makerId}`;
  }

  async remove(id: string): Promise<ApiToken | undefined> {
    return (await this.sql<ApiToken[]>`delete from api_tokens where id = ${id} returning *`).at(0);
  }
}
