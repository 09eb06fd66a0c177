import { setTimeout as sleep } from 'node:timers/promises';
import { Server, type CustomTransportStrategy, type MessageHandler } from '@nestjs/microservices';
import { Problem } from '@paraph/contracts';
import { lastValueFrom } from 'rxjs';
import { log } from '../log';
import { problemOf } from '../problem-of';
import { codec, type ReplyEnvelope } from './codec';
import type { Connection, Delivery, Subscription } from './connection';

/** How long a service that is stopping waits for its handlers. */
const GRACE_MS = 10_000;

function decode(data: Uint8Array): unknown {
  try {
    return codec.decode(data);
  } catch (cause) {
    throw new Problem('bad-request', 'The message is not CBOR', {}, { cause });
  }
}

/**
 * The Nest transport that hands the bus's messages to controllers. Nest's own NATS transport opens a connection for
 * itself, while this one shares the process's, which may be the in-process bus, and leaves it open.
 */
export class BusServer extends Server implements CustomTransportStrategy {
  private readonly subscriptions: Subscription[] = [];
  private readonly underWay = new Set<Promise<void>>();

  constructor(private readonly connection: Connection) {
    super();
  }

  listen(onListening: () => void): void {
    for (const [subject, handler] of this.getHandlers()) {
      const subscription = this.connection.subscribe(subject, {
        queue: handler.extras?.queue as string | undefined,
        callback: (err, delivery) => {
          if (err) log.error({ err, subject }, 'A subscription failed');
          else this.receive(handler, delivery);
        },
      });
      this.subscriptions.push(subscription);
    }
    onListening();
  }

  /** Takes no more messages, but handles those that NATS has already sent this way, and sends their replies. */
  async close(): Promise<void> {
    await Promise.race([this.drain(), sleep(GRACE_MS, undefined, { ref: false })]);
  }

  on(): never {
    throw new Error('The bus has no status events: whoever opened its connection watches it');
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the signature is Nest's
  unwrap<Native>(): Native {
    return this.connection as Native;
  }

  private receive(handler: MessageHandler, delivery: Delivery): void {
    const work = (handler.isEventHandler ? this.call(handler, delivery) : this.answer(handler, delivery))
      .then(() => undefined)
      .catch((err: unknown) => log.warn({ err, subject: delivery.subject }, 'A message was dropped'))
      .finally(() => this.underWay.delete(work));
    this.underWay.add(work);
  }

  private async answer(handler: MessageHandler, delivery: Delivery): Promise<void> {
    const reply = await this.call(handler, delivery).then(
      (response): ReplyEnvelope => ({ response }),
      (error: unknown): ReplyEnvelope => ({ err: problemOf(error).toJSON() }),
    );
    delivery.respond(codec.encode(reply));
  }

  private async call(handler: MessageHandler, { data }: Delivery): Promise<unknown> {
    const result: unknown = await handler(decode(data));
    return lastValueFrom(this.transformToObservable(Promise.resolve(result)), { defaultValue: undefined });
  }

  private async drain(): Promise<void> {
    await Promise.allSettled(this.subscriptions.splice(0).map((subscription) => subscription.drain()));
    await Promise.all(this.underWay);
    // Without a connection there is nobody to send the last replies to.
    await this.connection.flush().catch(() => undefined);
  }
}
