import { Injectable } from '@nestjs/common';
import { SAML_PATHS } from '@paraph/contracts';
import { SamlVisitsRepository, Transactions } from '@paraph/store';
import type { Request, Response } from 'express';
import { FrontChannel } from '../../sessions/front-channel';
import { SessionsService } from '../../sessions/sessions.service';
import { SsoCookie } from '../../sessions/sso-cookie';
import { IdentityProvider, type SamlApp } from './identity-provider';
import { LogoutRounds } from './logout-rounds';
import { logoutResponse } from './messages/compose';
import { readLogoutRequest } from './messages/logout';
import type { Checked, Received } from './messages/receive';
import { inSoapEnvelope, SOAP_TYPE } from './messages/send';
import type { Status } from './names';
import { Pages } from './pages';
import { isNamed } from './xml/read';
import { signed } from './xml/sign';

const UNPROVEN: Status = {
  code: 'Requester',
  detail: 'RequestDenied',
  message: 'A logout needs a SessionIndex, or else a NameID and a signature from the last ten minutes',
};

/** Ends a session at an app's request (SAML Profiles, 4.4). That tells every other app, of either protocol. */
@Injectable()
export class SingleLogout {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly rounds: LogoutRounds,
    private readonly frontChannel: FrontChannel,
    private readonly visits: SamlVisitsRepository,
    private readonly sessions: SessionsService,
    private readonly cookie: SsoCookie,
    private readonly transactions: Transactions,
    private readonly pages: Pages,
  ) {}

  /** It goes on by a redirect, since a browser sends no cookie with another site's post. */
  async receive(received: Received, response: Response): Promise<void> {
    if (isNamed(received.message, 'samlp:LogoutResponse')) return this.rounds.resume(received.message, response);
    const accepted = await this.provider.accept(received, 'samlp:LogoutRequest', SAML_PATHS.logout);
    const isProven = await this.endSessions(accepted);
    const end = { clientId: accepted.app.id, inResponseTo: accepted.id, relayState: received.relayState };
    response.redirect(303, `${await this.frontChannel.urlOf({ end })}/${isProven ? 'ended' : 'ask'}`);
  }

  /** As in OpenID Connect, the person is asked about any session but the one that the app could show to be its own. */
  async askIfNeeded(browser: Request, response: Response): Promise<void> {
    const round = `${SAML_PATHS.frontChannel}/${String(browser.params.token)}`;
    if (browser.path.endsWith('/ask') || (await this.cookie.signInOf(browser))) {
      this.pages.show(response, { page: 'sign-out', form: { action: `${round}/confirmed`, xsrf: '' } });
    } else {
      this.cookie.clear(response);
      await this.rounds.proceed(browser, response);
    }
  }

  /** The page has signed out with the browser's keys. Another site's post brings no cookie, and a neighbour's is told apart. */
  async confirm(browser: Request, response: Response): Promise<void> {
    const isOwnForm = (browser.get('sec-fetch-site') ?? 'same-origin') === 'same-origin';
    const signIn = isOwnForm ? await this.cookie.signInOf(browser) : undefined;
    if (signIn) await this.sessions.signOut({ id: signIn.sessionId });
    await this.rounds.proceed(browser, response);
  }

  async receiveSoap(received: Received, response: Response): Promise<void> {
    const accepted = await this.provider.accept(received, 'samlp:LogoutRequest', SAML_PATHS.soapLogout);
    const status: Status = (await this.endSessions(accepted)) ? { code: 'Success' } : UNPROVEN;
    const message = logoutResponse({ issuer: this.provider.entityId, inResponseTo: accepted.id }, status);
    response.type(SOAP_TYPE).send(inSoapEnvelope(signed(message, await this.provider.signerFor(accepted.app))));
  }

  /**
   * Says whether the request has proved which sessions are meant. A session index does, since only the app and that
   * session's browser have seen it. So a kiosk needs no cookie, and nobody signs a colleague out by knowing their name.
   */
  private async endSessions({ app, message, isSigned }: Checked & { app: SamlApp }): Promise<boolean> {
    const { nameId, sessionIndexes, isFresh } = readLogoutRequest(message);
    const key = sessionIndexes.length ? { sessionIndexes } : isSigned && isFresh && nameId && { nameId };
    if (!key) return false;
    for (const { sessionId } of await this.visits.matching(app.id, key)) {
      await this.transactions.run(async () => {
        await this.sessions.signOut({ id: sessionId });
        await this.visits.dropQueuedLogout(sessionId, app.id);
      });
    }
    return true;
  }
}
