import { Injectable } from '@nestjs/common';
import { Problem, type Input, type PerformedGesture, type Proof, type Strictness } from '@paraph/contracts';
import { methodNamed, useOf } from '@paraph/methods';
import { Bus, log, REQUEST_TIMEOUT_MS, type Trace } from '@paraph/service';
import { CredentialsRepository, type Claimant, type Person, type PoolPolicy } from '@paraph/store';
import { maySkipSupplement, policyOn, strictestOf } from '../../assurance/policies';
import { lowestOf } from '../../assurance/proofs';
import type { Challenge, DeviceCaller } from '../../http/callers';
import type { Claim, SignInAuthenticator, Verdict } from '../authenticator';
import { Identification } from './identification';
import { sameSlot, wayOf } from './slots';
import { idStep, signInMethodOf } from './steps';

type Step = Challenge['steps'][number];

/** One gesture for each step. The first is the one that a sign-in rests on, and the rest are its supplements. */
export interface Performance {
  steps: Step[];
  gestures: PerformedGesture[];
  strictness: Strictness;
  sharedDevice?: boolean;
  /** How many of the request's gestures came before these, so that a problem can name the right one. */
  skipped?: number;
  /** Set if supplements that the person lacks are to be left out, as far as this policy lets them be. */
  skipsUnder?: PoolPolicy;
  trace?: Trace;
}

const takesPin = ({ method, purpose }: Step): boolean => useOf(methodNamed(method), purpose).typedPin === true;

function requirePin(step: Step, { pin }: PerformedGesture): void {
  if (takesPin(step) && !pin) throw new Problem('bad-request', `pin: ${step.method} needs the PIN that was typed`);
}

function proofOf({ steps, strictness }: Performance, credentials: Claimant['credentials']): Proof {
  const [primary, ...supplements] = steps;
  return {
    kind: primary.purpose === 'code' ? 'drawn-code' : 'gesture',
    amr: [
      signInMethodOf(primary),
      ...supplements.map(({ method }) => method),
      ...(steps.some(takesPin) ? ['pin'] : []),
    ],
    refs: credentials.map(({ id }) => id),
    strictness,
    ceiling: lowestOf(...credentials.map(({ ceiling }) => ceiling)),
  };
}

@Injectable()
export class GestureAuthenticator implements SignInAuthenticator<'attempt', Performance> {
  constructor(
    private readonly credentials: CredentialsRepository,
    private readonly identification: Identification,
    private readonly bus: Bus,
  ) {}

  async claimOf({ gestures, skipUnenrolled }: Input<'attempt'>, caller: DeviceCaller): Promise<Claim<Performance>> {
    const { device, challenge, trace } = caller;
    const { steps } = challenge;
    if (!steps.length)
      throw new Problem('bad-request', 'nonce: its challenge has no steps; ask with a badge or a username');
    if (gestures.length !== steps.length) {
      throw new Problem('bad-request', `gestures: the challenge has ${steps.length} steps, not ${gestures.length}`);
    }
    // An ID only picks the one account to try, so a site's size adds nothing to an impostor's chance.
    const identified = steps[0].purpose === 'id' ? await this.identification.identify(gestures[0], caller) : undefined;
    const skipped = identified ? 1 : 0;
    return {
      method: signInMethodOf(steps[skipped]),
      way: wayOf(steps[skipped]),
      isForgeable: true,
      identified,
      evidence: {
        steps: steps.slice(skipped),
        gestures: gestures.slice(skipped),
        strictness: strictestOf(policyOn(device).strictness, challenge.strictness),
        sharedDevice: device.poolId !== null,
        skipped,
        skipsUnder: skipUnenrolled ? policyOn(device) : undefined,
        trace,
      },
      onAccepted: () => identified && this.offerId(identified, gestures[0]),
    };
  }

  async check(person: Claimant | undefined, given: Performance): Promise<Verdict> {
    given.steps.forEach((step, i) => requirePin(step, given.gestures[i]));
    const performance = await this.withoutUnenrolled(person, given);
    const { steps, gestures, strictness, sharedDevice = false, skipped = 0, trace } = performance;
    const claims = steps.map((step, i) => {
      const { sensor, capture, pin } = gestures[i];
      const { method, purpose, text: asked } = step;
      const credential = person?.credentials.find((own) =>
        sameSlot(own, { method, purpose, sensor, kind: capture.kind }),
      );
      return { method, capture, credential, asked, pin };
    });
    const terms = {
      personId: person?.id,
      purpose: steps[0].purpose,
      strictness,
      sharedDevice,
      learnUntil: Date.now() + REQUEST_TIMEOUT_MS / 2,
    };
    const { outcome } = await this.bus
      .request('preprocess.verify', { claims, ...terms }, trace)
      .catch((error: unknown) => {
        const gesture = error instanceof Problem ? error.facts.gesture : undefined;
        throw error instanceof Problem && gesture !== undefined ? error.with({ gesture: gesture + skipped }) : error;
      });

    const credentials = claims.flatMap(({ credential }) => credential ?? []);
    if (credentials.length < claims.length) return { cause: 'not-enrolled' };
    if (outcome === 'accepted') return { proofs: [proofOf(performance, credentials)] };
    // A near miss is logged as any other, since a stolen session could read the log to learn how near a forgery came.
    // A replay spends a try too, or its sender could distort it step by step until one passed.
    return { cause: outcome === 'replay' ? outcome : 'mismatch', isNearMiss: outcome !== 'mismatch' };
  }

  /** Throws `bad-capture` if the gesture could not be compared with anybody's. */
  async requireUsable({ steps, gestures }: Performance): Promise<void> {
    await this.bus.request('preprocess.normalise', { method: steps[0].method, capture: gestures[0].capture });
  }

  async isHeldBy({ id }: Person): Promise<boolean> {
    return (await this.credentials.of(id)).some(({ purpose }) => purpose !== 'id');
  }

  async withdraw(personId: string): Promise<void> {
    await this.credentials.removeAllOf(personId);
  }

  private async withoutUnenrolled(person: Claimant | undefined, performance: Performance): Promise<Performance> {
    const { steps, gestures, skipsUnder: policy, skipped = 0 } = performance;
    if (!policy) return performance;
    const credentials = person?.credentials ?? [];
    const kept = [0];
    for (let i = 1; i < steps.length; i++) {
      const [step, { sensor, capture }] = [steps[i], gestures[i]];
      // A bad capture is refused whether or not it is left out, or the answer would tell who has which supplement.
      await this.bus.request('preprocess.normalise', { method: step.method, capture }).catch((error: unknown) => {
        throw error instanceof Problem ? error.with({ gesture: i + skipped }) : error;
      });
      const held = {
        forThisSensor: credentials.some((own) => sameSlot(own, { ...step, sensor, kind: capture.kind })),
        forAnySensor: credentials.some(({ method }) => method === step.method),
      };
      if (!maySkipSupplement(policy, step.method, held)) kept.push(i);
    }
    return { ...performance, steps: kept.map((i) => steps[i]), gestures: kept.map((i) => gestures[i]) };
  }

  /** Lets an ID's template learn, in the background. Only the passcode that followed it has shown who wrote it. */
  private offerId(person: Claimant, gesture: PerformedGesture): void {
    this.check(person, { steps: [idStep()], gestures: [gesture], strictness: 'standard' }).catch((err: unknown) =>
      log.warn({ err }, 'An ID was not offered to its template'),
    );
  }
}
