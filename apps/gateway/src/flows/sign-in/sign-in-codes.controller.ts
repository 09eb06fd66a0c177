import { randomInt } from 'node:crypto';
import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { AuditRepository, type SignIn } from '@paraph/store';
import { demand } from '../../assurance/acts';
import { policyOn } from '../../assurance/policies';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { SessionsService } from '../../sessions/sessions.service';
import { MINUTE_MS } from '../../site/durations';
import { describeAsking, ShownCodes } from '../../authenticators/tickets/shown-codes';
import type { IssuedTicket } from '../../authenticators/tickets/tickets';

const APPROVAL_MS = 2 * MINUTE_MS;

/**
 * A stranger can send someone a kiosk's code and ask them to approve it. So approving signs nobody in: it shows a number,
 * which has to be typed at that kiosk.
 */
@Controller()
export class SignInCodesController {
  constructor(
    private readonly codes: ShownCodes,
    private readonly sessions: SessionsService,
    private readonly audit: AuditRepository,
  ) {}

  @Endpoint('requestSignInCode')
  request(_: object, caller: DeviceCaller): Promise<IssuedTicket> {
    const { device } = caller;
    demand({ ...device, proofs: [] }, { name: 'try', method: 'own-device', policy: policyOn(device) });
    return this.codes.request('sign-in-code', caller);
  }

  @Endpoint('inspectSignInCode')
  async inspect({ code }: Input<'inspectSignInCode'>, signIn: SignIn): Promise<Output<'inspectSignInCode'>> {
    return describeAsking(await this.codes.asking('sign-in-code', code, signIn));
  }

  @Endpoint('approveSignInCode')
  async approve({ code }: Input<'approveSignInCode'>, signIn: SignIn): Promise<Output<'approveSignInCode'>> {
    const { ticket, device, policy } = await this.codes.asking('sign-in-code', code, signIn);
    demand(signIn, { name: 'use-shared-device', policy });
    const confirmation = String(randomInt(1000, 10_000));
    await this.sessions.whileSignedIn(signIn, async ({ id: personId }) => {
      await this.codes.approve(ticket, signIn, { lifetimeMs: APPROVAL_MS, confirmation });
      await this.audit.record({ event: 'sign-in.approved', personId, deviceId: device.id });
    });
    return { confirmation };
  }
}
