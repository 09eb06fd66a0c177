import type { Write } from './queries';
import { Repository } from './repository';

/** How many attempts in an hour had one outcome and took about so long. */
export interface SignInCount {
  hour: Date;
  accepted: boolean;
  latencyMs: number;
  count: number;
}

export class SignInCountsRepository extends Repository {
  add(counts: SignInCount[]): Write {
    const { sql } = this;
    return sql`
      insert into sign_in_counts ${sql(counts)}
      on conflict (hour, accepted, latency_ms) do update set count = sign_in_counts.count + excluded.count`;
  }

  /** Quickest first. */
  since(start: Date): Promise<SignInCount[]> {
    return this.sql<SignInCount[]>`select * from sign_in_counts where hour >= ${start} order by latency_ms`;
  }
}
