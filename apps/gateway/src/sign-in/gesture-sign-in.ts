import { Injectable } from '@nestjs/common';
import { Problem, type PerformedGesture } from '@paraph/contracts';
import { Store, type SpendableNonce } from '@paraph/store';
import { Statistics } from '../audit/statistics';
import type { DeviceCaller } from '../http/callers';
import { Limits, succeed } from '../limits/limits';
import { counterOf, deviceDebtor, placeOf } from '../limits/rules';
import { Sessions, type SignedIn } from '../sessions/sessions';
import { factorsOf, GestureCheck, type Performance } from './gesture-check';
import { Identification } from './identification';
import { Refusals } from './refusals';

/** A sign-in by gesture, from a request that a known device has signed to a session. */
@Injectable()
export class GestureSignIn {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly identification: Identification,
    private readonly check: GestureCheck,
    private readonly sessions: Sessions,
    private readonly refusals: Refusals,
    private readonly statistics: Statistics,
  ) {}

  async attempt(gestures: PerformedGesture[], caller: DeviceCaller): Promise<SignedIn> {
    const { device, challenge } = caller;
    const { username, steps, nonce } = challenge;
    if (gestures.length !== steps.length) {
      throw new Problem('bad-request', `gestures: the challenge has ${steps.length} steps, not ${gestures.length}`);
    }
    const strictness = device.strictness === 'strict' ? 'strict' : challenge.strictness;
    if (username) return this.verify(username, caller, { steps, gestures, strictness }, nonce);

    // The ID only picks the one account to try, so a site's size adds nothing to an impostor's chance.
    const person = await this.identification.identify(gestures[0], caller);
    const startedMs = performance.now();
    const claimant = await this.store.claimants.find(person.username, device.id);
    const signedIn = await this.verify(
      person.username,
      { ...caller, claimant, startedMs },
      {
        steps: steps.slice(1),
        gestures: gestures.slice(1),
        strictness,
      },
    ).catch((error: unknown) => {
      const gesture = error instanceof Problem ? error.facts.gesture : undefined;
      throw error instanceof Problem && gesture !== undefined ? error.with({ gesture: gesture + 1 }) : error;
    });
    this.identification.learn(person, gestures[0]);
    return signedIn;
  }

  private async verify(
    username: string,
    { device, claimant: person, startedMs, trace }: DeviceCaller,
    performed: Performance,
    nonce?: SpendableNonce,
  ): Promise<SignedIn> {
    const { steps, strictness } = performed;
    const secondFactorOnly = steps[0].purpose === 'code';
    const counter = counterOf(username, `${placeOf(device, username)}-${secondFactorOnly ? 'code' : 'gesture'}`);
    const reservation = { nonce, debtor: deviceDebtor(device.id), counter };

    const { outcome } = await this.limits.attempt(reservation, () => this.check.run(person, performed, trace));

    if (outcome !== 'accepted' || !person) {
      this.statistics.count(false, startedMs);
      throw await this.refusals.refuse({
        person,
        device,
        way: counter.way,
        cause: outcome === 'near-miss' ? 'mismatch' : outcome,
        startedMs,
      });
    }
    const proof = { person, device, factors: factorsOf(steps), strictness, secondFactorOnly };
    const signedIn = await this.sessions.start(proof, this.store, ...succeed(this.store, reservation));
    this.statistics.count(true, startedMs);
    return signedIn;
  }
}
