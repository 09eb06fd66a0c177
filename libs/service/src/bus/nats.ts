import { connect } from '@nats-io/transport-node';
import { LIMITS } from '@paraph/contracts';
import { log } from '../log';
import type { Settings } from '../settings';
import type { Connection } from './connection';

/**
 * Connects to one of the servers, with the credentials in the first URL, and from then on reconnects for ever. Replies
 * come under `_INBOX.NAME`, so that a service's NATS user can be kept from reading another's.
 */
export async function connectToNats(settings: Settings, name: string): Promise<Connection> {
  const { NATS_URL = [], NATS_CA: ca, NATS_CERT: cert, NATS_KEY: key } = settings;
  const urls = NATS_URL.map((url) => new URL(url));
  const [user, pass] = [urls[0].username, urls[0].password].map(decodeURIComponent);
  const needsTls = urls.some(({ protocol }) => protocol === 'tls:') || Boolean(ca ?? cert);
  const nats = await connect({
    name,
    servers: urls.map(({ host }) => host),
    ...(pass ? { user, pass } : { token: user || undefined }),
    ...(needsTls && { tls: { ca, cert, key } }),
    inboxPrefix: `_INBOX.${name}`,
    timeout: 3000,
    maxReconnectAttempts: -1,
    ignoreAuthErrorAbort: true,
    reconnectTimeWait: 250,
    reconnectJitterTLS: 250,
    pingInterval: 2000,
    // Otherwise the client takes a stack trace for each request, in case it fails.
    noAsyncTraces: true,
  }).catch((cause: unknown) => {
    throw new Error(`NATS_URL: no server accepts the connection (${(cause as Error).message})`);
  });

  const payloadBytes = nats.info?.max_payload ?? Infinity;
  if (payloadBytes < LIMITS.requestBytes) {
    await nats.close();
    throw new Error(
      `NATS_URL: the server takes messages of only ${payloadBytes} bytes, which is too few for long gestures. ` +
        "Set max_payload: 16MB in NATS's configuration",
    );
  }

  let isConnected = true;
  void (async () => {
    for await (const status of nats.status()) {
      if (status.type === 'error') log.warn({ err: status.error }, 'NATS reported an error');
      if (status.type !== 'disconnect' && status.type !== 'reconnect') continue;
      isConnected = status.type === 'reconnect';
      log.warn({ status: status.type }, 'The connection to NATS changed');
    }
  })();
  // Left to itself, the client would queue what it cannot send, and each caller would wait out its timeout.
  const whileConnected = <Result>(send: () => Promise<Result>): Promise<Result> =>
    isConnected ? send() : Promise.reject(new Error('Not connected to NATS'));

  return {
    get info() {
      return nats.info;
    },
    subscribe: (subject, options) => nats.subscribe(subject, options),
    publish: (subject, data) => nats.publish(subject, data),
    request: (subject, data, options) => whileConnected(() => nats.request(subject, data, options)),
    flush: () => whileConnected(() => nats.flush()),
    close: () => nats.close(),
  };
}
