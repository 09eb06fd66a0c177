import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AuditRepository, SessionsRepository, Transactions, type Session } from '@paraph/store';
import { errors, type Account, type Grant } from 'oidc-provider';
import { SessionsService } from '../../../sessions/sessions.service';
import { Accounts } from './accounts';
import { appOf, clientOf } from './client-metadata';
import type { Context } from './context';

export const OUTSIDER = 'this person is in none of the groups that may use this app';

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

  /** The session's person, if the request's client is open to their groups. A refusal is logged. */
  async admit(ctx: Context, sessionId: string): Promise<Account | undefined> {
    const [client, { personId, deviceId }] = [clientOf(ctx), await this.sessionOf(sessionId)];
    const account = await this.accounts.of(personId, appOf(client));
    if (!account)
      await this.audit.record({ event: 'sso.refused', personId, deviceId, detail: { client: client.clientId } });
    return account;
  }

  /** Opens the request's client for a session whose person has been admitted, by whichever flow. All tokens start here. */
  async grant(ctx: Context, sessionId: string): Promise<Grant> {
    const [{ clientId }, session] = [clientOf(ctx), await this.sessionOf(sessionId)];
    const { personId, deviceId } = session;
    const grant = new ctx.oidc.provider.Grant({ accountId: personId, clientId });
    grant.jti = `${sessionId}.${randomUUID()}`;
    grant.addOIDCScope(ctx.oidc.requestParamOIDCScopes);
    await this.transactions.together(
      this.stored.visit(session, clientId),
      this.audit.record({ event: 'sso.granted', personId, deviceId, detail: { client: clientId } }),
    );
    await Promise.all([grant.save(), this.sessions.touch(session)]);
    return grant;
  }

  private async sessionOf(id: string): Promise<Session> {
    const session = await this.stored.find(id);
    if (!session) throw new errors.AccessDenied('the session has ended');
    return session;
  }
}
