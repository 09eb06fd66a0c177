import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Problem, type Output, type Proof } from '@paraph/contracts';
import { Chore, SETTINGS, type Settings } from '@paraph/service';
import {
  AuditRepository,
  PeopleRepository,
  SessionsRepository,
  TicketsRepository,
  Transactions,
  type Claimant,
  type Device,
  type KnownDevice,
  type Person,
  type Session,
  type SignIn,
  type Write,
} from '@paraph/store';
import { allows } from '../assurance/acts';
import { standingOf } from '../assurance/proofs';
import { howOf } from '../assurance/tokens';
import { SecurityNotices } from '../notices/security-notices';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../site/durations';
import { Hashes, newSecret } from '../site/secrets';
import { SignInTokens } from './sign-in-tokens';

/** How long a session lasts from its latest sign-in. One on a shared device also ends when it is idle. */
export const PERSONAL_SESSION_MS = 30 * DAY_MS;
const SHARED_SESSION_MS = 12 * HOUR_MS;

/** A session keeps its older sign-ins this long, so that a tab which holds one of them can still sign out. */
const SUPERSEDED_SIGN_IN_MS = DAY_MS;

export type SignedIn = Output<'attempt'>;

/** Who has proved what, and where. */
export interface Proven {
  person: Person & Pick<Claimant, 'notices'>;
  device: Pick<Device, 'id' | 'poolId'> & Partial<Pick<KnownDevice, 'pool'>> & { keyId?: string };
  proofs: Proof[];
}

/** Starts and ends sessions. Deleting a session's row ends all that hangs from it, and queues its apps' logouts. */
@Injectable()
export class SessionsService implements OnModuleDestroy {
  private readonly expiring = new Chore('Ending expired sessions', 1000, () => this.sessions.endExpired());

  constructor(
    private readonly sessions: SessionsRepository,
    private readonly people: PeopleRepository,
    private readonly tickets: TicketsRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
    private readonly tokens: SignInTokens,
    private readonly hashes: Hashes,
    private readonly notices: SecurityNotices,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onModuleDestroy(): Promise<void> {
    return this.expiring.stop();
  }

  /** Records a sign-in, in one statement with the writes that go with it. Anybody else's session on the device ends. */
  async signIn({ person, device, proofs }: Proven, ...alongside: Write[]): Promise<SignedIn> {
    const ids = { personId: person.id, deviceId: device.id };
    const signIn = { poolId: device.poolId, proofs, at: new Date(), ...ids };
    const how = howOf(signIn);
    const secret = newSecret('paraph_session');
    const [token] = await Promise.all([
      this.tokens.issue(person, signIn),
      this.transactions.togetherFor(
        person.id,
        this.sessions.addSignIn({
          keyId: (device.poolId && device.keyId) ?? null,
          secretHash: this.hashes.ofSecret(secret),
          sessionsVersion: person.sessionsVersion,
          sessionExpiresAt: this.expiryOf({
            poolId: device.poolId,
            signedInAt: signIn.at,
            idleMinutes: device.pool?.idleMinutes,
          }),
          forgetBefore: new Date(Date.now() - SUPERSEDED_SIGN_IN_MS),
          ...signIn,
        }),
        this.audit.record({ event: 'sign-in.accepted', ...ids, detail: how }),
        ...alongside,
      ),
    ]);
    const notices = this.notices.unread(person, signIn);
    const offers = {
      notices,
      addSamples: false,
      consentOutdated: false,
      mayLearnTries: allows(signIn, { name: 'learn-tries' }),
    };
    return { person, deviceId: device.id, ...how, standing: standingOf(proofs), ...token, session: secret, ...offers };
  }

  async authenticate(secret: string): Promise<SignIn> {
    const signIn = await this.sessions.findSignIn({ secretHash: this.hashes.ofSecret(secret) });
    if (!signIn) throw new Problem('unauthenticated', 'That session or API token is unknown, or has ended');
    return signIn;
  }

  /**
   * Runs a change to an account in a transaction, unless the sign-in that asks for it has ended since its request was let
   * in. A reset that is under way is waited for, and the next one waits for this.
   */
  whileSignedIn<Result>(signIn: SignIn, change: (person: Person) => Promise<Result>): Promise<Result> {
    return this.transactions.run(async () => {
      const person = await this.people.lock(signIn.personId);
      const isLive = await this.sessions.findSignIn({ secretHash: signIn.secretHash });
      if (!person || !isLive) throw new Problem('unauthenticated', 'That session has ended');
      return change(person);
    });
  }

  /** Notes that a session is in use, which puts off the end of one on a shared device. */
  async touch(session: Session): Promise<void> {
    if (session.poolId) await this.sessions.prolong(session.id, this.expiryOf(session));
  }

  /** Ends one session, or whichever a device has. */
  async signOut(key: { id: string } | { deviceId: string }, cause?: 'next-badge'): Promise<void> {
    for (const ended of await this.sessions.end(key))
      await this.audit.record({ event: 'sign-out', ...ended, detail: { cause } });
  }

  /** For when a credential may be in the wrong hands. The codes that those sessions issued or approved go too. */
  endAllOf(
    personId: string,
    { cause, except, actor }: { cause: string; except?: SignIn; actor?: string },
  ): Promise<void> {
    return this.transactions.run(async () => {
      const ended = await this.sessions.endAllOf(personId, except);
      await this.tickets.removeSelfIssued(personId);
      if (ended.length)
        await this.audit.record({ event: 'sessions.ended', personId, actor, detail: { cause, count: ended.length } });
    });
  }

  /** When a session that is used now will end, unless it is used again. */
  expiryOf({ poolId, signedInAt, idleMinutes }: Pick<Session, 'poolId' | 'signedInAt' | 'idleMinutes'>): Date {
    if (!poolId) return new Date(signedInAt.getTime() + PERSONAL_SESSION_MS);
    const idleUntilMs = Date.now() + (idleMinutes ?? this.settings.PARAPH_SHARED_IDLE_MINUTES) * MINUTE_MS;
    return new Date(Math.min(idleUntilMs, signedInAt.getTime() + SHARED_SESSION_MS));
  }
}
