import { usernameKey } from '@paraph/contracts';
import type { Fragment } from 'postgres';
import type { Write } from './queries';
import { Repository } from './repository';
import { CLOCK_TOLERANCE_MS } from './upkeep/trusted-time';

export interface SpendableNonce {
  id: Buffer;
  expiresAt: Date;
}

/**
 * A leaky bucket, whose content is measured in the time that it takes to drain. Each failure adds `costMs`, and attempts
 * must wait while it holds more than `capacityMs`.
 */
export interface Bucket {
  /** Names a device or an address. */
  key: string;
  costMs: number;
  capacityMs: number;
}

/** One name's way in. `waitsMs[n]` is the wait after n failures in a row; the last holds from there on. */
export interface Counter {
  username: string;
  way: string;
  waitsMs: number[];
  closedAfter: number;
}

export interface Reservation {
  nonce?: SpendableNonce;
  bucket: Bucket;
  counter?: Counter;
}

export type ReservationOutcome = { outcome: 'reserved' | 'spent' | 'closed' } | { outcome: 'wait'; retryAt: Date };

const NAMES_AT_ONCE = 2000;

export class AttemptsRepository extends Repository {
  async reserve(reservation: Reservation): Promise<ReservationOutcome> {
    const { nonce, bucket, counter } = reservation;
    const [outcome] = await this.batched(
      (sql) => sql<ReservationOutcome[]>`
      select * from reserve_attempt(
        ${new Date()}, ${nonce?.id ?? null}, ${nonce?.expiresAt ?? null},
        ${bucket.key}, ${bucket.costMs}, ${bucket.capacityMs},
        ${counter ? this.hashOf(counter.username) : null}, ${counter?.way ?? null},
        ${counter?.waitsMs ?? null}, ${counter?.closedAfter ?? null}
      )`,
    );
    const wasMended = outcome.outcome === 'wait' && (await this.mendWait(reservation, outcome.retryAt));
    // The nonce has been spent by now.
    return wasMended ? this.reserve({ bucket, counter }) : outcome;
  }

  /** The moment from which `reserve` will no longer make this wait. It may have passed. */
  async retryAt(reservation: Reservation): Promise<Date> {
    const { bucket, counter } = reservation;
    const filled = (
      await this.sql<{ emptyAt: Date }[]>`select empty_at from rate_limit_buckets where key = ${bucket.key}`
    ).at(0);
    const bucketMs = filled ? filled.emptyAt.getTime() - bucket.capacityMs : 0;
    const retryAt = new Date(Math.max(bucketMs, counter ? await this.waitEndsMs(counter) : 0));
    return (await this.mendWait(reservation, retryAt)) ? this.retryAt(reservation) : retryAt;
  }

  refund({ key, costMs }: Bucket): Write {
    return this
      .sql`update rate_limit_buckets set empty_at = empty_at - ${costMs}::int * interval '1 millisecond' where key = ${key}`;
  }

  emptyDeviceBucketsOf(personId: string): Write {
    return this
      .sql`delete from rate_limit_buckets where key in (select id::text from devices where person_id = ${personId})`;
  }

  /** Takes back the one failure that a reservation counted. */
  uncount(counter: Counter, bucket: Bucket): Write {
    return this.sql`
      update failures set count = count - 1, failed_at = previously_failed_at
      where ${this.reservedRow(counter, bucket)} and count > 0`;
  }

  /** Ends the run of failures that a reservation added to. */
  endRun(counter: Counter, bucket: Bucket): Write {
    return this.sql`delete from failures where ${this.reservedRow(counter, bucket)}`;
  }

  /** A person's failures follow them to a new name, in place of those made at it. It belongs in a transaction. */
  async rename(from: string, to: string): Promise<void> {
    if (usernameKey(from) === usernameKey(to)) return;
    await this.clear(to);
    await this.sql`update failures set name_hash = ${this.hashOf(to)} where name_hash = ${this.hashOf(from)}`;
  }

