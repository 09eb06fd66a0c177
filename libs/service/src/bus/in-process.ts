import {
  MAX_PAYLOAD_BYTES,
  type Connection,
  type Delivery,
  type SubscribeOptions,
  type Subscription,
} from './connection';

/** The bus of `paraph up`. It carries the same bytes as NATS, to one replica of each service. */
export class InProcessConnection implements Connection {
  readonly info = { max_payload: MAX_PAYLOAD_BYTES };
  private readonly subscribers = new Set<SubscribeOptions & { subject: string }>();

  subscribe(subject: string, options: SubscribeOptions): Subscription {
    const subscriber = { ...options, subject };
    this.subscribers.add(subscriber);
    return {
      drain: () => {
        this.subscribers.delete(subscriber);
        return this.flush();
      },
    };
  }

  publish(subject: string, data: Uint8Array): void {
    this.deliver({ subject, data, respond: () => undefined });
  }

  request(subject: string, data: Uint8Array, { timeout }: { timeout: number }): Promise<{ data: Uint8Array }> {
    return new Promise((resolve, reject) => {
      const respond = (reply: Uint8Array): void => {
        clearTimeout(timer);
        resolve({ data: reply });
      };
      if (!this.deliver({ subject, data, respond })) throw new Error('No responders');
      const timer = setTimeout(() => reject(new Error('Timeout')), timeout);
    });
  }

  flush(): Promise<void> {
    return new Promise((resolve) => setImmediate(resolve));
  }

  close(): Promise<void> {
    return this.flush();
  }

  private deliver(message: Delivery): boolean {
    const receivers = [...this.subscribers].filter(({ subject }) => subject === message.subject);
    for (const { callback } of receivers) queueMicrotask(() => callback(null, message));
    return receivers.length > 0;
  }
}
