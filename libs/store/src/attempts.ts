import { usernameKey } from '@paraph/contracts';
import type { Fragment } from 'postgres';
import type { Write } from './queries';
import { Repository } from './repository';

export interface SpendableNonce {
  id: Buffer;
  expiresAt: Date;
}

/** A device or an address. Each failure costs it `costMs`, and it must wait while it owes more than `creditMs`. */
export interface Debtor {
  source: string;
  costMs: number;
  creditMs: number;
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
  debtor: Debtor;
  counter?: Counter;
}

export type ReservationOutcome = { outcome: 'reserved' | 'spent' | 'closed' } | { outcome: 'wait'; retryAt: Date };

export class AttemptsRepository extends Repository {
  async reserve({ nonce, debtor, counter }: Reservation): Promise<ReservationOutcome> {
    const [outcome] = await this.sql<ReservationOutcome[]>`
      select * from reserve_attempt(
        ${new Date()}, ${nonce?.id ?? null}, ${nonce?.expiresAt ?? null},
        ${debtor.source}, ${debtor.costMs}, ${debtor.creditMs},
        ${counter ? this.hashOf(counter.username) : null}, ${counter?.way ?? null},
        ${counter?.waitsMs ?? null}, ${counter?.closedAfter ?? null}
      )`;
    return outcome;
  }

  refund({ source, costMs }: Debtor): Write {
    return this
      .sql`update debts set paid_up_at = paid_up_at - ${costMs}::int * interval '1 millisecond' where source = ${source}`;
  }

  forgiveDevicesOf(personId: string): Write {
    return this.sql`delete from debts where source in (select id::text from devices where person_id = ${personId})`;
  }

  /** Takes back the one failure that a reservation counted. */
  uncount(counter: Counter, debtor: Debtor): Write {
    return this.sql`
      update failures set count = count - 1, failed_at = previously_failed_at
      where ${this.reservedRow(counter, debtor)} and count > 0`;
  }

  /** Ends the run of failures that a reservation added to. */
  endRun(counter: Counter, debtor: Debtor): Write {
    return this.sql`delete from failures where ${this.reservedRow(counter, debtor)}`;
  }

  /** A person's failures follow them to a new name, in place of those made at it. It belongs in a transaction. */
  async rename(from: string, to: string): Promise<void> {
    if (usernameKey(from) === usernameKey(to)) return;
    await this.clear(to);
    await this.sql`update failures set name_hash = ${this.hashOf(to)} where name_hash = ${this.hashOf(from)}`;
  }

  /** Clears the failures of one way in, or of all. */
  clear(username: string, way?: string): Write {
    const { sql } = this;
    return sql`delete from failures where name_hash = ${this.hashOf(username)} ${way ? sql`and way = ${way}` : sql``}`;
  }

  failuresOf(username: string): Promise<{ way: string; count: number }[]> {
    return this.sql<{ way: string; count: number }[]>`
      select way, count from failures where name_hash = ${this.hashOf(username)} and count > 0 order by way`;
  }

  /**
   * Locks the debt first, as `reserve_attempt` does. The writes of one statement run in no promised order, and the other
   * order would deadlock with a parallel attempt.
   */
  private reservedRow({ username, way }: Counter, { source }: Debtor): Fragment {
    return this.sql`
      name_hash = ${this.hashOf(username)} and way = ${way}
      and (select count(*) from (select from debts where source = ${source} for no key update) debt) >= 0`;
  }

  /** People type passwords into name fields, so an unknown name is never stored. */
  private hashOf(username: string): Buffer {
    return this.vault.hash('username', usernameKey(username));
  }
}
