import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AuditRepository, SessionsRepository, Transactions } from '@paraph/store';
import { errors, type Account, type Grant } from 'oidc-provider';
import { SessionsService } from '../../../sessions/sessions.service';
import { Accounts } from './accounts';
import { appOf, clientOf } from './client-metadata';
import type { Context } from './context';

export const sessionIdOfGrant = (grantId: string): string => grantId.split('.')[0];

@Injectable()
export class Grants {
  constructor(
    private readonly accounts: Accounts,
    private readonly stored: SessionsRepository,
    private readonly sessions: SessionsService,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
  ) {}

  /** Lets a session's person into the request's client, by whichever flow, if its groups allow. All tokens start here. */
  async grant(ctx: Context, sessionId: string): Promise<{ grant: Grant; account: Account }> {
    const client = clientOf(ctx);
    const session = await this.stored.find(sessionId);
    if (!session) throw new errors.AccessDenied('the session has ended');
    const { personId, deviceId } = session;
    const entry = { personId, deviceId, detail: { client: client.clientId } };

    const account = await this.accounts.of(personId, appOf(client));
    if (!account) {
      await this.audit.record({ event: 'sso.refused', ...entry });
      throw new errors.AccessDenied('this person is in none of the groups that may use this app');
    }

    const grant = new ctx.oidc.provider.Grant({ accountId: personId, clientId: client.clientId });
    grant.jti = `${sessionId}.${randomUUID()}`;
    grant.addOIDCScope(ctx.oidc.requestParamOIDCScopes);
    await this.transactions.together(
      this.stored.visit(session, client.clientId),
      this.audit.record({ event: 'sso.granted', ...entry }),
    );
    await Promise.all([grant.save(), this.sessions.touch(session)]);
    return { grant, account };
  }
}
