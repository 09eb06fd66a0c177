import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { PolicyRepository } from '@paraph/store';
import { mayCollect } from '../../assurance/consent';
import { Identification } from '../../authenticators/gesture/identification';
import { describeMethods } from '../../authenticators/gesture/steps';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { RateLimits } from '../../rate-limits/rate-limits';
import { freeBucket } from '../../rate-limits/rules';
import { SessionsService } from '../../sessions/sessions.service';
import { Challenges } from './challenges';
import { SignInFlow } from './sign-in.flow';

/** What comes before and after an attempt. */
@Controller()
export class SignInController {
  constructor(
    private readonly challenges: Challenges,
    private readonly flow: SignInFlow,
    private readonly identification: Identification,
    private readonly sessions: SessionsService,
    private readonly limits: RateLimits,
    private readonly policy: PolicyRepository,
  ) {}

  @Endpoint('createChallenge')
  createChallenge(request: Input<'createChallenge'>): Promise<Output<'createChallenge'>> {
    return this.challenges.create(request);
  }

  @Endpoint('checkWait')
  async checkWait({ way }: Input<'checkWait'>, caller: DeviceCaller): Promise<Output<'checkWait'>> {
    return { retryAfterSeconds: await this.flow.waitSeconds(way, caller) };
  }

  @Endpoint('identify')
  identify({ gesture }: Input<'identify'>, caller: DeviceCaller): Promise<Output<'identify'>> {
    return this.identification.identify(gesture, caller);
  }

  @Endpoint('signOutDevice')
  async signOutDevice(_: object, { device, challenge: { nonce } }: DeviceCaller): Promise<void> {
    await this.limits.reserve({ nonce, bucket: freeBucket(device.id) });
    await this.sessions.signOut({ deviceId: device.id });
  }

  @Endpoint('listMethods')
  async listMethods(): Promise<Output<'listMethods'>> {
    const site = await this.policy.withSupplementsInUse();
    return { items: describeMethods().filter(({ method }) => mayCollect(site, method)) };
  }
}