  /** Clears the failures of the given ways in, or of all. */
  clear(username: string, ways?: string[]): Write {
    const { sql } = this;
    return sql`delete from failures where name_hash = ${this.hashOf(username)} ${ways ? sql`and way = any(${ways})` : sql``}`;
  }

  clearAll(usernames: string[], ways?: string[]): Write {
    const hashes = usernames.map((username) => this.hashOf(username).toString('hex'));
    return this.sql`
      delete from failures where name_hash in (select decode(unnest(${hashes}::text[]), 'hex'))
      ${ways ? this.sql`and way = any(${ways})` : this.sql``}`;
  }

  failuresOf(username: string): Promise<{ way: string; count: number }[]> {
    return this.sql<{ way: string; count: number }[]>`
      select way, count from failures where name_hash = ${this.hashOf(username)} and count > 0 order by way`;
  }

  /**
   * A way in that is closed stays so, unless nobody has that name. Names are stored only as hashes, so this reads all
   * usernames. The runs that stay are dated anew, and so cause no such reading until they are as old again.
   */
  async forgetUnknownNames(closedAfter: number, before: Date): Promise<number> {
    const { sql } = this;
    const isStale = (): Fragment => sql`count >= ${closedAfter} and failed_at < ${before}`;
    if (!(await sql`select from failures where ${isStale()} limit 1`).length) return 0;
    for (let after: string | undefined = '00000000-0000-0000-0000-000000000000'; after;) {
      const people: { id: string; username: string }[] = await sql`
        select id, username from people where id > ${after} order by id limit ${NAMES_AT_ONCE}`;
      const hashes = people.map(({ username }) => this.hashOf(username).toString('hex'));
      await sql`
        update failures set failed_at = ${new Date()}
        where name_hash in (select decode(unnest(${hashes}::text[]), 'hex')) and ${isStale()}`;
      after = people.at(NAMES_AT_ONCE - 1)?.id;
    }
    return (await sql`delete from failures where ${isStale()}`).count;
  }

  private async waitEndsMs({ username, way, waitsMs, closedAfter }: Counter): Promise<number> {
    const runs = await this.sql<{ count: number; failedAt: Date }[]>`
      select count, failed_at from failures where name_hash = ${this.hashOf(username)} and way = ${way} and count < ${closedAfter}`;
    const run = runs.at(0);
    const waitMs = run && waitsMs[Math.min(run.count, waitsMs.length - 1)];
    return waitMs ? run.failedAt.getTime() + waitMs : 0;
  }

  /**
   * Only a clock that ran fast can have overfilled a bucket, or dated a failure in the future. Such a bucket is emptied,
   * and such a failure counts from now. Says whether there was either.
   */
  private async mendWait({ bucket, counter }: Reservation, retryAt: Date): Promise<boolean> {
    const [now, soonMs] = [new Date(), Date.now() + CLOCK_TOLERANCE_MS];
    if (retryAt.getTime() <= soonMs) return false;
    const emptied = await this.sql`
      update rate_limit_buckets set empty_at = ${now}
      where key = ${bucket.key} and empty_at > ${new Date(soonMs + bucket.capacityMs + bucket.costMs)}`;
    if (!counter) return emptied.count > 0;
    const redated = await this.sql`
      update failures set failed_at = ${now}, previously_failed_at = ${now}
      where name_hash = ${this.hashOf(counter.username)} and way = ${counter.way} and failed_at > ${new Date(soonMs)}`;
    return emptied.count + redated.count > 0;
  }

  /**
   * Locks the bucket first, as `reserve_attempt` does. The writes of one statement run in no promised order, and the other
   * order would deadlock with a parallel attempt.
   */
  private reservedRow({ username, way }: Counter, { key }: Bucket): Fragment {
    return this.sql`
      name_hash = ${this.hashOf(username)} and way = ${way}
      and (select count(*) from (select from rate_limit_buckets where key = ${key} for no key update) bucket) >= 0`;
  }

  /** People type passwords into name fields, so an unknown name is never stored. */
  private hashOf(username: string): Buffer {
    return this.vault.hash('username', usernameKey(username));
  }
}
