import type { Write } from './queries';
import { Repository } from './repository';

/** How much of their budget of tries at shared devices each person has spent. Each change is one atomic statement. */
export class SharedTriesRepository extends Repository {
  async spentBy(personId: string): Promise<number> {
    const rows = await this.sql<{ spent: number }[]>`select spent from shared_tries where person_id = ${personId}`;
    return rows.at(0)?.spent ?? 0;
  }

  /** Gives the number spent, this one included. */
  async spend(personId: string): Promise<number> {
    const [{ spent }] = await this.sql<{ spent: number }[]>`
      insert into shared_tries values (${personId}, 1)
      on conflict (person_id) do update set spent = shared_tries.spent + 1 returning spent`;
    return spent;
  }

  /** Gives some tries back, unless the whole budget has been spent. Says whether any was left. */
  async regain(personId: string, count: number, budget: number): Promise<boolean> {
    const rows = await this.sql<{ spent: number }[]>`
      update shared_tries set spent = case when spent < ${budget} then greatest(0, spent - ${count}) else spent end
      where person_id = ${personId} and spent > 0 returning spent`;
    return (rows.at(0)?.spent ?? 0) < budget;
  }

  refill(personId: string): Write {
    return this.sql`delete from shared_tries where person_id = ${personId}`;
  }
}
