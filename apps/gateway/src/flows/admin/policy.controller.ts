import { Controller } from '@nestjs/common';
import { Problem, type Input } from '@paraph/contracts';
import { AuditRepository, PolicyRepository, SessionsRepository, Transactions, type SitePolicy } from '@paraph/store';
import { deviceAsksMore, leavesAWayIn, withdrawnAmr } from '../../assurance/policies';
import { changesTo, isEmpty } from '../../audit/changes';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';

@Controller()
export class PolicyController {
  constructor(
    private readonly policy: PolicyRepository,
    private readonly sessions: SessionsRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
  ) {}

  @Endpoint('getPolicy')
  get(): Promise<SitePolicy> {
    return this.policy.get();
  }

  @Endpoint('setPolicy')
  set(changes: Input<'setPolicy'>, { actor }: Administrator): Promise<SitePolicy> {
    if (changes.methods && !leavesAWayIn(changes.methods)) {
      throw new Problem('bad-request', 'methods: needs a passcode or a password, or nobody could open their account', {
        messageId: 'site-needs-way-in',
      });
    }
    return this.transactions.run(async () => {
      const before = await this.policy.get();
      const policy = await this.policy.update(changes);
      if (deviceAsksMore(before, policy)) await this.sessions.endShared();
      for (const amr of withdrawnAmr(before, policy)) await this.sessions.endThoseBy(amr);
      const detail = changesTo(before, changes);
      if (!isEmpty(detail)) await this.audit.record({ event: 'policy.changed', actor, detail });
      return policy;
    });
  }
}
