import { Controller } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import { PeopleRepository, Transactions } from '@paraph/store';
import { expiryOfToken } from '../../assurance/administration';
import { ApiTokensService } from '../../directory/api-tokens.service';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';

@Controller()
export class ApiTokensController {
  constructor(
    private readonly tokens: ApiTokensService,
    private readonly people: PeopleRepository,
    private readonly transactions: Transactions,
  ) {}

  @Endpoint('listApiTokens')
  async list(): Promise<Output<'listApiTokens'>> {
    return { items: await this.tokens.list() };
  }

  @Endpoint('createApiToken')
  create(
    { name, scopes, ...lifetime }: Input<'createApiToken'>,
    administrator: Administrator,
  ): Promise<Output<'createApiToken'>> {
    const { actor, adminId, token } = administrator;
    return this.transactions.run(async () => {
      // Their tokens end with their role, which they may have lost since the request was let in.
      const maker = adminId ? await this.people.lock(adminId) : undefined;
      if (adminId && !(maker?.admin && maker.active))
        throw new Problem('forbidden', 'You are no longer an admin', { messageId: 'admin-only' });
      const origin = { makerId: adminId ?? null, parentId: token?.id ?? null };
      return this.tokens.create({ name, scopes, ...origin, expiresAt: expiryOfToken(lifetime, administrator) }, actor);
    });
  }

  @Endpoint('revokeApiToken')
  revoke({ id }: Input<'revokeApiToken'>, { actor }: Administrator): Promise<void> {
    return this.tokens.revoke(id, actor);
  }
}
