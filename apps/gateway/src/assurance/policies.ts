// What the site, a pool and an app ask for, and how those combine.
import {
  isSecondFactor,
  type ClientSettings,
  type Demands,
  type Identifier,
  type MethodName,
  type SignInMethod,
  type Strictness,
} from '@paraph/contracts';
import type { Client, Device, PoolPolicy, ShownKind, SitePolicy } from '@paraph/store';

export const strictestOf = (...levels: (Strictness | undefined)[]): Strictness =>
  levels.includes('strict') ? 'strict' : 'standard';

/** A password cannot be checked strictly or be supplemented, so it would get around a pool that asks for either. */
export const rulesOutPasswords = ({ strictness, supplements }: Partial<PoolPolicy>): boolean =>
  strictness === 'strict' || Boolean(supplements?.length);

const SHARED_ONLY: SignInMethod[] = ['own-device', 'badge-pin', 'supervisor'];
/** The methods that work only after one of these identifiers. A passkey alone could be a lent key, so none will do for it. */
const FOLLOWS: Partial<Record<SignInMethod, Identifier[]>> = {
  'badge-pin': ['badge'],
  supervisor: ['badge', 'security-key'],
  passkey: [],
};
const TYPED: SignInMethod[] = ['password', 'badge-pin'];

/** The policy that holds on a device. With no pool, it is a personal one. */
export function policyOn({ site, pool }: { site: SitePolicy; pool: PoolPolicy | null }): PoolPolicy {
  if (!pool) {
    const methods = site.methods.filter((method) => !SHARED_ONLY.includes(method));
    const { strictness } = site;
    return { strictness, methods, supplements: [], identifiers: [], badgeIsHeld: false, deviceSession: false };
  }
  const { supplements, identifiers, badgeIsHeld, deviceSession } = pool;
  const strictness = strictestOf(site.strictness, pool.strictness);
  const isOffered = (method: SignInMethod): boolean =>
    site.methods.includes(method) &&
    !(TYPED.includes(method) && rulesOutPasswords({ strictness, supplements })) &&
    (FOLLOWS[method]?.some((identifier) => identifiers.includes(identifier)) ?? true);
  return { strictness, methods: pool.methods.filter(isOffered), supplements, identifiers, badgeIsHeld, deviceSession };
}

/** How a challenge says who is there. A personal device needs no telling, and offers no badge. */
export function identifierOf(
  { poolId }: Pick<Device, 'poolId'>,
  { username, badge }: { username?: string; badge?: { kind: ShownKind } },
): Identifier | undefined {
  if (badge) return badge.kind === 'qr' ? 'badge' : badge.kind;
  if (!poolId) return undefined;
  return username ? 'username' : 'id-gesture';
}

/**
 * Whether an attempt that asks for it is judged without a supplement, so that its person can be told what they lack. One
 * that the pool requires is left out only if they have none at all. Otherwise a forger could name another sensor for it,
 * and work on the passcode alone.
 */
export const maySkipSupplement = (
  policy: Pick<PoolPolicy, 'supplements'>,
  method: MethodName,
  held: { forThisSensor: boolean; forAnySensor: boolean },
): boolean => !(policy.supplements.includes(method) ? held.forAnySensor : held.forThisSensor);

/**
 * Whether a site that offers these methods lets anyone open their account. A drawn code only adds to another sign-in,
 * and a passkey is added only once they are in.
 */
export const leavesAWayIn = (methods: SignInMethod[]): boolean =>
  methods.some((method) => method !== 'drawn-code' && method !== 'passkey' && !SHARED_ONLY.includes(method));

/** A request can raise its app's policy with `acr_values`, and never lower it. */
export function demandsOf(app: ClientSettings, acrValues: string[] = []): Demands {
  const needsOwnDevice = acrValues.includes('personal') && !acrValues.includes('shared');
  return {
    minimumAcr: needsOwnDevice ? 'personal' : app.minimumAcr,
    strictness: app.strictness,
    supplements: app.supplements,
    secondFactor: isSecondFactor(app),
  };
}

/** An app that names groups is shut to everyone else, even if all of those groups have been deleted. */
export const admits = ({ allowedGroups }: Pick<Client, 'allowedGroups'>, groups: { id: string }[]): boolean =>
  !allowedGroups.length || allowedGroups.some(({ groupId }) => groups.some(({ id }) => id === groupId));

/** The only groups that `admits` looks for. */
export const allowedGroupIdsOf = ({ allowedGroups }: Pick<Client, 'allowedGroups'>): string[] =>
  allowedGroups.flatMap(({ groupId }) => groupId ?? []);

interface GesturePolicy {
  strictness: Strictness;
  supplements?: MethodName[];
}

const asksMoreOfGestures = (before: GesturePolicy, after: GesturePolicy): boolean =>
  (after.strictness === 'strict' && before.strictness !== 'strict') ||
  Boolean(after.supplements?.some((method) => !before.supplements?.includes(method)));

/** Whether a sign-in that was good enough for the site or a pool may not be now. */
export const deviceAsksMore = (before: SitePolicy & GesturePolicy, after: SitePolicy & GesturePolicy): boolean =>
  asksMoreOfGestures(before, after) || before.methods.some((method) => !after.methods.includes(method));

/** The same for a pool. A session also ends once its badge is worth less than its tokens say, or it may open fewer apps. */
export const poolAsksMore = (before: PoolPolicy, after: PoolPolicy): boolean =>
  deviceAsksMore(before, after) ||
  before.identifiers.some((identifier) => !after.identifiers.includes(identifier)) ||
  (before.badgeIsHeld && !after.badgeIsHeld) ||
  before.deviceSession !== after.deviceSession;

/** The `amr` values of the methods that a site has stopped offering. */
export const withdrawnAmr = (before: SitePolicy, after: SitePolicy): string[] =>
  before.methods
    .filter((method) => !after.methods.includes(method))
    .map((method) => (method === 'password' ? 'pwd' : method));

/** Whether a sign-in that was good enough for an app may not be now. Its groups are checked at every use anyway. */
export const appAsksMore = (before: ClientSettings, after: ClientSettings): boolean =>
  asksMoreOfGestures(before, after) ||
  (after.minimumAcr === 'personal' && before.minimumAcr !== 'personal') ||
  after.secondFactor !== before.secondFactor ||
  after.type !== before.type;
