import type { IncomingMessage, ServerResponse } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { Acr } from '@paraph/contracts';
import { log, SETTINGS, type Settings } from '@paraph/service';
import { decodeJwt } from 'jose';
import { errors, Provider, type Configuration } from 'oidc-provider';
import { pageDocument } from '../../../http/pages/page-document';
import { SigningKeys, type LoadedKey } from '../../../sessions/signing-keys';
import { Hashes } from '../../../site/secrets';
import { Site } from '../../../site/site';
import { INTERACTIONS, OIDC_ROUTES } from '../paths';
import { Accounts, CLAIMS } from './accounts';
import { Adapters } from './adapter';
import { AnonymousRecords } from './anonymous-records';
import { ApiTokens, signInClaimsOf } from './api-tokens';
import { appOf, clientOf, mayCallFrom } from './client-metadata';
import type { Context } from './context';
import { DEVICE_FLOW, DeviceGrantLimits } from './device-grant';
import { Dialects } from './dialects';
import { verifyEntraHint } from './entra';
import { GestureGrant, keepBearerTokens } from './gesture-grant';
import { Interactions } from './interaction';
import { acceptForeignHints, compareHashedSecrets, judgeRedirects, passClaims } from './library-patches';
import { TTL } from './lifetimes';
import { APP_LOGOUT, Logout } from './logout';
import { LogoutRequests } from './logout-requests';
import { PostedRequests } from './posted-requests';
import { Prompts } from './prompts';
import { pinAddress, requirePublicAddress } from './public-address';
import { isRegistered } from './redirects';
import { Refreshes } from './refresh';
import { describeMistake, logRefusal } from './refusals';
import { Scopes } from './scopes';
import { addSessionState, explainMissingProof } from './token-responses';
import { answering, show } from './views';

/** `oidc-provider` speaks the protocol. This gives it Paraph's settings, and Paraph's own steps around its endpoints. */
@Injectable()
export class OpenIdProvider {
  private current?: { keyIds: string; handle: ReturnType<Provider['callback']> };

  constructor(
    private readonly keys: SigningKeys,
    private readonly adapters: Adapters,
    private readonly accounts: Accounts,
    private readonly prompts: Prompts,
    private readonly postedRequests: PostedRequests,
    private readonly logoutRequests: LogoutRequests,
    private readonly dialects: Dialects,
    private readonly scopes: Scopes,
    private readonly apiTokens: ApiTokens,
    private readonly interactions: Interactions,
    private readonly anonymousRecords: AnonymousRecords,
    private readonly deviceGrantLimits: DeviceGrantLimits,
    private readonly gestureGrant: GestureGrant,
    private readonly logout: Logout,
    private readonly refreshes: Refreshes,
    private readonly hashes: Hashes,
    private readonly site: Site,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const keys = await this.keys.published('RS256');
    // A provider's keys are fixed, and all its state is in the database, so a rotation simply makes a new one.
    const keyIds = keys.map(({ id }) => id).join();
    if (this.current?.keyIds !== keyIds) this.current = { keyIds, handle: this.create(keys).callback() };
    await this.current.handle(request, response);
  }

  /** It signs with the first of the keys. */
  private create(keys: LoadedKey[]): Provider {
    const { site, settings } = this;
    const provider = new Provider(site.publicUrl, this.configuration(keys));
    provider.proxy = true;
    compareHashedSecrets(provider, (secret) => this.hashes.ofSecret(secret));
    acceptForeignHints(provider, (hint, client) => {
      const { entra } = appOf(client);
      return entra && verifyEntraHint(hint, entra, client.clientId);
    });
    judgeRedirects(provider, (client, registered, address) => isRegistered(appOf(client), registered, address));
    passClaims(provider);
    this.gestureGrant.register(provider);
    provider.on('grant.error', explainMissingProof);
    provider.on('grant.error', logRefusal).on('authorization.error', logRefusal);
    provider.on('server_error', (_, err) => log.error({ err }, 'An OpenID Connect request failed'));

    const steps = [
      answering(pageDocument(settings, site.languages)),
      requirePublicAddress(site, settings.PARAPH_PUBLIC_URL !== undefined),
      pinAddress(site),
      this.postedRequests.step,
      this.logoutRequests.stepOf(provider),
      this.dialects.step,
      this.scopes.step,
      this.interactions.stepOf(provider),
      this.anonymousRecords.step,
      this.deviceGrantLimits.step,
      this.logout.step,
      this.refreshes.step,
      addSessionState,
      this.apiTokens.step,
      keepBearerTokens,
    ];
    for (const step of steps) provider.use((ctx, next) => step(ctx as Context, next));
    return provider;
  }

