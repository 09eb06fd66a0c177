import { Injectable } from '@nestjs/common';
import type { Configuration } from 'oidc-provider';
import { FrontChannel } from '../../../sessions/front-channel';
import { SessionsService } from '../../../sessions/sessions.service';
import { SsoCookie } from '../../../sessions/sso-cookie';
import { appOf } from './client-metadata';
import { routeOf, type Context, type Middleware } from './context';
import { formOf, show } from './views';

export const APP_LOGOUT: NonNullable<Configuration['features']>['rpInitiatedLogout'] = {
  logoutSource: () => undefined,
  postLogoutSuccessSource: (ctx) => show(ctx, { page: 'signed-out' }),
};

/** The session that a request's ID token names, once the library has verified it. Entra's hints name none of ours. */
export function hintedSessionId({ oidc: { client, entities } }: Context): string | undefined {
  const sid = client && !appOf(client).entra && entities.IdTokenHint?.payload.sid;
  return typeof sid === 'string' ? sid : undefined;
}

/** A page reads `ui_locales` from its own address, so each step of a sign-out hands that on to the next. */
function withLanguages(url: string, { query: { ui_locales: asked } }: Context): string {
  const next = new URL(url);
  if (typeof asked === 'string') next.searchParams.set('ui_locales', asked);
  return next.href;
}

function returnToApp(ctx: Context): void {
  const { post_logout_redirect_uri: uri, state } = ctx.oidc.params as Partial<Record<string, string>>;
  const destination = new URL(uri ?? ctx.oidc.urlFor('end_session_success'));
  if (uri && state) destination.searchParams.set('state', state);
  ctx.status = 303;
  ctx.redirect(destination.href);
}

/** OpenID Connect RP-Initiated Logout 1.0. The library checks the request and guards the form; this ends the session. */
@Injectable()
export class Logout {
  constructor(
    private readonly sessions: SessionsService,
    private readonly cookie: SsoCookie,
    private readonly frontChannel: FrontChannel,
  ) {}

  readonly step: Middleware = async (ctx, next) => {
    await next();
    if (routeOf(ctx) === 'end_session' && ctx.status === 200) await this.begin(ctx);
    if (routeOf(ctx) === 'end_session_confirm' && ctx.status === 303 && ctx.oidc.params?.logout)
      await this.confirm(ctx);
  };

  /** An ID token ends its own session unasked, since a shared device has no cookie. About any other, the person is asked. */
  private async begin(ctx: Context): Promise<void> {
    const sid = hintedSessionId(ctx);
    if (sid) await this.sessions.signOut({ id: sid });
    if (sid && !(await this.cookie.signInOf(ctx.req))) {
      this.cookie.clear(ctx.res);
      returnToApp(ctx);
      await this.passByOtherApps(ctx);
    } else {
      const form = formOf(ctx, 'end_session_confirm');
      show(ctx, { page: 'sign-out', form: { ...form, action: withLanguages(form.action, ctx) } });
    }
  }

  private async confirm(ctx: Context): Promise<void> {
    const signIn = await this.cookie.signInOf(ctx.req);
    if (signIn) await this.sessions.signOut({ id: signIn.sessionId });
    this.cookie.clear(ctx.res);
    await this.passByOtherApps(ctx);
  }

  private async passByOtherApps(ctx: Context): Promise<void> {
    const location = ctx.response.get('location');
    const isOwnPage = location.startsWith(ctx.oidc.urlFor('end_session_success'));
    ctx.set('location', await this.frontChannel.detour(ctx.req, isOwnPage ? withLanguages(location, ctx) : location));
  }
}
