import { Injectable } from '@nestjs/common';
import { log } from '@paraph/service';
import { ClientsRepository } from '@paraph/store';
import { decodeJwt } from 'jose';
import type { Client, Provider } from 'oidc-provider';
import { SessionsService } from '../../../sessions/sessions.service';
import { isAt, OIDC_ROUTES } from '../paths';
import { appOf } from './client-metadata';
import type { Middleware } from './context';
import { readForm } from './forms';

const RETURN_TO = 'post_logout_redirect_uri';

function audienceOf(jwt: string): string {
  try {
    return String(decodeJwt(jwt).aud);
  } catch {
    return '';
  }
}

/** The client and session of an ID token that this site signed, expired or not. */
async function readHint(provider: Provider, hint: string): Promise<{ client: Client; sid: unknown } | undefined> {
  const client = await provider.Client.find(audienceOf(hint));
  if (!client || appOf(client).entra) return undefined;
  const verified = await provider.IdToken.validate(hint, client).catch(() => undefined);
  return verified && { client, sid: verified.payload.sid };
}

/**
 * The library refuses a whole sign-out for one parameter that is wrong, which would leave the session to the next person.
 * So what is wrong is taken out first: the person is signed out or asked, and is only not sent back to the app.
 */
@Injectable()
export class LogoutRequests {
  constructor(
    private readonly clients: ClientsRepository,
    private readonly sessions: SessionsService,
  ) {}

  stepOf(provider: Provider): Middleware {
    return async (ctx, next) => {
      if (!isAt(ctx.path, OIDC_ROUTES.end_session) || !['GET', 'POST'].includes(ctx.method)) return next();
      const isPosted = ctx.method === 'POST';
      const sent = new URLSearchParams([
        ...new URLSearchParams(ctx.querystring),
        ...(isPosted ? await readForm(ctx) : []),
      ]);
      const hint = sent.get('id_token_hint');
      const hinted = hint ? await readHint(provider, hint) : undefined;
      const query = await this.sound(provider, sent, hinted?.client);

      // A browser sends no cookie with another site's post, so it is sent round again with a GET. The session ends first,
      // since a proxy on the way may refuse so long an address. An app's server sends no `Origin`, and has no cookie.
      if (isPosted && ctx.get('origin')) {
        if (typeof hinted?.sid === 'string') await this.sessions.signOut({ id: hinted.sid });
        ctx.status = 303;
        return ctx.redirect(`${OIDC_ROUTES.end_session}?${query}`);
      }
      ctx.method = 'GET';
      ctx.querystring = query;
      return next();
    };
  }

  /** The query with only what can be trusted. */
  private async sound(provider: Provider, sent: URLSearchParams, hinted?: Client): Promise<string> {
    const [hint, state, asked, uiLocales] = ['id_token_hint', 'state', RETURN_TO, 'ui_locales'].map(
      (name) => sent.get(name) ?? '',
    );
    const named = async (): Promise<Client | undefined> => {
      // Many apps send no client at all. An address that one has registered is as safe to return to without.
      const id = sent.get('client_id') || (asked && (await this.clients.returningTo(asked)));
      return id ? provider.Client.find(id) : undefined;
    };
    if (hint && !hinted) log.info('A sign-out came with an ID token that cannot be verified');
    const client = hint ? hinted : await named();
    // `https://app.example` and `https://app.example/` are one address.
    const returnTo =
      asked &&
      [asked, ...(client?.postLogoutRedirectUris ?? [])].find(
        (each) => URL.parse(each)?.href === URL.parse(asked)?.href && client?.postLogoutRedirectUriAllowed(each),
      );
    if (asked && !returnTo)
      log.info({ clientId: client?.clientId, address: asked.slice(0, 200) }, `A ${RETURN_TO} is not registered`);
    return new URLSearchParams({
      ...(hinted && { id_token_hint: hint }),
      ...(client && { client_id: client.clientId }),
      ...(returnTo && { [RETURN_TO]: returnTo, state }),
      ...(uiLocales && { ui_locales: uiLocales }),
    }).toString();
  }
}
