import { Injectable } from '@nestjs/common';
import { Problem, type Input } from '@paraph/contracts';
import { ClaimantsRepository, PeopleRepository, TicketsRepository, type Claimant, type Ticket } from '@paraph/store';
import type { DeviceCaller } from '../../http/callers';
import { RateLimits } from '../../rate-limits/rate-limits';
import { Hashes } from '../../site/secrets';
import type { Claim, SignInAuthenticator, Verdict } from '../authenticator';
import { ShownCodes } from '../tickets/shown-codes';

interface Evidence {
  ticket: Ticket;
  confirmation: string;
}

/** Signs someone in at a shared device by the proofs that they have just given on their own. */
@Injectable()
export class OwnDeviceAuthenticator implements SignInAuthenticator<'signInWithOwnDevice', Evidence> {
  constructor(
    private readonly codes: ShownCodes,
    private readonly tickets: TicketsRepository,
    private readonly people: PeopleRepository,
    private readonly claimants: ClaimantsRepository,
    private readonly limits: RateLimits,
    private readonly hashes: Hashes,
  ) {}

  async claimOf({ code, confirmation }: Input<'signInWithOwnDevice'>, caller: DeviceCaller): Promise<Claim<Evidence>> {
    await this.limits.spendNonce(caller);
    const ticket = await this.codes.shownBy('sign-in-code', code, caller.device.id);
    const approver = ticket.personId ? await this.people.find(ticket.personId) : undefined;
    const identified = approver && (await this.claimants.find(approver.username, caller.device.id));
    if (!identified)
      throw new Problem('forbidden', 'Nobody has approved this code yet', { messageId: 'code-unapproved' });
    return { method: 'own-device', way: 'own-device', identified, evidence: { ticket, confirmation } };
  }

  async check(person: Claimant | undefined, { ticket, confirmation }: Evidence): Promise<Verdict> {
    if (!person || !ticket.confirmationHash?.equals(this.hashes.ofCode(confirmation))) return { cause: 'mismatch' };
    if (!(await this.tickets.spend(ticket))) return { cause: 'replay' };
    // RFC 8176 calls a sign-in over two channels `mca`.
    return { proofs: [...ticket.proofs, { kind: 'own-device', amr: ['mca'] }] };
  }

  /** It has no credential of its own. */
  isHeldBy(): Promise<boolean> {
    return Promise.resolve(false);
  }

  async withdraw(personId: string): Promise<void> {
    await this.tickets.removeSelfIssued(personId);
  }
}
