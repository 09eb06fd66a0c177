import { Injectable } from '@nestjs/common';
import { ClientsRepository, GroupsRepository, PeopleRepository, SessionsRepository } from '@paraph/store';
import type { AccessToken, Account, Client, ClientCredentials, Configuration, RefreshToken } from 'oidc-provider';
import { admits } from '../../../assurance/policies';
import { appOf, type App } from './client-metadata';

/** The claims of each scope. Groups come with `profile` too, because few apps know to ask for them. */
export const CLAIMS: Configuration['claims'] = {
  openid: ['sub', 'sid', 'auth_time', 'acr', 'amr'],
  profile: ['preferred_username', 'name', 'groups'],
  email: ['email', 'email_verified'],
  groups: ['groups'],
};

@Injectable()
export class Accounts {
  constructor(
    private readonly people: PeopleRepository,
    private readonly groups: GroupsRepository,
    private readonly clients: ClientsRepository,
    private readonly sessions: SessionsRepository,
  ) {}

  /** An active person, as they are now, if the app's groups let them in. */
  async of(id: string, app: Pick<App, 'allowedGroups'>): Promise<Account | undefined> {
    const [person, groups] = await Promise.all([this.people.find(id), this.groups.of(id)]);
    if (!person?.active || !admits(app, groups)) return undefined;
    const { username, name, email, emailVerified } = person;
    return {
      accountId: id,
      claims: () => ({
        sub: id,
        preferred_username: username,
        name: name ?? undefined,
        ...(email && { email, email_verified: emailVerified }),
        groups: groups.map((group) => group.name),
      }),
    };
  }

  /** Whom a code or token stands for, if it still does: a person may have left the app's groups, or the device's. */
  async holderOf(
    { accountId, sessionUid }: { accountId?: string; sessionUid?: string },
    app: Pick<App, 'allowedGroups'>,
  ): Promise<Account | undefined> {
    if (!accountId || !sessionUid || !(await this.sessions.find(sessionUid))) return undefined;
    return this.of(accountId, app);
  }

  /** A client with a secret may ask about any access token, as an API does. A refresh token is its own client's business. */
  async mayIntrospect(asker: Client, token: AccessToken | ClientCredentials | RefreshToken): Promise<boolean> {
    const isOwn = token.clientId === asker.clientId;
    if (!isOwn && (asker.clientAuthMethod === 'none' || token.kind === 'RefreshToken')) return false;
    if (token.kind === 'ClientCredentials') return true;
    const app = isOwn ? appOf(asker) : await this.clients.find(token.clientId ?? '');
    return Boolean(app && (await this.holderOf(token, app)));
  }
}
