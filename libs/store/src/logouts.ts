import type { Write } from './queries';
import { Repository } from './repository';

export interface Logout {
  id: string;
  sessionId: string;
  clientId: string;
  personId: string;
  uri: string;
  /** This one included. */
  tries: number;
}

/** The outbox of back-channel logouts. A trigger fills it. */
export class LogoutsRepository extends Repository {
  /** Puts off each one's next try before this one is made, so a replica that dies meanwhile only delays it. */
  claim(limit: number, wait: { firstMs: number; longestMs: number }): Promise<Logout[]> {
    const now = new Date();
    return this.sql<Logout[]>`
      update logouts set tries = tries + 1,
        due_at = ${now}::timestamptz + least(${wait.firstMs} * 2 ^ tries, ${wait.longestMs}) * interval '1 millisecond'
      where id in (select id from logouts where due_at <= ${now} order by due_at limit ${limit} for update skip locked)
      returning *`;
  }

  remove(id: string): Write {
    return this.sql`delete from logouts where id = ${id}`;
  }
}
