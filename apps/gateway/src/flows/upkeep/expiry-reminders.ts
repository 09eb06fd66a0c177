import { Inject, Injectable } from '@nestjs/common';
import { fill } from '@paraph/messages';
import { SETTINGS, type Settings } from '@paraph/service';
import {
  AuditRepository,
  ConsentsRepository,
  RosterRepository,
  Transactions,
  type ExpiringPerson,
  type NewMail,
} from '@paraph/store';
import { Outbox } from '../../mail/outbox';
import { Languages } from '../../site/languages';

const PEOPLE_AT_ONCE = 1000;

/** Tells people before their unused gestures are destroyed. Their entry in the audit log keeps that from happening twice. */
@Injectable()
export class ExpiryReminders {
  constructor(
    private readonly consents: ConsentsRepository,
    private readonly roster: RosterRepository,
    private readonly audit: AuditRepository,
    private readonly outbox: Outbox,
    private readonly languages: Languages,
    private readonly transactions: Transactions,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async sweep(stopping: AbortSignal): Promise<void> {
    const canMail = this.outbox.isConfigured;
    for (let count = PEOPLE_AT_ONCE; count === PEOPLE_AT_ONCE && !stopping.aborted;) {
      const personIds = (await this.consents.unreminded(PEOPLE_AT_ONCE, { canMail })).map(({ id }) => id);
      count = personIds.length;
      if (count) await this.remind(personIds, canMail);
    }
  }

  /** They are read again under their locks, since another gateway may have been quicker. */
  private remind(personIds: string[], canMail: boolean): Promise<void> {
    return this.transactions.run(async () => {
      await this.roster.lock(personIds);
      const people = await this.consents.unreminded(PEOPLE_AT_ONCE, { canMail, personIds });
      await this.audit.recordAll(
        people.map(({ id, email, gesturesExpireAt }) => ({
          event: 'gestures.expiring',
          personId: id,
          detail: { expiresAt: gesturesExpireAt.toISOString(), mailed: canMail && email !== null },
        })),
      );
      if (canMail) await this.outbox.queue(people.flatMap((person) => this.mailTo(person) ?? []));
    });
  }

  /** Its date is in the server's time zone, which it names. It has no link, since a sign-in anywhere will do. */
  private mailTo(person: ExpiringPerson): NewMail | undefined {
    const { id: personId, username, name, email: address, gesturesExpireAt: instant } = person;
    if (!address) return undefined;
    const values = { site: this.settings.PARAPH_SITE_NAME, name: name ?? username, username, instant };
    const mail = fill(this.languages.wordsFor(person).expiryMail, values);
    const letter = {
      to: { name, address },
      language: this.languages.ofLetterTo(person),
      subject: mail.subject,
      paragraphs: [mail.greeting, mail.unused, mail.keep, mail.otherwise],
    };
    return { personId, letter, expiresAt: instant };
  }
}
