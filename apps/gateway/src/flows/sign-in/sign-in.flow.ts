import { Injectable } from '@nestjs/common';
import { Problem, type Input } from '@paraph/contracts';
import { AuditRepository, type Claimant, type KnownDevice, type Reservation } from '@paraph/store';
import { allows, demand, shortfallOf } from '../../assurance/acts';
import { eligible, whyBarred } from '../../assurance/claimants';
import { policyOn } from '../../assurance/policies';
import { Refusals } from '../../audit/refusals';
import { Statistics } from '../../audit/statistics';
import type { Claim, DeviceRoute, SignInAuthenticator, Verdict } from '../../authenticators/authenticator';
import { DEVICE_KEY } from '../../authenticators/device-key/device-signatures';
import type { DeviceCaller } from '../../http/callers';
import { Failures } from '../../rate-limits/failures';
import { RateLimits } from '../../rate-limits/rate-limits';
import { counterOf, deviceBucket, placeOf } from '../../rate-limits/rules';
import { SessionsService, type SignedIn } from '../../sessions/sessions.service';

/** One attempt, once it is known whom it is about. */
interface Attempt {
  claim: Claim<unknown>;
  device: KnownDevice;
  /** Unset if nobody has the name. */
  person?: Claimant;
  reservation: Required<Pick<Reservation, 'counter'>> & Reservation;
  /** Whether it draws on the person's budget of tries at shared devices. */
  isBudgeted: boolean;
  startedMs: number;
}

/** A sign-in by any authenticator, from a request that a known device has signed to a session. */
@Injectable()
export class SignInFlow {
  constructor(
    private readonly limits: RateLimits,
    private readonly failures: Failures,
    private readonly sessions: SessionsService,
    private readonly refusals: Refusals,
    private readonly statistics: Statistics,
    private readonly audit: AuditRepository,
  ) {}

  async attempt<Route extends DeviceRoute, Evidence>(
    authenticator: SignInAuthenticator<Route, Evidence>,
    input: Input<Route>,
    caller: DeviceCaller,
  ): Promise<SignedIn> {
    const { device } = caller;
    const policy = policyOn(device);
    const claim = await authenticator.claimOf(input, caller);
    demand({ ...device, proofs: [] }, { name: 'try', method: claim.method, policy });

    // Someone who is barred, or has no tries left, is checked as if they did not exist, so the answer is no different.
    const attempt = attemptOf(claim, caller);
    const { person: claimant, isBudgeted } = attempt;
    const isOutOfTries = isBudgeted && claimant && !this.failures.hasSharedTries(claimant);
    const person = isOutOfTries ? undefined : eligible(claimant);
    const verdict = await this.limits.attempt(attempt.reservation, () => authenticator.check(person, claim.evidence));
    if (!person) throw await this.refuse(attempt, { cause: (claimant && whyBarred(claimant)) ?? 'tries-spent' });
    if ('cause' in verdict) throw await this.refuse(attempt, verdict);

    const { poolId } = device;
    const signIn = { poolId, proofs: poolId ? verdict.proofs : [...verdict.proofs, DEVICE_KEY] };
    const shortfall = poolId ? shortfallOf(signIn, { name: 'use-shared-device', policy }) : undefined;
    if (shortfall) throw await this.refuse(attempt, { cause: 'too-weak' }, shortfall);
    if (isBudgeted && !(await this.failures.regainSharedTries(person.id))) {
      throw await this.refuse(attempt, { cause: 'tries-spent' });
    }

    const addSamples = !claim.isForgeable && !poolId && (await this.failures.suggestDrift(person));
    const signedIn = await this.sessions.signIn(
      { person, device, proofs: signIn.proofs },
      ...this.limits.success(attempt.reservation, { endsRun: allows(signIn, { name: 'end-failures' }) }),
      ...(allows(signIn, { name: 'reopen-shared-gestures' }) ? this.failures.reopenSharedGestures(person) : []),
    );
    if (claim.isForgeable) this.statistics.count(true, attempt.startedMs);
    claim.onAccepted?.();
    return { ...signedIn, addSamples };
  }

  private async refuse(
    attempt: Attempt,
    verdict: Extract<Verdict, { cause: string }>,
    answer?: Problem,
  ): Promise<Problem> {
    const { claim, device, person, reservation, isBudgeted, startedMs } = attempt;
    if (claim.isForgeable) this.statistics.count(false, startedMs);
    if (isBudgeted && person && verdict.isNearMiss && (await this.failures.spendSharedTry(person.id))) {
      await this.audit.record({ event: 'sign-in.tries-spent', personId: person.id, deviceId: device.id });
    }
    return this.refusals.refuse(
      { person, device, way: reservation.counter.way, cause: verdict.cause, startedMs },
      answer,
    );
  }
}

function attemptOf(claim: Claim<unknown>, { device, challenge, claimant, startedMs }: DeviceCaller): Attempt {
  const { identified } = claim;
  const username = identified?.username ?? challenge.username ?? (device.personId ? device.owner : undefined);
  if (!username) throw new Problem('bad-request', 'This needs a challenge that was asked for with a username');
  return {
    claim,
    device,
    person: identified ?? claimant,
    reservation: {
      nonce: identified ? undefined : challenge.nonce,
      bucket: deviceBucket(device.id),
      counter: counterOf(username, `${placeOf(device, username)}-${claim.way}`),
    },
    isBudgeted: claim.isForgeable === true && device.poolId !== null,
    // Identifying someone may take long, and must not use up the fixed time that hides why their passcode was refused.
    startedMs: identified ? performance.now() : startedMs,
  };
}
