/** Every error that a client can meet, by its stable code. They travel as RFC 9457 problems. */
export const PROBLEMS = {
  'bad-request': { status: 400, title: 'The request is malformed' },
  'bad-challenge': { status: 400, title: 'The challenge is spent, expired or not for this device' },
  'request-expired': { status: 400, title: 'That request has expired, or began in another browser' },
  'upstream-failed': { status: 400, title: "The sign-in at the company's provider failed" },
  'no-match': { status: 401, title: 'That did not match' },
  unidentified: { status: 401, title: 'That ID was not recognised' },
  'unknown-device': { status: 401, title: 'This device is not registered' },
  'bad-signature': { status: 401, title: "The request is not signed with the device's key" },
  'bad-code': { status: 401, title: 'That code is wrong, spent or expired' },
  unauthenticated: { status: 401, title: 'Sign in first' },
  'stale-sign-in': { status: 401, title: 'This needs a sign-in on a personal device in the last five minutes' },
  'weak-sign-in': { status: 401, title: 'This needs a stronger sign-in than that one' },
  forbidden: { status: 403, title: 'That is not allowed' },
  closed: { status: 403, title: 'This way in is closed after too many failures; use a recovery code or ask an admin' },
  'not-found': { status: 404, title: 'There is no such thing' },
  conflict: { status: 409, title: 'That already exists' },
  'too-large': { status: 413, title: 'The request is too large' },
  'wrong-host': { status: 421, title: 'This is not the address that the site is set up for' },
  'bad-capture': { status: 422, title: 'The capture cannot be used; try again' },
  'enrolment-refused': { status: 422, title: 'These samples cannot be enrolled' },
  'too-many-attempts': { status: 429, title: 'Too many attempts; wait and try again' },
  internal: { status: 500, title: 'Something went wrong on the server' },
  unavailable: { status: 503, title: 'The service is unavailable; try again shortly' },
} as const satisfies Record<string, { status: number; title: string }>;

export type ProblemCode = keyof typeof PROBLEMS;
