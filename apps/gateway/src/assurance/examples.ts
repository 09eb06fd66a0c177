// The rows and columns of the table in docs/reference/assurance.md. acts.spec.ts says what each cell must be.
import type { Demands, Proof } from '@paraph/contracts';
import type { PoolPolicy } from '@paraph/store';
import type { Act, Judged } from './acts';

export { allows } from './acts';
export { standingOf } from './proofs';

const KEY: Proof = { kind: 'device-key', amr: ['swk'] };
const GESTURE: Proof = { kind: 'gesture', amr: ['signature'], strictness: 'standard' };
const STRICT: Proof = { ...GESTURE, strictness: 'strict' };
const PASSWORD: Proof = { kind: 'password', amr: ['pwd'] };
const BADGE: Proof = { kind: 'badge', amr: ['badge'] };
const PASSKEY: Proof = { kind: 'passkey', amr: ['passkey'], isHeld: true };
const PAIRING: Proof = { kind: 'pairing-code', amr: ['otp'], ceiling: 'pairing' };

const personal = (...proofs: Proof[]): Judged => ({ proofs, poolId: null });
const shared = (...proofs: Proof[]): Judged => ({ proofs, poolId: 'pool' });

export const SIGN_INS: Record<string, Judged> = {
  'Own device, strict gesture': personal(STRICT, KEY),
  'Own device, gesture': personal(GESTURE, KEY),
  'Own device, password': personal(PASSWORD, KEY),
  'Own device, drawn code': personal({ kind: 'drawn-code', amr: ['drawn-code'], strictness: 'standard' }, KEY),
  'Own device, strict gesture that a password added today': personal({ ...STRICT, ceiling: 'password' }, KEY),
  'Own device, passkey': personal(PASSKEY, KEY),
  'Own device, passkey that a password added today': personal({ ...PASSKEY, ceiling: 'password' }, KEY),
  'New device, passkey': personal(PASSKEY),
  'New device, invitation or recovery code': personal({ kind: 'recovery-code', amr: ['otp'] }),
  'New device, password and strict gesture': personal(PASSWORD, STRICT),
  'New device, pairing code': personal(PAIRING),
  'The same, with the gesture that it enrolled': personal({ ...STRICT, ceiling: 'pairing' }, PAIRING),
  'The same, with a gesture that the account had': personal(GESTURE, PAIRING),
  'New device, pairing code confirmed by a gesture': personal({ ...PAIRING, ceiling: 'gesture' }),
  'Shared device, strict gesture': shared(STRICT),
  'Shared device, gesture': shared(GESTURE),
  'Shared device, password': shared(PASSWORD),
  'Shared device, approved by a gesture on their own': shared(GESTURE, KEY, { kind: 'own-device', amr: ['mca'] }),
  'Shared device, QR badge and gesture': shared(GESTURE, BADGE),
  'The same, where the pool counts the badge as held': shared(GESTURE, { ...BADGE, isHeld: true }),
  'Shared device, such a badge and a PIN': shared({ ...PASSWORD, amr: ['pin'] }, { ...BADGE, isHeld: true }),
  'Shared device, security key and gesture': shared(GESTURE, { ...BADGE, amr: ['security-key'], isHeld: true }),
  'Shared device, vouched for by a supervisor': shared({ kind: 'vouched', amr: ['vouched'] }),
};

const APP: Demands = { minimumAcr: 'shared', strictness: 'standard', supplements: [], secondFactor: false };
const STRICT_POOL: PoolPolicy = {
  strictness: 'strict',
  supplements: [],
  methods: [],
  identifiers: [],
  badgeIsHeld: false,
  deviceSession: false,
};

export const ACTS: Record<string, Act> = {
  'Open an app': { name: 'open-app', demands: APP },
  'A personal app': { name: 'open-app', demands: { ...APP, minimumAcr: 'personal' } },
  'A strict app': { name: 'open-app', demands: { ...APP, strictness: 'strict' } },
  'Second factor': { name: 'open-app', demands: { ...APP, secondFactor: true } },
  'Add a gesture': { name: 'add-gesture' },
  'Change gestures or the PIN': { name: 'change-gestures' },
  'Change the account': { name: 'change-account' },
  'Enrol in a strict pool': { name: 'approve-enrolment', policy: STRICT_POOL },
  'Refill tries': { name: 'reopen-shared-gestures' },
  'Confirm refused tries': { name: 'learn-tries' },
  'Administer where a passkey is required': { name: 'administer', needsPasskey: true },
};
