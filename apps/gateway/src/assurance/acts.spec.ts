import { allows, shortfallOf } from './acts';
import { ACTS, SIGN_INS } from './examples';
import { audienceOf, howOf, strictnessOf } from './tokens';

const MINUTE = 60_000;

// One letter for each of ACTS, in order: App, Personal app, Strict app, 2nd factor, add a Gesture, Change the account,
// Enrol in a strict pool, Refill tries, confirm refused Tries.
const EXPECTED = {
  'Own device, strict gesture': 'APS2GCER-',
  'Own device, gesture': 'AP-2GC-R-',
  'Own device, password': 'AP--GC-RT',
  'Own device, drawn code': '---2---R-',
  'Own device, strict gesture that a password added today': 'AP--GC-R-',
  'New device, invitation or recovery code': 'AP--GCERT',
  'New device, password and strict gesture': 'APS-GCE--',
  'New device, pairing code': '----G----',
  'The same, with the gesture that it enrolled': '----G----',
  'The same, with a gesture that the account had': 'AP--G----',
  'New device, pairing code confirmed by a gesture': 'AP--GC---',
  'Shared device, strict gesture': 'A-S------',
  'Shared device, gesture': 'A--------',
  'Shared device, password': 'A--------',
  'Shared device, approved by a gesture on their own': 'A--2---RT',
};

it.each(Object.entries(SIGN_INS))('%s', (name, signIn) => {
  const allowed = Object.values(ACTS).map((act, i) => (allows(signIn, act) ? 'APS2GCERT'[i] : '-'));
  expect(allowed.join('')).toBe(EXPECTED[name]);
});

const { demands } = ACTS['Open an app'];
const pool = (policy) => ({ strictness: 'standard', supplements: [], methods: ['signature'], ...policy });
const withSliders = (ceiling) => ({
  poolId: 'pool',
  proofs: [{ kind: 'gesture', amr: ['signature', 'sliders'], ceiling }],
});
const aged = (minutes) => ({ ...SIGN_INS['Own device, gesture'], at: new Date(Date.now() - minutes * MINUTE) });
const kiosk = (policy) => ({ name: 'use-shared-device', policy: pool(policy) });

it.each([
  [aged(4), { name: 'administer' }, undefined],
  [aged(6), { name: 'administer' }, 'fresh-sign-in'],
  [aged(6), { name: 'add-gesture' }, 'fresh-sign-in'],
  [aged(29), { name: 'view-account' }, undefined],
  [aged(31), { name: 'view-account' }, 'recent-sign-in'],
  [aged(1), { name: 'trade-for-tokens', demands }, undefined],
  [aged(3), { name: 'trade-for-tokens', demands }, 'fresh-sign-in'],
  [aged(600), { name: 'open-app', demands }, undefined],
  [aged(0), { name: 'try', method: 'signature', policy: pool() }, undefined],
  [aged(0), { name: 'try', method: 'password', policy: pool() }, 'offered-method'],
  [SIGN_INS['Shared device, gesture'], kiosk({ strictness: 'strict' }), 'strict-gesture'],
  [SIGN_INS['Shared device, gesture'], kiosk({ supplements: ['sliders'] }), 'supplements'],
  [withSliders('gesture'), kiosk({ supplements: ['sliders'] }), undefined],
  [withSliders('password'), kiosk({ supplements: ['sliders'] }), 'gesture-standing'],
  [withSliders('password'), kiosk(), undefined],
  [withSliders('pairing'), kiosk(), 'confirmed-pairing'],
  [SIGN_INS['Shared device, gesture'], ACTS['Second factor'], 'possession'],
  [SIGN_INS['Shared device, gesture'], { name: 'keep-cookie' }, 'personal-device'],
  [SIGN_INS['Own device, drawn code'], { name: 'keep-cookie' }, 'first-factor'],
  [SIGN_INS['New device, pairing code'], { name: 'end-failures' }, 'confirmed-pairing'],
])('names what is missing, in case %#', (signIn, act, missing) => {
  expect(shortfallOf(signIn, act)?.facts.missing).toBe(missing);
});

it.each([
  ['Own device, strict gesture', 'personal', 'signature swk mfa', 'strict', 'sign-in'],
  ['Own device, strict gesture that a password added today', 'personal', 'signature swk mfa', 'standard', 'sign-in'],
  ['Own device, drawn code', 'personal', 'drawn-code swk mfa', 'standard', 'second-factor'],
  ['New device, password and strict gesture', 'personal', 'pwd signature', 'strict', 'sign-in'],
  ['New device, pairing code', 'personal', 'otp', 'standard', 'unconfirmed-pairing'],
  ['Shared device, gesture', 'shared', 'signature', 'standard', 'sign-in'],
  ['Shared device, approved by a gesture on their own', 'shared', 'signature swk mca mfa', 'standard', 'sign-in'],
])('has tokens tell the truth: %s', (name, acr, amr, strictness, audience) => {
  const signIn = SIGN_INS[name];
  expect([howOf(signIn), strictnessOf(signIn), audienceOf(signIn)]).toEqual([
    { acr, amr: amr.split(' ') },
    strictness,
    `urn:paraph:${audience}`,
  ]);
});
