import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { SAML, ValidateInResponseTo, type Profile, type SamlConfig } from '@node-saml/node-saml';
import type { Request, SignedIn } from '@paraph/client';
import type { TestSite } from '../site/site';
import { serve } from './app';
import { UserAgent, type Stop } from './user-agent';

export type Settings = Omit<Partial<Request<'createClient'>>, 'saml'> & {
  saml?: Partial<Request<'createClient'>['saml']>;
};

const STATUS = 'urn:oasis:names:tc:SAML:2.0:status';

export const xmlOf = ({ form }: Stop): string => Buffer.from(form?.SAMLResponse ?? '', 'base64').toString();

/** The status codes of a posted response, without their common beginning. */
export const statusOf = (stop: Stop): string =>
  [...xmlOf(stop).matchAll(/StatusCode Value=".*?:status:(\w+)"/g)].map(([, code]) => code).join(' ');

export const certificatesOf = async ({ url }: TestSite): Promise<string[]> =>
  [...(await (await fetch(`${url}/saml/metadata`)).text()).matchAll(/<ds:X509Certificate>(.*?)</g)].map(
    ([, each]) => each,
  );

let registered = 0;

/** A service provider, built on `@node-saml/node-saml` with that library's own defaults. */
export class SamlApp {
  readonly id = `saml-${++registered}`;
  readonly entityId = `urn:test:${this.id}`;
  url!: string;
  /** The session index of each logout that it has been sent, by either channel. */
  readonly logouts: string[] = [];
  /** What it answers a logout with. */
  status = 'Success';
  /** Who is signed in to its pages. */
  visitor?: Profile;
  private certificates!: string[];

  private constructor(
    private readonly site: TestSite,
    private readonly config: Partial<SamlConfig>,
  ) {}

  static async register(
    site: TestSite,
    { channel = 'soap', ...settings }: Settings & { channel?: 'soap' | 'browser' } = {},
    config: Partial<SamlConfig> = {},
  ): Promise<SamlApp> {
    const app = new SamlApp(site, config);
    app.url = await serve((request, response) => {
      app.answer(request, response).catch((error) => response.writeHead(500).end(`<h1>${error}</h1>`));
    });
    await site.admin.call('createClient', {
      id: app.id,
      type: 'saml',
      redirectUris: [`${app.url}/acs`],
      backchannelLogoutUri: channel === 'soap' ? `${app.url}/soap` : undefined,
      minimumAcr: 'shared',
      ...settings,
      saml: { entityId: app.entityId, logoutUri: `${app.url}/slo`, ...settings.saml },
    });
    app.certificates = await certificatesOf(site);
    return app;
  }

  library(config: Partial<SamlConfig> = {}): SAML {
    return new SAML({
      issuer: this.entityId,
      callbackUrl: `${this.url}/acs`,
      entryPoint: `${this.site.url}/saml/sso`,
      logoutUrl: `${this.site.url}/saml/slo`,
      idpIssuer: `${this.site.url}/saml/metadata`,
      idpCert: this.certificates,
      signatureAlgorithm: 'sha256',
      identifierFormat: null,
      validateInResponseTo: ValidateInResponseTo.ifPresent,
      ...this.config,
      ...config,
    });
  }

  /** Sends a browser with a request, and says how to check the answer. */
  async ask(agent: UserAgent, config: Partial<SamlConfig> = {}, relayState = '') {
    const library = this.library(config);
    const stop = await (library.options.authnRequestBinding === 'HTTP-POST'
      ? agent.open('/saml/sso', (await library.getAuthorizeMessageAsync(relayState, {})) as Record<string, string>)
      : agent.open(await library.getAuthorizeUrlAsync(relayState, {})));
    const accept = async ({ form }: Stop) => (await library.validatePostResponseAsync(form ?? {})).profile as Profile;
    return { stop, accept };
  }

  /** The whole flow. With no way to sign in, the browser's cookie must do. */
  async enter(signIn?: () => Promise<SignedIn>, agent = new UserAgent(this.site), config?: Partial<SamlConfig>) {
    const { stop: page, accept } = await this.ask(agent, config);
    const stop = signIn ? await agent.finish(page, 'sign-in', await signIn()) : page;
    return { profile: await accept(stop), xml: xmlOf(stop), agent };
  }

  /** Checks a logout that a browser brings, and gives the address of its answer. */
  async takeLogout({ searchParams, search }: URL): Promise<string> {
    const library = this.library();
    const { profile } = await library.validateRedirectAsync(Object.fromEntries(searchParams), search.slice(1));
    this.logouts.push(String(profile?.sessionIndex));
    this.visitor = undefined;
    return library.getLogoutResponseUrlAsync(profile as Profile, '', {}, this.status === 'Success');
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [url, body] = [new URL(request.url ?? '', this.url), await text(request)];
    if (url.pathname === '/slo') return response.writeHead(303, { location: await this.takeLogout(url) }).end();
    if (url.pathname === '/soap') return response.end(await this.takeSoapLogout(body));
    if (url.pathname === '/acs') {
      const form = Object.fromEntries(new URLSearchParams(body));
      this.visitor = (await this.library().validatePostResponseAsync(form)).profile ?? undefined;
    }
    return response.setHeader('content-type', 'text/html').end(`<h1>Welcome, ${String(this.visitor?.username)}</h1>`);
  }

  /** The library has no SOAP, but checks the message within as it would a posted one. */
  private async takeSoapLogout(envelope: string): Promise<string> {
    const SAMLRequest = Buffer.from(/<soap:Body>(.*)<\/soap:Body>/s.exec(envelope)?.[1] ?? '').toString('base64');
    const { profile } = await this.library().validatePostRequestAsync({ SAMLRequest });
    this.logouts.push(String(profile.sessionIndex));
    return `<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Body>
      <LogoutResponse xmlns="urn:oasis:names:tc:SAML:2.0:protocol"><Status><StatusCode Value="${STATUS}:${this.status}"/></Status></LogoutResponse>
    </e:Body></e:Envelope>`;
  }
}
