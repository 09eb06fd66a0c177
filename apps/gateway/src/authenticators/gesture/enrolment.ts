import { Injectable } from '@nestjs/common';
import { Problem, type GestureEnrolment, type Output, type Standing } from '@paraph/contracts';
import { methodNamed, useOf } from '@paraph/methods';
import { Bus, log } from '@paraph/service';
import {
  AuditRepository,
  CredentialsRepository,
  PeopleRepository,
  PolicyRepository,
  Transactions,
  type Credential,
  type CredentialSlot,
  type Person,
} from '@paraph/store';
import { mayCollect } from '../../assurance/consent';
import { provisionalUnder } from '../../assurance/proofs';
import { found } from '../../http/found';
import { Consents, type Agreement } from './consents';
import { IdUniqueness } from './id-uniqueness';
import { sameSlot } from './slots';

export type Enrolled = Output<'enrol'>;

export interface EnrolmentRequest {
  person: Person;
  gestures: GestureEnrolment[];
  agreement: Agreement;
  /** Of the sign-in or the code that enrols them. */
  standing: Standing;
  /** The personal device that the sign-in is on. */
  deviceId?: string;
}

/** The gestures whose places the new ones take. */
export interface Superseded {
  all: Credential[];
  /** Those that are replaced outright, and not just given further samples. */
  replaced: Credential[];
  /** The person's other gestures. */
  staying: Credential[];
}

const slotOf = ({ method, purpose, sensor, captures }: GestureEnrolment): CredentialSlot => ({
  method,
  purpose,
  sensor,
  kind: captures[0].kind,
});

/** An ID and a passcode that one sensor could read must differ. */
const mustDiffer = (a: CredentialSlot, b: CredentialSlot): boolean =>
  a.method === b.method && a.kind === b.kind && (a.purpose === 'id') !== (b.purpose === 'id');

/** Has a problem say which gesture or sample of the request it is about. */
const blaming =
  (facts: { gesture?: number; sample?: number }) =>
  (error: unknown): never => {
    throw error instanceof Problem ? error.with(facts) : error;
  };

@Injectable()
export class Enrolment {
  constructor(
    private readonly credentials: CredentialsRepository,
    private readonly people: PeopleRepository,
    private readonly policy: PolicyRepository,
    private readonly consents: Consents,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
    private readonly bus: Bus,
    private readonly ids: IdUniqueness,
  ) {}

  /**
   * Has the verifier build every template, and only then, in one transaction with `finish`, puts them to use. So a
   * refused or interrupted enrolment spends nothing and replaces nothing.
   */
  async enrol<Result>(
    request: EnrolmentRequest,
    finish: (superseded: Superseded, begun: Credential[]) => Promise<Result>,
  ): Promise<Enrolled & Result> {
    const { person, agreement } = request;
    await this.requireCollectable(request.gestures);
    const shown = await this.consents.shownIn(agreement);
    const begun: Credential[] = [];
    try {
      const gestures = await this.buildAll(request, begun);
      const result = await this.transactions.run(async () => {
        const finished = await finish(await this.supersededBy(request), begun);
        if (begun.length) await this.consents.give(person.id, shown, agreement.cohort);
        for (const credential of begun) await this.activate(credential);
        return finished;
      });
      for (const { id } of begun) this.bus.emit('template.updated', { credentialId: id });
      return { ...result, gestures };
    } catch (error) {
      await this.credentials
        .abandon(begun.map(({ id }) => id))
        .catch((err: unknown) => log.warn({ err }, 'An unfinished enrolment was not cleared away'));
      throw error;
    }
  }

  private async requireCollectable(gestures: GestureEnrolment[]): Promise<void> {
    const site = await this.policy.withSupplementsInUse();
    const refused = gestures.find(({ method }) => !mayCollect(site, method));
    if (!refused) return;
    const advice = `This site does not take ${refused.method}. An admin can add hand-geometry to the site's methods`;
    throw new Problem('forbidden', advice, { missing: 'offered-method' });
  }

  /** Adds each credential to `begun` as it goes, so that the caller can clear them away if a later one is refused. */
  private async buildAll(
    { person, gestures, standing, deviceId }: EnrolmentRequest,
    begun: Credential[],
  ): Promise<Enrolled['gestures']> {
    const slots = gestures.map(slotOf);
    if (slots.some((slot, i) => slots.slice(0, i).some((other) => sameSlot(slot, other)))) {
      throw new Problem('bad-request', 'gestures: two have the same method, purpose and sensor');
    }
    const existing = await this.credentials.of(person.id);
    const staying = existing.filter((own) => !slots.some((slot) => sameSlot(slot, own)));
    const origin = { ...provisionalUnder(standing), enrolledOn: deviceId ?? null };
    const built = [];
    for (const [i, gesture] of gestures.entries()) {
      const replaces = existing.find((own) => sameSlot(own, slots[i]))?.id;
      if (gesture.addTo) found(gesture.addTo === replaces || undefined, 'gesture to add to');
      const unlike = [...staying, ...begun].filter((own) => mustDiffer(own, slots[i])).map(({ id }) => id);
      begun.push(await this.credentials.begin(person.id, slots[i], origin));
      const template = await this.build(person, begun[i], gesture, { unlike }).catch(blaming({ gesture: i }));
      built.push({ ...begun[i], ...template });
    }
    return built;
  }

  private async build(
    person: Person,
    credential: Credential,
    gesture: GestureEnrolment,
    others: { unlike: string[] },
  ): Promise<{ strength: number }> {
    const { method, purpose, captures, text, pin, addTo } = gesture;
    useOf(methodNamed(method), purpose);
    const signals = await Promise.all(
      captures.map(async (capture, sample) => {
        if (capture.kind !== credential.kind) {
          const fault = `This sample is of kind ${capture.kind}, and the first of ${credential.kind}`;
          throw new Problem('bad-capture', fault, { sample, messageId: 'sample-other-sensor' });
        }
        return (await this.bus.request('preprocess.normalise', { method, capture }).catch(blaming({ sample }))).signal;
      }),
    );
    const built = await this.bus.request('verifier.enrol', {
      credentialId: credential.id,
      method,
      purpose,
      signals,
      text,
      pin,
      addTo,
      ...others,
    });
    if (purpose === 'id') await this.ids.require(person, credential, signals);
    return built;
  }

  /** Read under the person's lock, since another enrolment may have finished while the templates were being built. */
  private async supersededBy({ person, gestures }: EnrolmentRequest): Promise<Superseded> {
    await this.people.lock(person.id);
    const existing = await this.credentials.of(person.id);
    const all = existing.filter((own) => gestures.some((gesture) => sameSlot(slotOf(gesture), own)));
    const replaced = all.filter(({ id }) => !gestures.some(({ addTo }) => addTo === id));
    return { all, replaced, staying: existing.filter((own) => !all.includes(own)) };
  }

  private async activate(credential: Credential): Promise<void> {
    const { personId, method, purpose, sensor } = credential;
    await this.credentials.activate(credential);
    await this.audit.record({
      event: 'gesture.enrolled',
      personId,
      detail: { method, purpose, sensor, consent: true },
    });
  }
}
