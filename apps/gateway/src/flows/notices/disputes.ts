import { isDeepStrictEqual } from 'node:util';
import { Inject, Injectable } from '@nestjs/common';
import type { Addition } from '@paraph/contracts';
import { SETTINGS, type Settings } from '@paraph/service';
import {
  AuditRepository,
  PeopleRepository,
  SecurityNoticesRepository,
  SessionsRepository,
  TicketsRepository,
  type Person,
  type SecurityNotice,
  type SignIn,
} from '@paraph/store';
import { acknowledgementBy, revokedByDispute, suspendedByDispute, type MailReader } from '../../assurance/notices';
import { ApiTokensService } from '../../directory/api-tokens.service';
import { found } from '../../http/found';
import { Outbox } from '../../mail/outbox';
import { disputeLetter } from '../../notices/letters';
import { DAY_MS } from '../../site/durations';
import { Languages } from '../../site/languages';
import { Site } from '../../site/site';

const ALERT_KEPT_MS = 7 * DAY_MS;

/** "That wasn't me". It only ever takes away: no credential comes back by it, and no tries. */
@Injectable()
export class Disputes {
  constructor(
    private readonly stored: SecurityNoticesRepository,
    private readonly people: PeopleRepository,
    private readonly sessions: SessionsRepository,
    private readonly tickets: TicketsRepository,
    private readonly apiTokens: ApiTokensService,
    private readonly audit: AuditRepository,
    private readonly outbox: Outbox,
    private readonly languages: Languages,
    private readonly site: Site,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** It belongs in a transaction that has locked the person. A repeat that suspends nothing more alerts nobody again. */
  async raise(person: Person, noticeId: string, reader: SignIn | MailReader): Promise<Addition[]> {
    const [all, present] = await Promise.all([this.stored.of(person.id), this.stored.presentRefs(person.id)]);
    const notice = found(
      all.find(({ id }) => id === noticeId),
      'notice',
    );
    const before = await this.suspendedUnder(noticeId, person.id);
    const further = suspendedByDispute(reader, notice, all).filter(
      ({ id }) => present.includes(id) && !before.some((each) => each.id === id),
    );
    const refs = further.map(({ id }) => id);
    const signIn = 'proofs' in reader ? reader : undefined;

    // What is suspended needs no question of its own any more.
    const answered = all.filter((each) => each === notice || each.credentials.some(({ ref }) => refs.includes(ref)));
    const mailsWord = 'isOwnAddress' in reader && reader.isOwnAddress ? [] : undefined;
    for (const each of answered)
      await this.acknowledge(each, signIn ? acknowledgementBy(signIn, each, all) : mailsWord);
    if (notice.isDisputed && !further.length) return before;

    await this.stored.dispute(noticeId, person.id, refs);
    await this.audit.record({
      event: 'notice.disputed',
      personId: person.id,
      deviceId: signIn?.deviceId,
      detail: { id: noticeId, cause: notice.cause, byMail: !signIn, suspended: further.map(({ kind }) => kind) },
    });
    if (notice.cause === 'vouched') await this.sessions.endThoseBy('vouched', [person.id]);
    if (refs.length) {
      await this.endSessions(person, refs, answered, signIn);
      await this.revokeApiTokens(person, notice);
    }
    await this.alertAdmins(person, notice, [...before, ...further]);
    return [...before, ...further];
  }

  async acknowledge(notice: SecurityNotice, doubts: string[] | undefined): Promise<void> {
    if (!doubts || notice.acknowledgements.some((given) => isDeepStrictEqual(given, doubts))) return;
    await this.stored.acknowledge(notice.id, doubts);
  }

  /** What a notice's dispute holds suspended, as far as it has not been removed or replaced since. */
  async suspendedUnder(noticeId: string, personId: string): Promise<Addition[]> {
    const [all, present] = await Promise.all([this.stored.of(personId), this.stored.presentRefs(personId)]);
    return all.flatMap(({ added, credentials }) =>
      added.filter(
        ({ id }) =>
          present.includes(id) && credentials.some((each) => each.ref === id && each.suspendedBy === noticeId),
      ),
    );
  }

  /** The sessions that used those credentials end, and so do the ones that added them, unless the person is in one now. */
  private async endSessions({ id: personId }: Person, refs: string[], notices: SecurityNotice[], by?: SignIn) {
    const sessionIds = notices.flatMap(({ sessionId }) => (sessionId && sessionId !== by?.sessionId ? sessionId : []));
    const count = await this.sessions.endThoseOn(personId, { refs, sessionIds });
    await this.tickets.removeSelfIssued(personId);
    if (count) await this.audit.record({ event: 'sessions.ended', personId, detail: { cause: 'dispute', count } });
  }

  private async revokeApiTokens(person: Person, notice: SecurityNotice): Promise<void> {
    for (const { id } of revokedByDispute(notice, await this.apiTokens.list(person.id)))
      await this.apiTokens.revoke(id, `person:${person.id}`);
  }

  private async alertAdmins({ id, username }: Person, notice: SecurityNotice, suspended: Addition[]): Promise<void> {
    if (!this.outbox.isConfigured) return;
    const envelope = { site: this.settings.PARAPH_SITE_NAME, link: `${this.site.publicUrl}/admin/disputes` };
    const mails = (await this.people.admins()).flatMap((admin) => {
      if (!admin.email) return [];
      const to = { ...envelope, address: admin.email, words: this.languages.wordsFor(admin) };
      // It is filed under the person whom it names, so that erasing them erases it.
      const letter = {
        ...disputeLetter(admin, { username, notice, suspended }, to),
        language: this.languages.ofLetterTo(admin),
      };
      return { personId: id, letter, expiresAt: new Date(Date.now() + ALERT_KEPT_MS) };
    });
    await this.outbox.queue(mails);
  }
}
