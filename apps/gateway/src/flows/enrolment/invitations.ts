import { Injectable } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import {
  BadgesRepository,
  CredentialsRepository,
  PeopleRepository,
  type Bucket,
  type Person,
  type Ticket,
} from '@paraph/store';
import { Authenticators } from '../../authenticators/authenticators';
import { Tickets } from '../../authenticators/tickets/tickets';
import type { Stranger } from '../../http/callers';
import { addressBucket } from '../../rate-limits/rules';
import { Sponsors } from '../access/sponsors';
import { FirstAdmin } from './first-admin';
import { INVITATION_KINDS, SHARED_ONLY_KINDS } from './invitation-kinds';

/** Finds the invitation that a code stands for, and says whom it is for. Nothing here spends it. */
@Injectable()
export class Invitations {
  constructor(
    private readonly tickets: Tickets,
    private readonly people: PeopleRepository,
    private readonly credentials: CredentialsRepository,
    private readonly badges: BadgesRepository,
    private readonly authenticators: Authenticators,
    private readonly sponsors: Sponsors,
    private readonly firstAdmin: FirstAdmin,
  ) {}

  /** Throws unless the invitation still works. Only the first admin's has no person. */
  async open(code: string, bucket: Bucket): Promise<{ ticket: Ticket; person?: Person }> {
    const ticket = await this.tickets.find(code, INVITATION_KINDS, bucket);
    const person = ticket.personId ? await this.people.find(ticket.personId) : undefined;
    if (ticket.personId ? !person?.active : !(await this.firstAdmin.isNeeded())) throw new Problem('bad-code');
    await this.sponsors.confirm(ticket);
    return { ticket, person };
  }

  async inspect(
    { code, username }: Input<'inspectInvitation'>,
    { address }: Stranger,
  ): Promise<Output<'inspectInvitation'>> {
    const { ticket, person } = await this.open(code, addressBucket(address));
    const sharedOnly = SHARED_ONLY_KINDS.includes(ticket.kind);
    if (!person && username) await this.firstAdmin.requireFree(username);
    if (!person) return { person: null, enrolled: false, gestures: [], hasBadge: false, sharedOnly, admin: true };
    const gestures = await this.credentials.of(person.id);
    const [enrolled, hasBadge] = await Promise.all([this.authenticators.canSignIn(person), this.hasQrBadge(person)]);
    return { person, enrolled, gestures, hasBadge, sharedOnly, admin: person.admin };
  }

  async hasQrBadge({ id }: Person): Promise<boolean> {
    return (await this.badges.of([id])).some(({ kind }) => kind === 'qr');
  }
}
