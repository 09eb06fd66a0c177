import type { Write } from './queries';
import { Repository } from './repository';

/** Attempts that come with a person's QR badge draw on one budget, and those that only name them on the other. */
export type Budget = 'badge' | 'name';

/** How much of their budgets of tries at shared devices each person has spent. Each change is one atomic statement. */
export class SharedTriesRepository extends Repository {
  spentBy(personId: string): Promise<{ budget: Budget; spent: number }[]> {
    return this.sql`select budget, spent from shared_tries where person_id = ${personId}`;
  }

  /** Takes one try, unless all `size` of them are spent. Gives the number spent, this one included. */
  async take(personId: string, budget: Budget, size: number): Promise<number | undefined> {
    const rows = await this.batched(
      (sql) => sql<{ spent: number }[]>`
      insert into shared_tries (person_id, budget, spent) values (${personId}, ${budget}, 1)
      on conflict (person_id, budget) do update set spent = shared_tries.spent + 1 where shared_tries.spent < ${size}
      returning spent`,
    );
    return rows.at(0)?.spent;
  }

  giveBack(personId: string, budget: Budget, count: number): Write {
    return this.sql`
      update shared_tries set spent = greatest(0, spent - ${count}) where person_id = ${personId} and budget = ${budget}`;
  }

  refill(personIds: string[], budgets: Budget[] = ['badge', 'name']): Write {
    return this.sql`delete from shared_tries where person_id = any(${personIds}::uuid[]) and budget = any(${budgets})`;
  }
}
