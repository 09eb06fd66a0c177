import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { PeopleRepository, type Person } from '@paraph/store';
import type { IssuedTicket } from '../../authenticators/tickets/tickets';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { Accounts } from '../account/accounts';
import { AdminRecovery } from './admin-recovery';
import { PeopleAdministration } from './people-administration';

@Controller()
export class PeopleController {
  constructor(
    private readonly people: PeopleRepository,
    private readonly administration: PeopleAdministration,
    private readonly accounts: Accounts,
    private readonly adminRecovery: AdminRecovery,
  ) {}

  @Endpoint('listPeople')
  list(filter: Input<'listPeople'>): Promise<Output<'listPeople'>> {
    return this.people.list(filter);
  }

  @Endpoint('createPerson')
  create(fields: Input<'createPerson'>, administrator: Administrator): Promise<Person> {
    return this.administration.create(fields, administrator);
  }

  @Endpoint('getPerson')
  get({ id }: Input<'getPerson'>): Promise<Output<'getPerson'>> {
    return this.accounts.describe(id);
  }

  @Endpoint('updatePerson')
  update({ id, ...changes }: Input<'updatePerson'>, administrator: Administrator): Promise<Person> {
    return this.administration.update(id, changes, administrator);
  }

  @Endpoint('erasePerson')
  erase({ id }: Input<'erasePerson'>, administrator: Administrator): Promise<void> {
    return this.administration.erase(id, administrator);
  }

  @Endpoint('invitePerson')
  invite({ id }: Input<'invitePerson'>, administrator: Administrator): Promise<IssuedTicket> {
    return this.administration.invite(id, administrator);
  }

  @Endpoint('unlockPerson')
  unlock({ id }: Input<'unlockPerson'>, administrator: Administrator): Promise<void> {
    return this.administration.unlock(id, administrator);
  }

  @Endpoint('resetPerson')
  reset({ id }: Input<'resetPerson'>, administrator: Administrator): Promise<Output<'resetPerson'>> {
    return this.administration.reset(id, administrator);
  }

  @Endpoint('recoverAdmin')
  recoverAdmin({ username }: Input<'recoverAdmin'>, administrator: Administrator): Promise<IssuedTicket> {
    return this.adminRecovery.recover(username, administrator);
  }
}
