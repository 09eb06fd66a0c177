import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { PeopleRepository } from '@paraph/store';
import type { IssuedTicket } from '../../authenticators/tickets/tickets';
import type { Administrator } from '../../http/callers';
import { FirstAdmin } from '../enrolment/first-admin';
import { PeopleAdministration } from './people-administration';

/** The way back in when no admin can sign in. */
@Injectable()
export class AdminRecovery {
  constructor(
    private readonly people: PeopleRepository,
    private readonly administration: PeopleAdministration,
    private readonly firstAdmin: FirstAdmin,
  ) {}

  async recover(username: string | undefined, administrator: Administrator): Promise<IssuedTicket> {
    const { people, administration } = this;
    if (username) {
      const { id } = (await people.named(username)) ?? (await administration.create({ username }, administrator));
      await administration.update(id, { admin: true, active: true }, administrator);
      return administration.invite(id, administrator);
    }
    const admins = await people.admins();
    if (admins.length === 1) return administration.invite(admins[0].id, administrator);
    const ticket = await this.firstAdmin.invite();
    if (ticket) return ticket;
    throw new Problem('bad-request', `username: say which admin: ${admins.map((admin) => admin.username).join(', ')}`);
  }
}
