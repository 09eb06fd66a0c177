import type { Write } from './queries';
import { Repository } from './repository';

/** How much of their budget of tries at shared devices each person has spent. Each change is one atomic statement. */
export class SharedTriesRepository extends Repository {
  async spentBy(personId: string): Promise<number> {
    const rows = await this.sql<{ spent: number }[]>`select spent from shared_tries where person_id = ${personId}`;
    return rows.at(0)?.spent ?? 0;
  }

  /** Takes one try, unless the whole budget is spent. Gives the number spent, this one included. */
  async take(personId: string, budget: number): Promise<number | undefined> {
    const rows = await this.sql<{ spent: number }[]>`
      insert into shared_tries values (${personId}, 1)
      on conflict (person_id) do update set spent = shared_tries.spent + 1 where shared_tries.spent < ${budget}
      returning spent`;
    return rows.at(0)?.spent;
  }

  giveBack(personId: string, count: number): Write {
    return this.sql`update shared_tries set spent = greatest(0, spent - ${count}) where person_id = ${personId}`;
  }

  refill(personId: string): Write {
    return this.sql`delete from shared_tries where person_id = ${personId}`;
  }
}
