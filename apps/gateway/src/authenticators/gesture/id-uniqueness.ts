import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { Bus } from '@paraph/service';
import { AuditRepository, type CredentialSlot, type Person } from '@paraph/store';
import { RateLimits } from '../../rate-limits/rate-limits';
import { counterOf, deviceBucket } from '../../rate-limits/rules';

@Injectable()
export class IdUniqueness {
  constructor(
    private readonly audit: AuditRepository,
    private readonly bus: Bus,
    private readonly limits: RateLimits,
  ) {}

  /** Refuses an ID that would be taken for somebody else's. That tells a little about other people, so it is limited. */
  async require(person: Person, { method, sensor, kind }: CredentialSlot, signals: unknown[]): Promise<void> {
    const reservation = { bucket: deviceBucket(person.id), counter: counterOf(person.username, 'id-enrolment') };
    const isFree = await this.limits.guess(reservation, async () => {
      const search = { method, sensor, kind, exceptPersonId: person.id };
      const answers = await Promise.all(
        signals.map((signal) => this.bus.request('identifier.identify', { ...search, signal })),
      );
      return answers.filter(({ personId }) => personId).length * 2 < signals.length || undefined;
    });
    if (isFree) return;
    await this.audit.record({ event: 'gesture.id-refused', personId: person.id, detail: { sensor } });
    const advice = 'That ID is too like one that is in use. Add something to it, or choose another.';
    throw new Problem('enrolment-refused', advice, { reason: 'id-taken', messageId: 'id-taken' });
  }
}
