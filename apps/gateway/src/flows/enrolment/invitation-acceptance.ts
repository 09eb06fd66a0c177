import { Injectable } from '@nestjs/common';
import { Problem, type Addition, type GestureEnrolment } from '@paraph/contracts';
import { PeopleRepository, TicketsRepository, type Person, type Ticket } from '@paraph/store';
import { isAtLeast } from '../../assurance/proofs';
import { Authenticators } from '../../authenticators/authenticators';
import { BadgePinAuthenticator } from '../../authenticators/badge-pin/badge-pin.authenticator';
import type { Agreement } from '../../authenticators/gesture/consents';
import type { Enrolled } from '../../authenticators/gesture/enrolment';
import { hashNewPassword } from '../../authenticators/password/hashing';
import { PasswordAuthenticator } from '../../authenticators/password/password.authenticator';
import { Tickets } from '../../authenticators/tickets/tickets';
import { SessionsService } from '../../sessions/sessions.service';
import { Sponsors } from '../access/sponsors';
import { EnrolmentFlow } from './enrolment.flow';
import { FirstAdmin } from './first-admin';
import { ISSUED_KINDS } from './invitation-kinds';
import { explain, Vouching } from './vouching';

interface WayIn extends Agreement {
  gestures?: GestureEnrolment[];
  password?: string;
  pin?: string;
  /** The shared device at which it is set up, if it is. */
  kioskId?: string;
}

/** What accepting an invitation does on any device: it spends the invitation and sets up the ways in, in one transaction. */
@Injectable()
export class InvitationAcceptance {
  constructor(
    private readonly tickets: Tickets,
    private readonly stored: TicketsRepository,
    private readonly people: PeopleRepository,
    private readonly authenticators: Authenticators,
    private readonly passwords: PasswordAuthenticator,
    private readonly pins: BadgePinAuthenticator,
    private readonly flow: EnrolmentFlow,
    private readonly vouching: Vouching,
    private readonly sponsors: Sponsors,
    private readonly firstAdmin: FirstAdmin,
    private readonly sessions: SessionsService,
  ) {}

  /** `finish` is the part of that transaction that depends on the kind of device. */
  async accept<Result>(
    ticket: Ticket,
    person: Person,
    { gestures = [], password, pin, kioskId, notice, cohort }: WayIn,
    finish: (added: Addition[]) => Promise<Result>,
  ): Promise<Enrolled & Result> {
    if (!password && !pin && !gestures.length && !(await this.authenticators.canSignIn(person))) {
      throw new Problem('bad-request', 'Enrol a passcode or set a password: the account has no way in yet', {
        messageId: 'way-in-needed',
      });
    }
    const passwordHash = password && (await hashNewPassword(password, person.username));
    const pinHash = pin && (await this.pins.hashNew(pin));
    const allow = async (added: Addition[]): Promise<void> => {
      await this.tickets.spend(ticket);
      await this.sponsors.settle(ticket);
      await this.stored.removeInvitationsOf(person.id);
      if (ticket.kind === 'first-admin') await this.firstAdmin.promote(person);
      else if (ticket.kind === 'upstream' || ticket.kind === 'self-enrolment')
        await this.confirmVouching(ticket, ticket.kind, person.id);
      if (passwordHash) added.push(this.passwords.additionFor(person));
      if (pinHash) added.push(await this.pins.additionFor(person));
      if (passwordHash) await this.passwords.set(person, passwordHash);
      if (pinHash) await this.pins.set(person, pinHash);
      // An admin's invitation to an account that is in use is how it is recovered.
      if (passwordHash || pinHash || ISSUED_KINDS.includes(ticket.kind))
        await this.sessions.endAllOf(person.id, { cause: 'invitation' });
    };
    const actor = ticket.issuerId ? `person:${ticket.issuerId}` : undefined;
    const told = {
      cause: ISSUED_KINDS.includes(ticket.kind) ? 'enrolled-again' : 'added',
      deviceId: kioskId,
      actor,
    } as const;
    return this.flow.enrol(
      { person, gestures, agreement: { notice, cohort }, standing: ticket.standing, told },
      { allow, finish },
    );
  }

  /** The account may have got an owner, admin rights or another external id since it was vouched for. */
  private async confirmVouching(
    ticket: Ticket,
    voucher: 'upstream' | 'self-enrolment',
    personId: string,
  ): Promise<void> {
    const person = await this.people.lock(personId);
    if (!person || (voucher === 'upstream' && !person.externalIssuer)) throw new Problem('bad-code');
    const { standing, cause } = await this.vouching.weigh(voucher, person);
    if (cause && voucher === 'upstream') throw explain(cause);
    if (cause || !isAtLeast(standing, ticket.standing)) throw new Problem('bad-code');
    // An invitation from before the account had an owner must not open it afterwards.
    if (voucher === 'upstream') await this.stored.removeAllOf(personId);
  }
}
