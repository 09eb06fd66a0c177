import { Controller } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import {
  AuditRepository,
  ClaimantsRepository,
  PeopleRepository,
  Transactions,
  type Claimant,
  type Ticket,
} from '@paraph/store';
import { demand } from '../../assurance/acts';
import { whyBarred } from '../../assurance/claimants';
import { policyOn } from '../../assurance/policies';
import { needsSecond, type Actor } from '../../assurance/roles';
import { sponsorshipOf } from '../../assurance/sponsorship';
import { BadgesService } from '../../authenticators/badge/badges.service';
import { GestureAuthenticator } from '../../authenticators/gesture/gesture.authenticator';
import { ShownCodes } from '../../authenticators/tickets/shown-codes';
import { Tickets } from '../../authenticators/tickets/tickets';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { SecurityNotices } from '../../notices/security-notices';
import { SessionsService } from '../../sessions/sessions.service';
import { Authority } from '../access/authority';
import { Verification } from '../sign-in/verification';

/** A supervisor who has just shown their badge and gesture, and the person whom that is for. */
interface Scene {
  supervisorId: string;
  actor: Actor;
  person: Claimant;
}

const notHere = (): Problem =>
  new Problem('not-found', 'Nobody whom this supervisor looks after has that name or badge', {
    messageId: 'nobody-to-supervise',
  });

/** What a supervisor does for somebody at a shared device. It leaves no session of the supervisor's for anyone to find. */
@Controller()
export class SupervisionController {
  constructor(
    private readonly verification: Verification,
    private readonly gestures: GestureAuthenticator,
    private readonly badges: BadgesService,
    private readonly claimants: ClaimantsRepository,
    private readonly people: PeopleRepository,
    private readonly authority: Authority,
    private readonly sessions: SessionsService,
    private readonly tickets: Tickets,
    private readonly codes: ShownCodes,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
    private readonly notices: SecurityNotices,
  ) {}

  @Endpoint('vouch')
  async vouch(input: Input<'vouch'>, caller: DeviceCaller): Promise<Output<'vouch'>> {
    const { device } = caller;
    demand({ ...device, proofs: [] }, { name: 'try', method: 'supervisor', policy: policyOn(device) });
    const { supervisorId, actor, person } = await this.sceneOf(input, caller);
    await this.requireRight(actor, 'vouch', person);
    const where = { deviceId: device.id, actor: `person:${supervisorId}` };
    return this.transactions.run(async () => {
      const signedIn = await this.sessions.signIn(
        { person, device, proofs: [{ kind: 'vouched', amr: ['vouched'] }] },
        this.audit.record({ event: 'sign-in.vouched', personId: person.id, ...where }),
      );
      await this.notices.tell(person.id, { cause: 'vouched', ...where });
      return signedIn;
    });
  }

  @Endpoint('approveEnrolment')
  async approveEnrolment(input: Input<'approveEnrolment'>, caller: DeviceCaller): Promise<Output<'approveEnrolment'>> {
    const deviceId = caller.device.id;
    const first = input.seconds ? await this.codes.shownBy('first-approval', input.seconds, deviceId) : undefined;
    const { supervisorId, actor, person } = await this.sceneOf(input, caller);
    const personId = person.id;
    if (first && first.personId !== personId) throw new Problem('bad-code');
    return this.transactions.run(async () => {
      await this.people.lock(personId);
      const subject = await this.requireRight(actor, first ? 'invite' : 'approve-enrolment', person);
      const requester = first && (await this.second(first, actor, personId));
      const isFirstOfTwo = !first && needsSecond(actor, subject);
      const detail = { needsSecond: isFirstOfTwo, isSecond: first !== undefined };
      await this.audit.record({
        event: 'enrolment.approved',
        personId,
        deviceId,
        actor: `person:${supervisorId}`,
        detail,
      });
      const ticket = await this.tickets.issue(isFirstOfTwo ? 'first-approval' : 'supervised', {
        personId,
        deviceId,
        sponsorship: requester ? sponsorshipOf(requester, actor) : sponsorshipOf(actor),
      });
      return { ...ticket, person, needsSecond: isFirstOfTwo };
    });
  }

  /** Spends a first approval if its giver and this seconder may together enrol the person, and returns that giver. */
  private async second(first: Ticket, seconder: Actor, personId: string): Promise<Actor> {
    // If it named no giver, nothing would stop one supervisor from being both of the two.
    if (!first.issuerId) throw new Problem('bad-code');
    const requester = await this.authority.actorOf(first.issuerId);
    await this.authority.requireApproval(requester, personId, seconder);
    await this.tickets.spend(first);
    return requester;
  }

  /** The person is looked up only after the supervisor's gesture, so a passer-by learns nothing of who exists. */
  private async sceneOf({ nonce, gestures, person: named }: Input<'vouch'>, caller: DeviceCaller): Promise<Scene> {
    const attempt = { nonce, gestures, skipUnenrolled: false };
    const { person: supervisor } = await this.verification.verify(this.gestures, attempt, caller, {
      name: 'supervise',
    });
    const actor = await this.authority.actorOf(supervisor.id);
    if (actor.roles?.length === 0)
      throw new Problem('forbidden', 'That badge is not a supervisor’s', { messageId: 'role-lacks-right' });
    const naming = { username: named.username, badge: named.badge ? this.badges.shown(named.badge) : undefined };
    const person = await this.claimants.find(naming, caller.device.id);
    if (!person) throw notHere();
    return { supervisorId: supervisor.id, actor, person };
  }

  private async requireRight(actor: Actor, right: 'vouch' | 'approve-enrolment' | 'invite', person: Claimant) {
    const subject = await this.authority.require(actor, right, person.id).catch((error: unknown) => {
      throw error instanceof Problem && error.code === 'not-found' ? notHere() : error;
    });
    if (!person.active) throw new Problem('conflict', 'That person is deactivated', { messageId: 'person-inactive' });
    if (!person.belongsOnDevice)
      throw new Problem('forbidden', "This device's pool is not open to them", { messageId: 'pool-closed-to-them' });
    if (whyBarred(person)) throw notHere();
    return subject;
  }
}
