// What each act requires. Every flow and protocol asks here, and docs/reference/assurance.md is printed from this.
import {
  Problem,
  type AccountAct,
  type Demands,
  type Identifier,
  type PasskeyUse,
  type SignInMethod,
} from '@paraph/contracts';
import type { PoolPolicy, SignIn } from '@paraph/store';
import {
  ANOTHER_WAY,
  BADGE_AND_GESTURE,
  CONFIRMED_DEVICE,
  CONFIRMED_PAIRING,
  firstFactor,
  fresh,
  FULL_STANDING,
  GESTURE,
  GESTURE_OR_PASSKEY,
  GESTURE_STANDING,
  KEY_WITH_GESTURE,
  offered,
  offeredIdentifier,
  or,
  OWN_PROOF,
  PASSKEY,
  PASSKEY_OR_INVITATION,
  personalDevice,
  POSSESSION,
  RECENT,
  STRICT_GESTURE,
  STRONGER_PROOF,
  supplemented,
  withBadge,
  type Requirement,
  type SignInFacts,
} from './requirements';

export type Act =
  /** Make an attempt by this method. It is asked before any proof is checked, so it tells nothing of an account. */
  | { name: 'try'; method?: SignInMethod; identifier?: Identifier; policy: PoolPolicy }
  /** Start a session on a shared device, or approve one there. */
  | { name: 'use-shared-device'; policy: PoolPolicy }
  | { name: 'approve-enrolment'; policy: PoolPolicy }
  /** Approve somebody else's enrolment or sign-in at a shared device. assurance/roles.ts says whose. */
  | { name: 'supervise' }
  | { name: 'open-app'; demands: Demands }
  /** Sign an approval, with proofs that were given for it alone. assurance/approvals.ts says who may. */
  | { name: 'sign'; demands: Demands }
  /** Trade a sign-in for an app's tokens, with no browser. */
  | { name: 'trade-for-tokens'; demands: Demands }
  | { name: AccountAct }
  /** assurance/passkeys.ts says who needs one. */
  | { name: 'administer'; needsPasskey?: boolean }
  /** Add, change or remove one. They are guarded once the person needs one to administer, and has one. */
  | { name: 'change-passkeys'; use: PasskeyUse; isGuarded: boolean }
  /** Stand behind the browser's SSO cookie, and so open further apps unasked. */
  | { name: 'keep-cookie' }
  /** End the run of failures on the way in that was used. */
  | { name: 'end-failures' }
  /** Refill the budget of tries for a gesture at shared devices. */
  | { name: 'reopen-shared-gestures' }
  /** End the runs of failures on every way in, as a new device does. */
  | { name: 'reopen-all' };

const when = (condition: boolean, ...requirements: Requirement[]): Requirement[] => (condition ? requirements : []);

const ofGesturePolicy = ({
  strictness,
  supplements,
}: Pick<PoolPolicy, 'strictness' | 'supplements'>): Requirement[] => [
  ...when(supplements.length > 0, supplemented(supplements), GESTURE_STANDING),
  ...when(strictness === 'strict', STRICT_GESTURE),
];

const ofApp = (demands: Demands): Requirement[] => [
  CONFIRMED_PAIRING,
  ...(demands.secondFactor ? [GESTURE_OR_PASSKEY, POSSESSION, GESTURE_STANDING] : [firstFactor('weak-sign-in')]),
  ...when(demands.minimumAcr === 'personal', personalDevice('weak-sign-in')),
  ...ofGesturePolicy(demands),
];

const ofTry = ({ method, identifier, policy }: Extract<Act, { name: 'try' }>): Requirement[] => [
  ...(method ? [offered(method, policy.methods)] : []),
  ...(identifier ? [offeredIdentifier(identifier, policy.identifiers)] : []),
  ...when(method === 'badge-pin', withBadge(identifier)),
  ...when(method === 'password' && identifier === 'security-key', KEY_WITH_GESTURE),
];

/** How long a sign-in may change an account, or administer the site. */
export const CHANGE_WITHIN_MINUTES = 5;

const OWN_DEVICE = personalDevice('stale-sign-in');

