import { Injectable } from '@nestjs/common';
import type { Output } from '@paraph/contracts';
import {
  AuditRepository,
  DevicesRepository,
  PoolsRepository,
  Transactions,
  type Pool,
  type PoolChanges,
} from '@paraph/store';
import { found } from '../http/found';
import { Hashes, newSecret } from '../site/secrets';
import { Site } from '../site/site';

/** Pools of shared devices. A new one is open to nobody. */
@Injectable()
export class PoolsService {
  constructor(
    private readonly pools: PoolsRepository,
    private readonly devices: DevicesRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
    private readonly hashes: Hashes,
    private readonly site: Site,
  ) {}

  create(settings: PoolChanges & { name: string }, actor: string): Promise<Pool> {
    return this.transactions.run(async () =>
      this.change(await this.pools.create(settings.name), settings, 'pool.created', actor),
    );
  }

  update(id: string, changes: PoolChanges, actor: string): Promise<Pool> {
    return this.change(id, changes, 'pool.changed', actor);
  }

  remove(id: string, actor: string): Promise<void> {
    return this.transactions.run(async () => {
      const { name } = found(await this.pools.remove(id), 'pool');
      await this.audit.record({ event: 'pool.deleted', actor, detail: { pool: name } });
    });
  }

  /** Replaces any earlier token, whose devices stay. */
  async issueToken(id: string, actor: string): Promise<Output<'issuePoolToken'>> {
    const poolToken = newSecret('paraph_pool');
    await this.change(id, { tokenHash: this.hashes.ofSecret(poolToken) }, 'pool.token-issued', actor);
    return { poolToken, link: this.site.link('share', poolToken) };
  }

  /** A token is revoked because it may have leaked, so the devices that it registered go too. Gives their number. */
  revokeToken(id: string, scope: { earlierTokens: boolean }, actor: string): Promise<number> {
    return this.transactions.run(async () => {
      await this.pools.lock(id);
      const revoked = await this.devices.removeRegistered(id, scope);
      await this.change(id, { tokenHash: null }, 'pool.token-revoked', actor);
      for (const device of revoked) await this.audit.record({ event: 'device.revoked', deviceId: device.id, actor });
      return revoked.length;
    });
  }

  private change(id: string, changes: PoolChanges, event: string, actor: string): Promise<Pool> {
    return this.transactions.run(async () => {
      const pool = found(await this.pools.update(id, changes), 'pool');
      await this.audit.record({ event, actor, detail: { pool: pool.name, ...changes, tokenHash: undefined } });
      return pool;
    });
  }
}
