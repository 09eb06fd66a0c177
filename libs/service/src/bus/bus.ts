import { Problem, type BusEvent, type EventName, type Message, type Reply, type Subject } from '@paraph/contracts';
import { log } from '../log';
import { traceIdOf, type Trace } from '../telemetry/span';
import { codec, type ReplyEnvelope } from './codec';
import type { Connection } from './connection';

/** Far longer than a working service takes to answer, and short enough that nobody is left waiting on a frozen one. */
export const REQUEST_TIMEOUT_MS = 3000;

/** Sends requests and events to other services, typed by the contracts. `BusServer` receives them. */
export class Bus {
  constructor(readonly connection: Connection) {}

  /** Throws the problem that the service answered with, or `unavailable` if it did not answer. */
  async request<Name extends Subject>(subject: Name, message: Message<Name>, trace?: Trace): Promise<Reply<Name>> {
    const data = codec.encode({ trace, ...message });
    const limit = this.connection.info?.max_payload ?? Infinity;
    if (data.length > limit)
      throw new Problem('too-large', `The capture exceeds the bus's max_payload of ${limit} bytes`);
    const reply = await this.connection
      .request(subject, data, { timeout: REQUEST_TIMEOUT_MS })
      .catch((cause: unknown) => {
        log.warn({ traceId: traceIdOf(trace), subject, reason: (cause as Error).message }, 'A service does not answer');
        throw new Problem('unavailable', undefined, { retryAfterSeconds: 1 }, { cause });
      });
    const envelope = codec.decode(reply.data) as ReplyEnvelope<Reply<Name>>;
    if ('err' in envelope) throw Problem.fromJSON(envelope.err);
    return envelope.response;
  }

  /** Never fails: an event may be lost. */
  emit<Name extends EventName>(event: Name, data: BusEvent<Name>): void {
    try {
      this.connection.publish(event, codec.encode(data));
    } catch (err) {
      log.warn({ event, err }, 'An event was not sent');
    }
  }
}
