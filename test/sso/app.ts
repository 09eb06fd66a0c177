import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Request, SignedIn } from '@paraph/client';
import { createRemoteJWKSet, jwtVerify, type JWTPayload } from 'jose';
import * as oidc from 'openid-client';
import type { TestSite } from '../site/site';
import { balanced, UserAgent, type Stop } from './user-agent';

/** Serves on loopback until the process ends, and gives the address. */
export async function serve(handler: RequestListener, tls?: { cert: string; key: string }): Promise<string> {
  const server = (tls ? createSecureServer(tls, handler) : createServer(handler)).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The OAuth error that a call ends in, or `ok`. */
export const errorOf = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'ok',
    (error) => error.error ?? error.cause?.[0]?.parameters?.error ?? Promise.reject(error),
  );

let registered = 0;

/** A relying party, built on `openid-client`. */
export class App {
  readonly id = `app-${++registered}`;
  /** The claims of each back-channel logout that it has verified. */
  readonly logouts: JWTPayload[] = [];
  /** What it does with a logout: takes it, or leaves it unanswered and counts it. */
  hanging = false;
  unanswered = 0;
  /** Answers a browser. */
  pages?: RequestListener;
  url!: string;
  secret?: string;
  private metadata!: oidc.ServerMetadata;

  private constructor(private readonly site: TestSite) {}

  static async register(site: TestSite, settings: Partial<Request<'createClient'>> = {}): Promise<App> {
    const app = new App(site);
    app.url = await serve(async (request, response) => {
      if (request.url !== '/logout-notice') return app.pages?.(request, response);
      if (app.hanging) return void app.unanswered++;
      const token = new URLSearchParams(await text(request)).get('logout_token') as string;
      // A jump of the site's clock can expire a token on its way. Refused, it is sent again.
      const claims = await app.verify(token, 'logout+jwt').catch(() => undefined);
      if (claims) app.logouts.push(claims);
      return response.writeHead(claims ? 200 : 400).end();
    });
    const client = await site.admin.call('createClient', {
      id: app.id,
      redirectUris: [`${app.url}/callback`],
      postLogoutRedirectUris: [`${app.url}/bye`],
      backchannelLogoutUri: `${app.url}/logout-notice`,
      ...settings,
    });
    app.secret = client.secret;
    const options = { execute: [oidc.allowInsecureRequests] };
    app.metadata = (await oidc.discovery(new URL(site.url), app.id, undefined, undefined, options)).serverMetadata();
    return app;
  }

  /** On the site's clock, and checking every signature. */
  get config(): oidc.Configuration {
    const skew = { [oidc.clockSkew]: Math.round((this.site.now().getTime() - Date.now()) / 1000) };
    const authentication = this.secret ? oidc.ClientSecretBasic(this.secret) : oidc.None();
    const config = new oidc.Configuration(this.metadata, this.id, skew, authentication);
    config[oidc.customFetch] = (url, init) => balanced(this.site, url, init as RequestInit);
    oidc.allowInsecureRequests(config);
    oidc.enableNonRepudiationChecks(config);
    return config;
  }

  async verify(token: string, typ?: string): Promise<JWTPayload> {
    const keys = createRemoteJWKSet(new URL(`${this.site.gatewayUrls.at(-1)}/oidc/jwks`));
    const expected = { issuer: this.site.url, audience: this.id, currentDate: this.site.now(), typ };
    return (await jwtVerify(token, keys, expected)).payload;
  }

  /** Makes a request, and says how to redeem its answer. */
  async request(params: Record<string, string> = {}, { pushed = false } = {}) {
    const checks = {
      pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
      expectedNonce: oidc.randomNonce(),
      expectedState: oidc.randomState(),
    };
    const build = pushed ? oidc.buildAuthorizationUrlWithPAR : oidc.buildAuthorizationUrl;
    const url = await build(this.config, {
      redirect_uri: `${this.url}/callback`,
      scope: 'openid profile email',
      code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
      nonce: checks.expectedNonce,
      state: checks.expectedState,
      ...params,
    });
    const redeem = (back: Pick<Stop, 'url'>, changes: oidc.AuthorizationCodeGrantChecks = {}) =>
      oidc.authorizationCodeGrant(this.config, back.url, { ...checks, ...changes });
    return { url, redeem };
  }

  /** The whole flow. With no way to sign in, the browser's cookie must do. */
  async enter(signIn?: () => Promise<SignedIn>, agent = new UserAgent(this.site), params?: Record<string, string>) {
    const { url, redeem } = await this.request(params);
    const page = await agent.open(url);
    const stop = signIn ? await agent.finish(page, 'sign-in', await signIn()) : page;
    // Someone who is told that the app is not for them goes back to it.
    const tokens = await redeem(stop.view && 'outsider' in stop.view ? await agent.finish(stop, 'cancel') : stop);
    return { ...tokens, claims: tokens.claims() as oidc.IDToken, agent };
  }

  refresh({ refresh_token }: { refresh_token?: string }, options?: oidc.DPoPOptions) {
    return oidc.refreshTokenGrant(this.config, refresh_token as string, undefined, options);
  }

  userInfo({ access_token }: { access_token: string }) {
    return oidc.fetchUserInfo(this.config, access_token, oidc.skipSubjectCheck);
  }

  loggedOut(): unknown[] {
    return this.logouts.map(({ sid }) => sid);
  }
}
