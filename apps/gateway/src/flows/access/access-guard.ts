import { Injectable } from '@nestjs/common';
import {
  ACCOUNT_ACTS,
  SIGNATURE_HEADER,
  type Access,
  type AccountAct,
  type Right,
  type RouteName,
} from '@paraph/contracts';
import { demand } from '../../assurance/acts';
import { noteDevice } from '../../audit/note-address';
import { DeviceSignatures } from '../../authenticators/device-key/device-signatures';
import type { CallerOf } from '../../http/callers';
import { bearerOf, isBehindUnknownProxy, type GuardedRequest } from '../../http/request';
import { SessionsService } from '../../sessions/sessions.service';
import { Administrators } from './administrators';
import { AppCredentials } from './app-credentials';

const isAccountAct = (access: Access): access is AccountAct => ACCOUNT_ACTS.some((act) => act === access);

/** Holds each route of the JSON API to its access rule, and establishes who is calling. */
@Injectable()
export class AccessGuard {
  constructor(
    private readonly signatures: DeviceSignatures,
    private readonly sessions: SessionsService,
    private readonly administrators: Administrators,
    private readonly apps: AppCredentials,
  ) {}

  async callerOf(request: GuardedRequest, access: Access, right?: Right): Promise<CallerOf<RouteName>> {
    if (access === 'anyone')
      return { address: request.ip ?? '', isBehindUnknownProxy: () => isBehindUnknownProxy(request) };
    if (access === 'device') {
      const { unparsed, body = unparsed, rawBody, trace } = request;
      const caller = await this.signatures.check(body?.nonce, rawBody, request.get(SIGNATURE_HEADER));
      noteDevice(caller.device.id);
      return { trace, ...caller };
    }
    if (access === 'app') return this.apps.authenticate(request.headers.authorization);
    if (access !== 'session' && !isAccountAct(access))
      return this.administrators.authenticate(bearerOf(request), access, right);
    const signIn = await this.sessions.authenticate(bearerOf(request));
    if (access !== 'session') demand(signIn, { name: access });
    noteDevice(signIn.deviceId);
    return signIn;
  }
}
