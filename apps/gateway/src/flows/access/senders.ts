import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { Nonces } from '../../authenticators/device-key/nonces';
import { Tickets } from '../../authenticators/tickets/tickets';
import type { Identify } from '../../http/json-body';
import { bearerOf } from '../../http/request';
import { addressBucket } from '../../rate-limits/rules';
import { SessionsService } from '../../sessions/sessions.service';
import { INVITATION_KINDS } from '../enrolment/invitation-kinds';
import { Administrators } from './administrators';

/** Tells whose allowance a large body is charged to while it arrives. It lets nobody in: the access guard does that. */
@Injectable()
export class Senders {
  constructor(
    private readonly nonces: Nonces,
    private readonly sessions: SessionsService,
    private readonly administrators: Administrators,
    private readonly tickets: Tickets,
  ) {}

  readonly identify: Identify = async (request, field) => {
    const [nonce, code] = [field('nonce'), field('code')];
    const invitation = (text: string) => this.tickets.find(text, INVITATION_KINDS, addressBucket(request.ip ?? ''));
    const ways = [
      () => nonce && `device:${this.nonces.open(nonce).deviceId}`,
      async () => `person:${(await this.sessions.authenticate(bearerOf(request))).personId}`,
      async () => (await this.administrators.holderOf(bearerOf(request))).actor,
      async () => code && `invitation:${(await invitation(code)).hash.toString('hex')}`,
    ];
    for (const way of ways) {
      try {
        const sender = await way();
        if (sender) return sender;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
      }
    }
    return undefined;
  };
}
