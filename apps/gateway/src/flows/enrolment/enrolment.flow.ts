import { Injectable } from '@nestjs/common';
import { Problem, type Addition } from '@paraph/contracts';
import { PeopleRepository, RolesRepository, type SignIn } from '@paraph/store';
import { allows, demand } from '../../assurance/acts';
import { cameWithPairing, ceilingOf, mayBeDecoy } from '../../assurance/proofs';
import { Enrolment, type Enrolled, type EnrolmentRequest } from '../../authenticators/gesture/enrolment';
import { sameSlot, wayOf } from '../../authenticators/gesture/slots';
import { SecurityNotices, type Happening } from '../../notices/security-notices';
import { Failures } from '../../rate-limits/failures';
import { SessionsService } from '../../sessions/sessions.service';

/** The caller's part in the transaction that puts the gestures to use. Any other credential that it gives goes in `added`. */
interface Steps<Result> {
  /** Comes first: it spends or checks whatever allows the enrolment, and throws if that is gone. */
  allow(added: Addition[]): Promise<void>;
  /** Comes once the sessions that the enrolment ends have ended. */
  finish?(added: Addition[]): Promise<Result>;
}

interface Origin {
  /** The person's own sign-in, if that is what enrols them. */
  by?: SignIn;
  /** What else their notice says of it. */
  told?: Partial<Happening>;
}

/** What enrolling does to the rest of an account, whoever allowed it. */
@Injectable()
export class EnrolmentFlow {
  constructor(
    private readonly enrolment: Enrolment,
    private readonly sessions: SessionsService,
    private readonly failures: Failures,
    private readonly roles: RolesRepository,
    private readonly notices: SecurityNotices,
    private readonly people: PeopleRepository,
  ) {}

  enrol<Result>(request: EnrolmentRequest & Origin, steps: Steps<Result>): Promise<Enrolled & Result> {
    const { person, gestures, by, told } = request;
    return this.enrolment.enrol({ ...request, deviceId: by?.deviceId }, async ({ all, replaced, staying }, begun) => {
      const extended = gestures.flatMap(({ addTo }) => addTo ?? []);
      if (extended.length) await this.requireNotSuspended(person.id, extended);
      const isFirst = !(await this.people.find(person.id))?.wasEnrolled;
      const added = begun.map(({ id, ...slot }): Addition => {
        const old = all.find((each) => sameSlot(each, slot));
        const change = { replaces: old !== undefined, addsSamples: old !== undefined && !replaced.includes(old) };
        return { id, kind: 'gesture', method: slot.method, purpose: slot.purpose, ...change };
      });
      await steps.allow(added);
      await this.roles.markEnrolled(person.id);
      // A newly paired device may fill an empty place, and redo its own work there, but touch nothing else.
      const isOwnWork = all.every((old) => cameWithPairing(old, by?.deviceId));
      if (by && !isOwnWork) demand(by, { name: 'change-gestures' });

      const others = staying
        .filter(({ purpose }) => purpose !== 'id')
        .map((own) => ({ ceiling: ceilingOf(own) ?? null }));
      if ((!by || allows(by, { name: 'end-failures' })) && !mayBeDecoy(request.standing, others)) {
        const passcodes = gestures.filter(({ purpose }) => purpose !== 'id');
        for (const gesture of passcodes) await this.failures.forget(person, wayOf(gesture));
        if (passcodes.length) await Promise.all(this.failures.reopenSharedGestures(person));
      }
      if (replaced.length && !isOwnWork) await this.sessions.endAllOf(person.id, { cause: 'gesture', except: by });
      const result = (await steps.finish?.(added)) as Result;
      const cause = isFirst ? 'first-enrolment' : (told?.cause ?? 'added');
      await this.notices.tell(person.id, { ...told, cause, added, by, refs: [...(told?.refs ?? []), ...extended] });
      return result;
    });
  }

  /** Further samples would carry a suspended gesture's over into one that works. */
  private async requireNotSuspended(personId: string, ids: string[]): Promise<void> {
    if ((await this.notices.suspendedOf(personId)).some((id) => ids.includes(id)))
      throw new Problem('conflict', 'That gesture is suspended; replace it', { messageId: 'gesture-suspended' });
  }
}
