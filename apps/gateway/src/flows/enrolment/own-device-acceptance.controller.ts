import { Controller } from '@nestjs/common';
import { Problem, type Input, type Output, type Proof } from '@paraph/contracts';
import { PeopleRepository, type Ticket } from '@paraph/store';
import { RecoveryCodeAuthenticator } from '../../authenticators/recovery-code/recovery-code.authenticator';
import type { Stranger } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { addressBucket } from '../../rate-limits/rules';
import { Binding } from '../devices/binding';
import { FirstAdmin } from './first-admin';
import { InvitationAcceptance } from './invitation-acceptance';
import { SHARED_ONLY_KINDS } from './invitation-kinds';
import { Invitations } from './invitations';

/** RFC 8176 has no value for a sign-in elsewhere, so `fed` is Microsoft's. What was used there is not ours to claim. */
const proofOf = ({ kind, standing: ceiling }: Ticket): Proof =>
  kind === 'upstream' ? { kind, amr: ['fed'], ceiling } : { kind: 'invitation', amr: ['otp'], ceiling };

/** Accepting an invitation on a device of one's own also binds that device, signs in there, and gives recovery codes. */
@Controller()
export class OwnDeviceAcceptanceController {
  constructor(
    private readonly invitations: Invitations,
    private readonly acceptance: InvitationAcceptance,
    private readonly firstAdmin: FirstAdmin,
    private readonly people: PeopleRepository,
    private readonly recoveryCodes: RecoveryCodeAuthenticator,
    private readonly binding: Binding,
  ) {}

  @Endpoint('acceptInvitation')
  async accept(input: Input<'acceptInvitation'>, { address }: Stranger): Promise<Output<'acceptInvitation'>> {
    const { ticket, person: invited } = await this.invitations.open(input.code, addressBucket(address));
    if (SHARED_ONLY_KINDS.includes(ticket.kind))
      throw new Problem('forbidden', 'That code works only on a shared device', {
        messageId: 'sheet-needs-shared-device',
      });
    const person = invited ?? (await this.firstAdmin.createAccount(input.username));
    try {
      return await this.acceptance.accept(ticket, person, input, async (added) => {
        const hasCodes = await this.recoveryCodes.isHeldBy(person);
        const codes = hasCodes ? undefined : await this.recoveryCodes.issue(person.id, ticket.standing);
        if (codes) added.push(codes.addition);
        const proof = proofOf(ticket);
        return {
          recoveryCodes: codes?.recoveryCodes ?? [],
          signedIn: await this.binding.bind({
            personId: person.id,
            device: input.device,
            proofs: [proof],
            by: proof.kind,
            added,
          }),
        };
      });
    } catch (error) {
      if (!invited) await this.people.removeIfUnused(person.id);
      throw error;
    }
  }
}
