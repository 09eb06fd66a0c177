import type { Write } from './queries';
import { Repository } from './repository';

/**
 * `first-admin` is an invitation for nobody in particular. `upstream` is one that the company's provider earned, and
 * `self-enrolment` one that a client vouched for.
 */
export type TicketKind = 'invitation' | 'first-admin' | 'upstream' | 'self-enrolment' | 'pairing' | 'grant';

export interface Ticket {
  hash: Buffer;
  kind: TicketKind;
  personId: string | null;
  deviceId: string | null;
  expiresAt: Date;
}

export class TicketsRepository extends Repository {
  /** Replaces any ticket of the same kind for that device or, if it has none, that person. */
  issue(ticket: Ticket): Write {
    const { sql } = this;
    const { kind, deviceId, personId } = ticket;
    return sql`
      with replaced as (
        delete from tickets where kind = ${kind} and ${deviceId ? sql`device_id = ${deviceId}` : sql`person_id = ${personId}`}
      )
      insert into tickets ${sql(ticket)}`;
  }

  async find(hash: Buffer, kinds: TicketKind[]): Promise<Ticket | undefined> {
    const rows = await this.sql<Ticket[]>`
      select * from tickets where hash = ${hash} and kind = any(${kinds}) and expires_at > ${new Date()}`;
    return rows.at(0);
  }

  /** Of parallel calls, exactly one succeeds. */
  async spend({ hash }: Ticket): Promise<boolean> {
    return (await this.sql`delete from tickets where hash = ${hash}`).count > 0;
  }

  /** Gives a ticket that has no person yet to one. */
  async assign({ hash }: Ticket, personId: string, expiresAt: Date): Promise<boolean> {
    const { count } = await this.sql`
      update tickets set person_id = ${personId}, expires_at = ${expiresAt} where hash = ${hash} and person_id is null`;
    return count > 0;
  }

  /** Of parallel calls in transactions, only the first finds its own ticket among those that it spends. */
  async spendAllForFirstAdmin(ticket: Ticket): Promise<boolean> {
    const spent = await this.sql<Ticket[]>`delete from tickets where kind = 'first-admin' returning *`;
    return spent.some(({ hash }) => hash.equals(ticket.hash));
  }

  removeAllOf(personId: string): Write {
    return this.sql`delete from tickets where person_id = ${personId}`;
  }
}
