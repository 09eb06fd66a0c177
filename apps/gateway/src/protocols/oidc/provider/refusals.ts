import { log } from '@paraph/service';
import { errors } from 'oidc-provider';
import type { Context } from './context';

/** Anybody can send a request, so only this much of a parameter is logged. */
const MOST_LOGGED_CHARACTERS = 300;

const sent = ({ oidc }: Context, parameter: string): string =>
  String(oidc.params?.[parameter]).slice(0, MOST_LOGGED_CHARACTERS);

const isUnknownClient = (error: unknown): boolean =>
  error instanceof errors.InvalidClient && error.error_detail === 'client not found';

/**
 * Plainer words than the library's for the two usual mistakes in an app's settings. They repeat nothing from the request,
 * or a link could make Paraph's page say whatever its author liked.
 */
export function describeMistake(error: unknown): string | undefined {
  if (isUnknownClient(error)) return 'No OpenID Connect app is registered with the client_id that was sent.';
  if (error instanceof errors.InvalidRedirectUri)
    return 'The redirect_uri that the app sent is not registered for it. The gateway’s log shows both addresses.';
  return undefined;
}

/** A client is told little about why it was refused, so whoever is setting it up needs the log. */
export function logRefusal(ctx: Context, refusal: errors.OIDCProviderError): void {
  const { error, error_description, error_detail } = refusal;
  if (error === 'authorization_pending' || error === 'login_required') return;
  const { client } = ctx.oidc;
  log.info(
    {
      clientId: isUnknownClient(refusal) ? sent(ctx, 'client_id') : client?.clientId,
      error,
      why: error_detail ?? error_description,
      ...(refusal instanceof errors.InvalidRedirectUri && {
        sent: sent(ctx, 'redirect_uri'),
        registered: client?.redirectUris,
      }),
    },
    'A client was refused',
  );
}
