import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'paraph', client_secret: 'a secret that the two share' };

/** A company's own provider, on loopback: `oidc-provider`, with a sign-in page that asks only who you are. */
export class Company {
  /** The claims of each person, by their `sub`. */
  readonly staff = new Map<string, Record<string, unknown>>();
  private handler: RequestListener = (_, response) => response.writeHead(503).end();
  private readonly server = createServer((request, response) => this.handler(request, response));

  static async listen(): Promise<Company> {
    const company = new Company();
    await once(company.server.listen(0, '127.0.0.1'), 'listening');
    return company;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get settings(): Record<string, string> {
    return {
      PARAPH_UPSTREAM_ISSUER: this.url,
      PARAPH_UPSTREAM_CLIENT_ID: CLIENT.client_id,
      PARAPH_UPSTREAM_CLIENT_SECRET: CLIENT.client_secret,
      PARAPH_UPSTREAM_CREATES: 'true',
    };
  }

  /** Until this it is down. Like Entra it puts `oid` and `tid` in ID tokens; the profile is at UserInfo alone. */
  open(siteUrl: string): void {
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
    const provider = new Provider(this.url, {
      clients: [{ ...CLIENT, redirect_uris: [`${siteUrl}/upstream`] }],
      jwks: { keys: [key] },
      acrValues: ['office', 'anywhere'],
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: {
        openid: ['sub', 'oid', 'tid', 'acr', 'amr'],
        profile: ['preferred_username', 'name'],
        email: ['email', 'email_verified'],
      },
      ttl: { AccessToken: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.staff.get(sub) }) }),
    });
    const serve = provider.callback();
    this.handler = async (request, response) => {
      const { pathname, searchParams } = new URL(request.url as string, this.url);
      if (!pathname.startsWith('/interaction/')) return serve(request, response);
      const accountId = searchParams.get('who');
      if (accountId === null) return response.setHeader('content-type', 'text/html').end('<form><input name="who">');
      if (!this.staff.has(accountId))
        return provider.interactionFinished(request, response, { error: 'access_denied' });
      const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
      grant.addOIDCScope('openid profile email');
      const { acr, amr = ['pwd', 'mfa'] } = this.staff.get(accountId) as { acr?: string; amr?: string[] };
      const login = { accountId, acr, amr, ts: Number(searchParams.get('at')) || undefined };
      return provider.interactionFinished(request, response, { login, consent: { grantId: await grant.save() } });
    };
  }

  /** Signs in as a browser would, and gives the query that it is sent back with. `at` is when, in seconds. */
  async signIn(start: string, fields: { who: string; at?: string }): Promise<string> {
    const cookies = new Map<string, string>();
    let url = new URL(start);
    while (url.origin === this.url) {
      if (url.pathname.startsWith('/interaction/')) url.search = new URLSearchParams(fields).toString();
      const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } });
      for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
      const [location, text] = [response.headers.get('location'), await response.text()];
      if (!location) throw new Error(`The provider answered ${response.status}: ${text}`);
      url = new URL(location, url);
    }
    return url.search;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
