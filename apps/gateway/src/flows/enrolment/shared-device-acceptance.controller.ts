import { Controller } from '@nestjs/common';
import { Problem, type Input } from '@paraph/contracts';
import { AuditRepository, PoolsRepository } from '@paraph/store';
import { demand } from '../../assurance/acts';
import { policyOn } from '../../assurance/policies';
import type { Enrolled } from '../../authenticators/gesture/enrolment';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { RateLimits } from '../../rate-limits/rate-limits';
import { deviceBucket } from '../../rate-limits/rules';
import { InvitationAcceptance } from './invitation-acceptance';
import { Invitations } from './invitations';

/** Accepting an invitation at a shared device gives no recovery codes, since each of them would bind a personal device. */
@Controller()
export class SharedDeviceAcceptanceController {
  constructor(
    private readonly invitations: Invitations,
    private readonly acceptance: InvitationAcceptance,
    private readonly pools: PoolsRepository,
    private readonly limits: RateLimits,
    private readonly audit: AuditRepository,
  ) {}

  @Endpoint('acceptSharedInvitation')
  async accept(input: Input<'acceptSharedInvitation'>, caller: DeviceCaller): Promise<Enrolled> {
    const { device } = caller;
    if (!device.poolId)
      throw new Problem('forbidden', 'This is not a shared device', { messageId: 'shared-device-only' });
    if (!input.password && !input.pin && !input.gestures)
      throw new Problem('bad-request', 'gestures: there is nothing to enrol');
    const [nobody, policy] = [{ ...device, proofs: [] }, policyOn(device)];
    if (input.password) demand(nobody, { name: 'try', method: 'password', policy });
    if (input.pin) demand(nobody, { name: 'try', method: 'badge-pin', identifier: 'badge', policy });
    await this.limits.spendNonce(caller);
    const { ticket, person } = await this.invitations.open(input.code, deviceBucket(device.id));
    if (!person)
      throw new Problem('forbidden', "The first admin's link works only on a personal device", {
        messageId: 'personal-device-only',
      });
    if (ticket.deviceId && ticket.deviceId !== device.id) throw new Problem('bad-code');
    // Otherwise they would spend their code on a way in that they cannot use.
    if (input.pin && !(await this.invitations.hasQrBadge(person)))
      throw new Problem('bad-request', 'pin: counts only with a QR badge, and they have none', {
        messageId: 'needs-badge',
      });
    if (!(await this.pools.admits(device.poolId, person.id))) {
      throw new Problem('forbidden', "This device's pool is not open to you; ask an admin", {
        messageId: 'pool-closed',
      });
    }
    return this.acceptance.accept(ticket, person, { ...input, kioskId: device.id }, async () => {
      await this.audit.record({ event: 'invitation.accepted', personId: person.id, deviceId: device.id });
      return {};
    });
  }
}
