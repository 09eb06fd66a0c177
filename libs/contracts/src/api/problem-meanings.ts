import type { ProblemCode } from '../problem-codes';
import { REFUSAL_REASONS } from '../problems';

/** What each code tells a developer, for the manual and the OpenAPI document. It is apart so that no page downloads it. */
export const PROBLEM_MEANINGS: Record<ProblemCode, string> = {
  'bad-request': 'A field is missing, wrong or unknown.',
  'bad-challenge': "The nonce is spent, has expired, or is not this device's. Ask for another.",
  'request-expired': "An app's sign-in request has expired, or began in another browser.",
  'upstream-failed': 'The sign-in at the upstream provider was refused, or could not be verified.',
  'no-match': 'The gesture, PIN or password is wrong. A replay and an unknown name get the same answer.',
  unidentified: 'The ID gesture belongs to nobody who may use this device.',
  'unknown-device': 'The device is not registered, was revoked, or has expired.',
  'bad-signature': "The body is not signed with the device's key.",
  'bad-code': 'An invitation, a code or a pool token is wrong, spent or expired.',
  unauthenticated: 'The request has no valid session, API token or client secret.',
  'stale-sign-in': 'The route needs a more recent sign-in, or one on a personal device.',
  'weak-sign-in': 'The sign-in is not strong enough. `missing` names what it lacks.',
  forbidden: 'The caller may not do this.',
  closed: 'This way in has failed too often in a row. It takes a recovery code or an admin to reopen it.',
  'not-found': 'The route, or the thing that it names, does not exist.',
  conflict: 'The change does not fit the present state, as when a name is taken or no admin would be left.',
  'too-large': 'The body is over its limit.',
  'wrong-host': 'The site was reached under another name than its public URL.',
  'bad-capture': 'The capture cannot be used, whoever made it. This does not count as a failed attempt.',
  'enrolment-refused':
    'The samples cannot be enrolled, and `detail` has advice for the person. ' +
    `\`reason\` is one of ${REFUSAL_REASONS.map((reason) => `\`${reason}\``).join(', ')}.`,
  'too-many-attempts': 'The caller must wait for `retryAfterSeconds`, which is also in the header `Retry-After`.',
  internal: 'The server failed unexpectedly. Its log has the cause.',
  unavailable: 'A part of the site is down or overloaded. This does not count as a failed attempt.',
};
