import { randomUUID } from 'node:crypto';
import { KEPT_DELIVERIES, type WebhookDelivery, type WebhookSettings } from '@paraph/contracts';
import { parseCursor } from './feed-cursor';
import { toPage, type Page, type Paging, type Write } from './queries';
import { Repository } from './repository';

export interface WebhookSecrets {
  secret: string;
  /** The secret before it, which signs as well for a while. */
  previous?: { secret: string; untilMs: number };
  authorization?: string;
}

/** How far a webhook has got. */
export interface WebhookProgress {
  cursor: string;
  failures: number;
  failingSince: Date | null;
  failingEventId: string | null;
  dueAt: Date;
}

export interface Webhook extends WebhookSettings, WebhookProgress {
  secrets: WebhookSecrets;
  createdAt: Date;
  skippedEventId: string | null;
  revision: number;
  lease: string | null;
}

type Row = Omit<Webhook, 'secrets'> & { sealed: Buffer; authorizationHash: Buffer | null };

export class WebhooksRepository extends Repository {
  async list(): Promise<Webhook[]> {
    return this.opened(await this.sql<Row[]>`select * from webhooks order by id`);
  }

  async find(id: string): Promise<Webhook | undefined> {
    return this.opened(await this.sql<Row[]>`select * from webhooks where id = ${id}`).at(0);
  }

  /** Within a transaction, makes admins' changes take turns. */
  lock(): Write {
    return this.sql`lock table webhooks in share row exclusive mode`;
  }

  add({ id, url, types, paused }: WebhookSettings, secrets: WebhookSecrets, cursor: string): Write {
    const now = new Date();
    return this.sql`
      insert into webhooks (id, url, types, paused, sealed, secret_hash, authorization_hash, created_at, cursor, due_at)
      values (${id}, ${url}, ${types}::text[], ${paused}, ${this.seal(id, secrets)}, ${this.secretHashOf(secrets)},
        ${this.authorizationHashOf(secrets)}, ${now}, ${cursor}, ${now})`;
  }

  /** A change may be what a failing webhook needed, so it is tried again at once. */
  update({ id, url, types, paused, secrets, skippedEventId }: Webhook): Write {
    return this.sql`
      update webhooks set url = ${url}, types = ${types}::text[], paused = ${paused}, sealed = ${this.seal(id, secrets)},
        secret_hash = ${this.secretHashOf(secrets)}, authorization_hash = ${this.authorizationHashOf(secrets)},
        skipped_event_id = ${skippedEventId}, due_at = ${new Date()}, revision = revision + 1
      where id = ${id}`;
  }

  remove(id: string): Write {
    return this.sql`delete from webhooks where id = ${id}`;
  }

  /** Those that may be sent to now, each with the id that it has read up to. */
  async due(longestWaitMs: number): Promise<{ id: string; readId: number }[]> {
    const rows = await this.sql<Row[]>`select id, cursor from webhooks where ${this.isDue(longestWaitMs)}`;
    return rows.map(({ id, cursor }) => ({ id, readId: parseCursor(cursor).id }));
  }

  /** Only one replica sends to a webhook at a time. If it dies, another goes on when the lease is over. */
  async claim(id: string, leaseMs: number, longestWaitMs: number): Promise<Webhook | undefined> {
    const rows = await this.sql<Row[]>`
      update webhooks set lease = ${randomUUID()}, leased_until = ${new Date(Date.now() + leaseMs)}
      where id = ${id} and ${this.isDue(longestWaitMs)} returning *`;
    return this.opened(rows).at(0);
  }

  /** Ends a lease. It stores nothing, and gives nothing, if the lease has passed to another or the webhook is gone. */
  async release(
    { id, lease, revision }: Webhook,
    { dueAt, ...progress }: WebhookProgress,
    { pauses }: { pauses: boolean },
  ): Promise<{ wasChanged: boolean } | undefined> {
    const { sql } = this;
    const rows = await sql<{ wasChanged: boolean }[]>`
      update webhooks set ${sql(progress)}, lease = null, leased_until = null,
        due_at = case when revision = ${revision} then ${dueAt} else due_at end,
        paused = paused or (${pauses} and revision = ${revision})
      where id = ${id} and lease = ${lease} returning revision <> ${revision} as was_changed`;
    return rows.at(0);
  }

  /** Adds to the delivery log, and drops its oldest entries. */
  async log(webhookId: string, deliveries: WebhookDelivery[]): Promise<void> {
    if (!deliveries.length) return;
    const { sql } = this;
    await sql`insert into webhook_deliveries ${sql(deliveries.map((delivery) => ({ ...delivery, webhookId })))}`;
    await sql`
      delete from webhook_deliveries where webhook_id = ${webhookId} and id <= (
        select id from webhook_deliveries where webhook_id = ${webhookId} order by id desc offset ${KEPT_DELIVERIES} limit 1
      )`;
  }

  /** The newest first. */
  async deliveries(webhookId: string, { limit, after }: Paging): Promise<Page<WebhookDelivery>> {
    const { sql } = this;
    const rows = await sql<(WebhookDelivery & { id: string })[]>`
      select * from webhook_deliveries where webhook_id = ${webhookId} and ${after ? sql`id < ${after}` : sql`true`}
      order by id desc limit ${limit + 1}`;
    return toPage(rows, limit, ({ id }) => id);
  }

  /** A time further ahead than any wait was set by a clock that was wrong, and holds nothing up. */
  private isDue(longestWaitMs: number) {
    const [now, limit] = [new Date(), new Date(Date.now() + 2 * longestWaitMs)];
    return this.sql`not paused and (due_at <= ${now} or due_at > ${limit})
      and (leased_until is null or leased_until <= ${now} or leased_until > ${limit})`;
  }

  private secretHashOf({ secret }: WebhookSecrets): Buffer {
    return this.vault.hash('webhook secret', secret);
  }

  private authorizationHashOf({ authorization }: WebhookSecrets): Buffer | null {
    return authorization ? this.vault.hash('webhook authorization', authorization) : null;
  }

  private seal(id: string, secrets: WebhookSecrets): Buffer {
    return this.vault.seal(`webhooks/${id}`, secrets);
  }

  private opened(rows: Row[]): Webhook[] {
    return rows.map(({ sealed, authorizationHash, ...row }) => {
      const { authorization, ...signing } = this.vault.open(`webhooks/${row.id}`, sealed) as WebhookSecrets;
      // A restore cannot edit the sealed value in SQL, so it takes a replaced header away by clearing the hash.
      return { ...row, secrets: authorizationHash ? { ...signing, authorization } : signing };
    });
  }
}
