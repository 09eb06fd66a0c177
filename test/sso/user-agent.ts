import type { SsoView } from '@paraph/contracts';
import type { TestSite } from '../site/site';

/** Where a navigation ended: on one of the site's pages, in a form that posts itself, or at another site. */
export interface Stop {
  url: URL;
  response?: Response;
  view?: SsoView;
  form?: Record<string, string>;
}

let turn = 0;

/** As a load balancer with no affinity would, sends each request to the next gateway. */
export function balanced(site: TestSite, url: string | URL, init?: RequestInit): Promise<Response> {
  const target = new URL(url);
  target.host = new URL(site.gatewayUrls[turn++ % site.gatewayUrls.length]).host;
  return fetch(target, { ...init, redirect: 'manual' });
}

/** A browser with cookies and no scripts, which does by hand what the pages would. */
export class UserAgent {
  readonly cookies = new Map<string, { name: string; value: string; path: string }>();

  constructor(private readonly site: TestSite) {}

  get hasSsoCookie(): boolean {
    return this.cookies.has('paraph_sso /');
  }

  async send(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const sent = [...this.cookies.values()].filter(({ path }) => new URL(url).pathname.startsWith(path));
    const cookie = sent.map(({ name, value }) => `${name}=${value}`).join('; ');
    const response = await balanced(this.site, url, { ...init, headers: { cookie, ...init.headers } });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value, path] = /^(.+?)=(.*?); path=([^;]+)/i.exec(line) as string[];
      if (line.includes('1970')) this.cookies.delete(`${name} ${path}`);
      else this.cookies.set(`${name} ${path}`, { name, value, path });
    }
    return response;
  }

  async open(address: string | URL, fields?: Record<string, string>): Promise<Stop> {
    const url = new URL(address, this.site.url);
    if (url.origin !== this.site.url) return { url };
    const posted = fields && { method: 'POST', body: new URLSearchParams(fields) };
    const response = await this.send(url, { headers: { accept: 'text/html' }, ...posted });
    const html = await response.text();
    const location = response.headers.get('location');
    if (location) return this.open(location);
    const view = /id="sso-view">(.*?)<\/script>/.exec(html);
    if (view) return { url, response, view: JSON.parse(view[1]) };
    const action = /<form method="post" action="(.*?)"/.exec(html);
    if (!action) throw new Error(`${url} answered ${response.status}: ${html}`);
    const form = Object.fromEntries([...html.matchAll(/name="(\w+)" value="(.*?)"/g)].map(([, ...field]) => field));
    return action[1].startsWith(this.site.url) ? this.open(action[1], form) : { url: new URL(action[1]), form };
  }

  /** Submits the form of a page that has one. */
  submit({ view }: Stop, fields: Record<string, string>): Promise<Stop> {
    const { action, xsrf } = (view as Extract<SsoView, { form: object }>).form;
    return this.open(action, { xsrf, ...fields });
  }

  /** Answers a waiting request, and throws the problem if that is refused. */
  async answer(page: Stop, action: string, signedIn?: { session: string }) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${signedIn?.session}` };
    const response = await this.send(`${page.url}/${action}`, { method: 'POST', headers, body: '{}' });
    const body = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.detail), { code: body.code });
    return body;
  }

  async finish(page: Stop, action: string, signedIn?: { session: string }): Promise<Stop> {
    return this.open((await this.answer(page, action, signedIn)).location);
  }
}
