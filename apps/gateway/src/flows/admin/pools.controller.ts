import { Controller } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import {
  DevicesRepository,
  PoolsRepository,
  SessionsRepository,
  Transactions,
  type Pool,
  type PoolChanges,
} from '@paraph/store';
import { deviceAsksMore, rulesOutPasswords } from '../../assurance/policies';
import { supplementStep } from '../../authenticators/gesture/steps';
import { DevicesService, withExpiry } from '../../directory/devices.service';
import { PoolsService } from '../../directory/pools.service';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { found } from '../../http/found';

function requireConsistent(changes: PoolChanges, before?: Pool): void {
  changes.supplements?.forEach(supplementStep);
  if (changes.methods?.includes('password') && rulesOutPasswords({ ...before, ...changes })) {
    throw new Problem(
      'bad-request',
      'methods: a pool that is strict, or asks for supplements, cannot offer a password',
    );
  }
}

@Controller()
export class PoolsController {
  constructor(
    private readonly pools: PoolsService,
    private readonly storedPools: PoolsRepository,
    private readonly devices: DevicesService,
    private readonly storedDevices: DevicesRepository,
    private readonly sessions: SessionsRepository,
    private readonly transactions: Transactions,
  ) {}

  @Endpoint('listPools')
  async list(): Promise<Output<'listPools'>> {
    return { items: await this.storedPools.list() };
  }

  @Endpoint('createPool')
  create(settings: Input<'createPool'>, { actor }: Administrator): Promise<Pool> {
    requireConsistent(settings);
    return this.pools.create(settings, actor);
  }

  /** A pool's policy binds the sessions that it has too, so asking for more signs everyone out of its devices. */
  @Endpoint('updatePool')
  update({ id, ...changes }: Input<'updatePool'>, { actor }: Administrator): Promise<Pool> {
    return this.transactions.run(async () => {
      const before = found(await this.storedPools.lock(id), 'pool');
      requireConsistent(changes, before);
      const pool = await this.pools.update(id, changes, actor);
      if (deviceAsksMore(before, pool)) await this.sessions.endShared(id);
      return pool;
    });
  }

  @Endpoint('deletePool')
  remove({ id }: Input<'deletePool'>, { actor }: Administrator): Promise<void> {
    return this.pools.remove(id, actor);
  }

  @Endpoint('issuePoolToken')
  issueToken({ id }: Input<'issuePoolToken'>, { actor }: Administrator): Promise<Output<'issuePoolToken'>> {
    return this.pools.issueToken(id, actor);
  }

  @Endpoint('revokePoolToken')
  async revokeToken(
    { id, devices }: Input<'revokePoolToken'>,
    { actor }: Administrator,
  ): Promise<Output<'revokePoolToken'>> {
    return { revokedDevices: await this.pools.revokeToken(id, { earlierTokens: devices === 'any-token' }, actor) };
  }

  @Endpoint('addSharedDevice')
  async addDevice(
    { id, device }: Input<'addSharedDevice'>,
    { actor }: Administrator,
  ): Promise<Output<'addSharedDevice'>> {
    return withExpiry(await this.devices.add(device, { poolId: id, poolTokenHash: null }, { actor }));
  }

  @Endpoint('listDevices')
  async listDevices(filter: Input<'listDevices'>): Promise<Output<'listDevices'>> {
    const page = await this.storedDevices.list(filter);
    return { ...page, items: page.items.map(withExpiry) };
  }
}
