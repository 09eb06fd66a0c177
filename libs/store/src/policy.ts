import type { Strictness } from '@paraph/contracts';
import type { Write } from './queries';
import { Repository } from './repository';

export interface SitePolicy {
  strictness: Strictness;
}

export class PolicyRepository extends Repository {
  async get(): Promise<SitePolicy> {
    const [policy] = await this.sql<SitePolicy[]>`select strictness from policy`;
    return policy;
  }

  async hasDirectory(): Promise<boolean> {
    return (await this.sql`select from policy where has_directory`).count > 0;
  }

  noteDirectory(): Write {
    return this.sql`update policy set has_directory = true`;
  }

  set({ strictness }: SitePolicy): Write {
    return this.sql`update policy set strictness = ${strictness}`;
  }
}