/** People with no device of their own look after their gestures and their PIN at a kiosk. */
const VIEW_ACCOUNT = [RECENT, OWN_PROOF, or(OWN_DEVICE, BADGE_AND_GESTURE.isMet), firstFactor('stale-sign-in')];
const CHANGE_GESTURES = [...VIEW_ACCOUNT, fresh(CHANGE_WITHIN_MINUTES), CONFIRMED_DEVICE];
const CHANGE_ACCOUNT = [...CHANGE_GESTURES, OWN_DEVICE];

function requirementsOf(act: Act): Requirement[] {
  switch (act.name) {
    case 'try':
      return ofTry(act);
    case 'use-shared-device':
      return [CONFIRMED_PAIRING, ...ofGesturePolicy(act.policy)];
    case 'supervise':
      return [BADGE_AND_GESTURE, GESTURE_STANDING];
    case 'approve-enrolment':
      // The new gesture will have the approver's standing, and would be of no use in that pool with less.
      return [
        ...CHANGE_ACCOUNT,
        ...when(act.policy.supplements.length > 0, GESTURE_STANDING),
        ...when(act.policy.strictness === 'strict', FULL_STANDING),
      ];
    case 'open-app':
      return ofApp(act.demands);
    case 'sign':
      return [
        OWN_PROOF,
        GESTURE,
        firstFactor('weak-sign-in'),
        CONFIRMED_DEVICE,
        GESTURE_STANDING,
        ...ofApp(act.demands),
      ];
    case 'trade-for-tokens':
      return [fresh(2), ...ofApp(act.demands)];
    case 'view-account':
      return VIEW_ACCOUNT;
    case 'add-gesture':
      return [...VIEW_ACCOUNT, fresh(CHANGE_WITHIN_MINUTES)];
    case 'change-gestures':
      return CHANGE_GESTURES;
    case 'change-account':
      return CHANGE_ACCOUNT;
    case 'administer':
      // The passkey comes first, so that nobody whose sign-in is old is asked for a gesture in vain.
      return [...when(act.needsPasskey === true, PASSKEY), ...CHANGE_ACCOUNT];
    case 'change-passkeys':
      return [
        ...(act.use === 'badge' ? CHANGE_GESTURES : CHANGE_ACCOUNT),
        ...when(act.isGuarded, PASSKEY_OR_INVITATION),
      ];
    case 'learn-tries':
      return [
        fresh(CHANGE_WITHIN_MINUTES),
        OWN_PROOF,
        firstFactor('weak-sign-in'),
        CONFIRMED_PAIRING,
        STRONGER_PROOF,
        ANOTHER_WAY,
      ];
    case 'answer-notices':
      return [RECENT, OWN_PROOF, fresh(CHANGE_WITHIN_MINUTES), CONFIRMED_PAIRING, CONFIRMED_DEVICE];
    case 'give-consent':
      return [RECENT, OWN_PROOF, or(OWN_DEVICE, GESTURE.isMet), firstFactor('weak-sign-in'), CONFIRMED_DEVICE];
    case 'keep-cookie':
      return [or(personalDevice('weak-sign-in'), ({ deviceSession }) => deviceSession), firstFactor('weak-sign-in')];
    case 'end-failures':
      return [CONFIRMED_PAIRING];
    case 'reopen-shared-gestures':
      return [CONFIRMED_PAIRING, STRONGER_PROOF];
    case 'reopen-all':
      return [GESTURE_STANDING];
  }
}

/** A stored sign-in, or one that is being made. */
export type Judged = Pick<SignIn, 'proofs' | 'poolId'> & Partial<Pick<SignIn, 'at' | 'deviceSession'>>;

const factsOf = ({ proofs, poolId, at, deviceSession = false }: Judged): SignInFacts => ({
  proofs,
  isShared: poolId !== null,
  deviceSession,
  ageMs: at ? Date.now() - at.getTime() : 0,
});

/** The first requirement of the act that the sign-in does not meet, as the problem to answer with. */
export function shortfallOf(signIn: Judged, act: Act): Problem | undefined {
  const facts = factsOf(signIn);
  const missing = requirementsOf(act).find((requirement) => !requirement.isMet(facts));
  return (
    missing && new Problem(missing.code, missing.message, { missing: missing.name, parameters: missing.parameters })
  );
}

export function allows(signIn: Judged, act: Act): boolean {
  const facts = factsOf(signIn);
  return requirementsOf(act).every((requirement) => requirement.isMet(facts));
}

export function demand(signIn: Judged, act: Act): void {
  const shortfall = shortfallOf(signIn, act);
  if (shortfall) throw shortfall;
}
