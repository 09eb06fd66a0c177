import { Controller, Inject, type Type } from '@nestjs/common';
import type { Input } from '@paraph/contracts';
import type { DeviceRoute, SignInAuthenticator } from '../../authenticators/authenticator';
import { AUTHENTICATORS } from '../../authenticators/registry';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import type { SignedIn } from '../../sessions/sessions.service';
import { SignInFlow } from './sign-in.flow';

function controllerFor(route: DeviceRoute, Authenticator: Type): Type {
  @Controller()
  class AttemptController {
    constructor(
      private readonly flow: SignInFlow,
      @Inject(Authenticator) private readonly authenticator: SignInAuthenticator<DeviceRoute, unknown>,
    ) {}

    @Endpoint(route)
    attempt(input: Input<DeviceRoute>, caller: DeviceCaller): Promise<SignedIn> {
      return this.flow.attempt(this.authenticator, input, caller);
    }
  }
  return AttemptController;
}

/** Serves each authenticator's sign-in route with the one flow. */
export const ATTEMPT_CONTROLLERS = AUTHENTICATORS.flatMap(({ route, authenticator }) =>
  route ? [controllerFor(route, authenticator)] : [],
);
