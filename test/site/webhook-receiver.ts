import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { SiteEvent } from '@paraph/contracts';
import { Webhook } from 'standardwebhooks';

export interface Received {
  event: SiteEvent;
  body: string;
  headers: IncomingHttpHeaders;
  /** Unset if it got no answer. */
  status?: number;
}

/** A webhook's receiver on the loopback interface. */
export class Receiver {
  readonly requests: Received[] = [];
  /** With no status, the request is left hanging. */
  answer: (event: SiteEvent) => number | undefined = () => 204;
  url = '';

  private readonly server = createServer(async (request, response) => {
    const body = (await request.setEncoding('utf8').toArray()).join('');
    const event = JSON.parse(body) as SiteEvent;
    const status = this.answer(event);
    this.requests.push({ event, body, headers: request.headers, status });
    if (status) response.writeHead(status).end();
  });

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    receiver.url = `http://127.0.0.1:${(receiver.server.address() as AddressInfo).port}/events`;
    return receiver;
  }

  /** The events that it has accepted, in order. */
  get taken(): SiteEvent[] {
    return this.requests.filter(({ status }) => status === 204).map(({ event }) => event);
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

/** Throws unless the library of Standard Webhooks accepts the request. */
export const verified = ({ body, headers }: Received, secret: string): unknown =>
  new Webhook(secret).verify(body, headers as Record<string, string>);

/** The signature that a request should have, whatever the time by the site's clock. */
export const signatureOf = ({ body, headers }: Received, secret: string): string =>
  new Webhook(secret).sign(String(headers['webhook-id']), new Date(1000 * Number(headers['webhook-timestamp'])), body);
