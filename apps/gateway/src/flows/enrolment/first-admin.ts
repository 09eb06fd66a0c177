import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { AuditRepository, PeopleRepository, type Person } from '@paraph/store';
import { Tickets, type IssuedTicket } from '../../authenticators/tickets/tickets';

/** A site with no admin gets one through an invitation that names nobody. */
@Injectable()
export class FirstAdmin {
  constructor(
    private readonly tickets: Tickets,
    private readonly people: PeopleRepository,
    private readonly audit: AuditRepository,
  ) {}

  async isNeeded(): Promise<boolean> {
    return (await this.people.admins()).length === 0;
  }

  /** Whoever finishes it first becomes the admin. There is none once the site has one. */
  async invite(): Promise<IssuedTicket | undefined> {
    return (await this.isNeeded()) ? this.tickets.issue('first-admin') : undefined;
  }

  /** The link makes a new account and never opens an existing one, which is somebody's, whatever name is typed. */
  async createAccount(username?: string): Promise<Person> {
    if (!username)
      throw new Problem('bad-request', "username: is needed with the first admin's link", {
        messageId: 'field-missing',
        parameters: { field: 'username' },
      });
    await this.requireFree(username);
    return this.people.create({ username });
  }

  async requireFree(username: string): Promise<void> {
    if (!(await this.people.isTaken(username))) return;
    throw new Problem(
      'conflict',
      'That username is taken. Choose another or, if it is yours, run `paraph admin recover` with it',
      { messageId: 'first-admin-username-taken' },
    );
  }

  async promote({ id }: Person): Promise<void> {
    await this.people.update(id, { admin: true });
    await this.audit.record({ event: 'person.first-admin', personId: id });
  }
}
