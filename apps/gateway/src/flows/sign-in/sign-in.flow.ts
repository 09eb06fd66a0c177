import { Injectable } from '@nestjs/common';
import { Problem, type Input } from '@paraph/contracts';
import { AuditRepository, type Claimant, type Counter, type KnownDevice, type Reservation } from '@paraph/store';
import { allows, demand, shortfallOf } from '../../assurance/acts';
import { whyBarred } from '../../assurance/claimants';
import { drawsOnBudget, endsFailures, regainsTries } from '../../assurance/failures';
import { policyOn } from '../../assurance/policies';
import { Refusals } from '../../audit/refusals';
import { Statistics } from '../../audit/statistics';
import type {
  Authenticator,
  Claim,
  DeviceRoute,
  SignInAuthenticator,
  Verdict,
} from '../../authenticators/authenticator';
import { proofsOfDevice } from '../../authenticators/device-key/device-signatures';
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

    const attempt = attemptOf(claim, caller);
    const { person, reservation, isBudgeted } = attempt;
    const verdict = await this.limits.attempt(reservation, () => this.check(authenticator, attempt));
    if (!person || 'cause' in verdict) throw await this.refuse(attempt, 'cause' in verdict ? verdict.cause : 'nobody');

    const { poolId } = device;
    const signIn = { poolId, proofs: [...verdict.proofs, ...proofsOfDevice(device)] };
    const shortfall = poolId ? shortfallOf(signIn, { name: 'use-shared-device', policy }) : undefined;
    if (shortfall) {
      // What they showed was right, so it must not count towards locking them out.
      await this.limits.giveBack(reservation);
      if (isBudgeted) await this.failures.returnSharedTry(person);
      throw await this.refuse(attempt, 'too-weak', shortfall);
    }

    const endsRun = endsFailures(signIn, person);
    const addSamples = !claim.isForgeable && !poolId && (await this.failures.suggestDrift(person));
    const signedIn = await this.sessions.signIn(
      { person, device, proofs: signIn.proofs },
      ...this.limits.success(reservation, { endsRun }),
      ...(isBudgeted ? [this.failures.returnSharedTry(person, { regains: regainsTries(signIn, person) })] : []),
      ...(allows(signIn, { name: 'reopen-shared-gestures' }) ? this.failures.reopenSharedGestures(person) : []),
    );
    if (claim.isForgeable) this.statistics.count(true, attempt.startedMs);
    claim.onAccepted?.();
    return { ...signedIn, addSamples };
  }

  /** It goes by the name alone, so it is the same whether or not anybody has that name. */
  waitSeconds(way: string, caller: DeviceCaller): Promise<number> {
    const { device } = caller;
    const username = claimedName(caller);
    const counter = username ? counterAt(device, username, way) : undefined;
    return this.limits.waitSeconds({ bucket: deviceBucket(device.id), counter });
  }

  /** Someone who is barred, or has no tries left, is checked as if they did not exist, so the answer is no different. */
  private async check(authenticator: Authenticator<unknown>, attempt: Attempt): Promise<Verdict> {
    const { claim, device, person, isBudgeted } = attempt;
    const refuseAs = (cause: string) => authenticator.check(undefined, claim.evidence).then(() => ({ cause }));
    if (!person) return refuseAs('nobody');
    const barred = whyBarred(person);
    if (barred) return refuseAs(barred);
    if (!isBudgeted) return authenticator.check(person, claim.evidence);

    const taken = await this.failures.takeSharedTry(person);
    if (taken === 'none') return refuseAs('tries-spent');
    const verdict = await authenticator.check(person, claim.evidence).catch(async (error: unknown) => {
      await this.failures.returnSharedTry(person);
      throw error;
    });
    if (!('cause' in verdict)) return verdict;
    if (!verdict.isNearMiss) await this.failures.returnSharedTry(person);
    else if (taken === 'last')
      await this.audit.record({ event: 'sign-in.tries-spent', personId: person.id, deviceId: device.id });
    return verdict;
  }

  private async refuse(
    { claim, device, person, reservation, startedMs }: Attempt,
    cause: string,
    answer = new Problem('no-match'),
  ): Promise<Problem> {
    if (claim.isForgeable) this.statistics.count(false, startedMs);
    const refusal = { person, device, way: reservation.counter.way, cause, startedMs };
    return this.refusals.refuse(refusal, await this.limits.withWait(answer, reservation));
  }
}

const claimedName = ({ device, challenge }: DeviceCaller): string | undefined =>
  challenge.username ?? (device.personId ? device.owner : undefined);

const counterAt = (device: KnownDevice, username: string, way: string): Counter =>
  counterOf(username, `${placeOf(device, username)}-${way}`);

function attemptOf(claim: Claim<unknown>, caller: DeviceCaller): Attempt {
  const { device, challenge, claimant, startedMs } = caller;
  const { identified } = claim;
  const username = identified?.username ?? claimedName(caller);
  if (!username) throw new Problem('bad-request', 'This needs a challenge that was asked for with a username');
  return {
    claim,
    device,
    person: identified ?? claimant,
    reservation: {
      nonce: identified ? undefined : challenge.nonce,
      bucket: deviceBucket(device.id),
      counter: counterAt(device, username, claim.way),
    },
    isBudgeted: drawsOnBudget(claim, device),
    // Identifying someone may take long, and must not use up the fixed time that hides why their passcode was refused.
    startedMs: identified ? performance.now() : startedMs,
  };
}
