/** The part of a NATS connection that services use, which the bus in `paraph up`'s process also provides. */
export interface Connection {
  readonly info?: { max_payload: number };
  subscribe(subject: string, options: SubscribeOptions): Subscription;
  publish(subject: string, data: Uint8Array): void;
  request(subject: string, data: Uint8Array, options: { timeout: number }): Promise<{ data: Uint8Array }>;
  flush(): Promise<void>;
  close(): Promise<void>;
}

export interface Subscription {
  /** Unsubscribes, and resolves once the messages that were on their way have been delivered. */
  drain(): Promise<void>;
}

export interface SubscribeOptions {
  queue?: string;
  callback: (error: Error | null, message: Delivery) => void;
}

export interface Delivery {
  subject: string;
  data: Uint8Array;
  respond(data: Uint8Array): unknown;
}

/** What NATS's `max_payload` should be, for the largest request to fit. */
export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;
