import { Controller } from '@nestjs/common';
import type { Output } from '@paraph/contracts';
import { AuditRepository, type SignIn } from '@paraph/store';
import { removesAdmin } from '../../assurance/administration';
import { wordedForPerson } from '../../audit/sentences';
import { PeopleService } from '../../directory/people.service';
import { Endpoint } from '../../http/endpoint';
import { SessionsService } from '../../sessions/sessions.service';
import { Accounts } from './accounts';

@Controller()
export class AccountController {
  constructor(
    private readonly accounts: Accounts,
    private readonly people: PeopleService,
    private readonly sessions: SessionsService,
    private readonly audit: AuditRepository,
  ) {}

  @Endpoint('getAccount')
  get(_: object, { personId }: SignIn): Promise<Output<'getAccount'>> {
    return this.accounts.describe(personId);
  }

  @Endpoint('listMyHistory')
  async history(_: object, { personId }: SignIn): Promise<Output<'listMyHistory'>> {
    return { items: (await this.audit.list({ personId, limit: 50 })).items.map(wordedForPerson) };
  }

  @Endpoint('exportMyData')
  export(_: object, { personId }: SignIn): Promise<Output<'exportMyData'>> {
    return this.accounts.export(personId);
  }

  @Endpoint('eraseMe')
  erase(_: object, signIn: SignIn): Promise<void> {
    return this.sessions.whileSignedIn(signIn, async (person) => {
      if (removesAdmin(person)) await this.people.requireAnotherAdmin(person);
      await this.people.erase(person);
    });
  }
}
