import type { MethodName, SignInMethod, Strictness } from '@paraph/contracts';
import { Repository } from './repository';

export interface PoolPolicy {
  strictness: Strictness;
  supplements: MethodName[];
  methods: SignInMethod[];
}

interface PoolSettings extends PoolPolicy {
  name: string;
  everyone: boolean;
  networks: string[];
}

export interface Pool extends PoolSettings {
  id: string;
  groupIds: string[];
  hasToken: boolean;
  /** How many of its devices joined with a token. */
  registered: { byThisToken: number; byEarlierTokens: number };
}

export type PoolChanges = Partial<PoolSettings & { groupIds: string[]; tokenHash: Buffer | null }>;

export class PoolsRepository extends Repository {
  async create(name: string): Promise<string> {
    const [{ id }] = await this.sql<{ id: string }[]>`insert into pools (name) values (${name}) returning id`;
    return id;
  }

  list(filter: { id?: string; tokenHash?: Buffer } = {}): Promise<Pool[]> {
    const { sql } = this;
    const { id, tokenHash } = filter;
    return sql<Pool[]>`
      select *, token_hash is not null as has_token, array(select group_id from pool_groups where pool_id = id) as group_ids,
        (
          select json_build_object(
            'byThisToken', count(*) filter (where pool_token_hash = token_hash),
            'byEarlierTokens', count(pool_token_hash) filter (where pool_token_hash is distinct from token_hash)
          ) from devices where pool_id = pools.id
        ) as registered
      from pools where ${sql`and`.join([sql`true`, id && sql`id = ${id}`, tokenHash && sql`token_hash = ${tokenHash}`])}
      order by lower(name)`;
  }

  /** Within a transaction, keeps the token from being replaced or revoked until a device has been registered with it. */
  async lockByToken(tokenHash: Buffer): Promise<boolean> {
    return (await this.sql`select from pools where token_hash = ${tokenHash} for key share`).count > 0;
  }

  /** Within a transaction, waits for the devices that are being registered, and holds off the next. */
  async lock(id: string): Promise<Pool | undefined> {
    await this.sql`select from pools where id = ${id} for update`;
    return (await this.list({ id })).at(0);
  }

  /** Takes several statements, so it belongs in a transaction. */
  async update(id: string, { groupIds, ...columns }: PoolChanges): Promise<Pool | undefined> {
    const { sql } = this;
    await sql`update pools set ${sql({ id, ...columns })} where id = ${id}`;
    if (groupIds) {
      await sql`delete from pool_groups where pool_id = ${id}`;
      await sql`insert into pool_groups select distinct ${id}::uuid, unnest(${groupIds}::uuid[])`;
    }
    return (await this.list({ id })).at(0);
  }

  async remove(id: string): Promise<{ name: string } | undefined> {
    return (await this.sql<{ name: string }[]>`delete from pools where id = ${id} returning name`).at(0);
  }

  async admits(poolId: string, personId: string): Promise<boolean> {
    return (await this.sql`select from pool_people where pool_id = ${poolId} and person_id = ${personId}`).count > 0;
  }
}
