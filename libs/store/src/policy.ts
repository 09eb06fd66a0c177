import type { SignInMethod, Strictness } from '@paraph/contracts';
import { Repository } from './repository';

export interface SitePolicy {
  strictness: Strictness;
  methods: SignInMethod[];
}

export class PolicyRepository extends Repository {
  async get(): Promise<SitePolicy> {
    const [policy] = await this.sql<SitePolicy[]>`select strictness, methods from policy`;
    return policy;
  }

  async update(changes: Partial<SitePolicy>): Promise<SitePolicy> {
    const { sql } = this;
    const [policy] = await sql<SitePolicy[]>`
      update policy set ${sql({ onlyRow: true, ...changes })} returning strictness, methods`;
    return policy;
  }
}
