import type { MethodName, PasskeyRequiredFor, SignInMethod, Strictness } from '@paraph/contracts';
import { Repository } from './repository';

/** What every sign-in is held to. */
export interface SitePolicy {
  strictness: Strictness;
  methods: SignInMethod[];
}

export interface Policy extends SitePolicy {
  passkeyRequiredFor: PasskeyRequiredFor;
}

export interface PolicyInForce extends Policy {
  /** Those that any pool or app asks for. */
  supplementsInUse: MethodName[];
}

export class PolicyRepository extends Repository {
  async get(): Promise<Policy> {
    const [policy] = await this.sql<Policy[]>`select strictness, methods, passkey_required_for from policy`;
    return policy;
  }

  /** It reads every pool and app as well. */
  async withSupplementsInUse(): Promise<PolicyInForce> {
    const [policy] = await this.sql<PolicyInForce[]>`
      select strictness, methods, passkey_required_for, array(
        select unnest(supplements) from pools union select jsonb_array_elements_text(settings -> 'supplements') from clients
      ) as supplements_in_use
      from policy`;
    return policy;
  }

  async update(changes: Partial<Policy>): Promise<Policy> {
    const { sql } = this;
    const [policy] = await sql<Policy[]>`
      update policy set ${sql({ onlyRow: true, ...changes })} returning strictness, methods, passkey_required_for`;
    return policy;
  }
}