  private configuration(keys: LoadedKey[]): Configuration {
    // These prefixes keep a neighbouring subdomain, or plain HTTP, from planting a cookie.
    const [host, secure] = this.site.publicUrl.startsWith('https:') ? ['__Host-', '__Secure-'] : ['', ''];
    return {
      adapter: (kind: string) => this.adapters.for(kind),
      jwks: {
        keys: keys.map((key) => ({ ...key.privateKey, kid: key.id, alg: key.algorithm, x5c: [key.certificate ?? ''] })),
      },
      routes: OIDC_ROUTES,
      cookies: {
        // A request's id is in its page's address. The signature keeps that from being enough to answer it.
        keys: [this.hashes.cookieKey()],
        names: {
          session: `${host}paraph_form`,
          interaction: `${secure}paraph_request`,
          resume: `${secure}paraph_resume`,
        },
      },
      ttl: TTL,

      clientAuthMethods: ['client_secret_basic', 'client_secret_post', 'none'],
      responseTypes: ['code', 'id_token'],
      pkce: { required: (_, client) => appOf(client).requirePkce },
      extraClientMetadata: { properties: ['paraph'] },
      clientBasedCORS: (_, origin, client) => mayCallFrom(origin, appOf(client)),

      acrValues: Acr.options,
      claims: CLAIMS,
      // Most proxies and second-factor brokers read the ID token and never call UserInfo.
      conformIdTokenClaims: false,
      // With no token there is no account yet: the last of the prompts sets it.
      findAccount: (ctx, _, token) => token && this.accounts.holderOf(token, appOf(clientOf(ctx))),
      // A token that is saved again, outside the library's own steps, keeps what it has.
      extraTokenClaims: (ctx, token) => token.extra ?? signInClaimsOf(ctx),

      // Only Entra uses these three.
      extraParams: ['claims'],
      subjectTypes: ['public', 'pairwise'],
      pairwiseIdentifier: (ctx) => String(decodeJwt(String(ctx.oidc.params?.id_token_hint)).sub),

      interactions: { policy: this.prompts.policy(), url: (_, { uid }) => `${INTERACTIONS}/${uid}` },
      // Each authorisation makes a grant of its own, so that revoking one family of tokens spares the others.
      loadExistingGrant: () => undefined,
      renderError(ctx, { error, error_description: description }, cause) {
        show(ctx, {
          page: 'error',
          error: cause instanceof errors.SessionNotFound ? 'request-expired' : error,
          description: describeMistake(cause) ?? description,
        });
      },

      // Tokens end with Paraph's session, which needs no cookie, and not with the library's.
      expiresWithSession: () => false,
      issueRefreshToken: (_, client) => client.grantTypeAllowed('refresh_token'),
      rotateRefreshToken: true,
      // The library would try each logout once, and never at a private address. See back-channel.ts.
      discovery: {
        backchannel_logout_supported: true,
        backchannel_logout_session_supported: true,
        ui_locales_supported: this.site.languages.listing.map(({ tag }) => tag),
      },

      features: {
        devInteractions: { enabled: false },
        resourceIndicators: this.scopes.feature,
        clientCredentials: { enabled: true },
        revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
        introspection: { enabled: true, allowedPolicy: (ctx, _, token) => this.accounts.mayIntrospect(ctx, token) },
        deviceFlow: DEVICE_FLOW,
        rpInitiatedLogout: APP_LOGOUT,
      },
    };
  }
}
