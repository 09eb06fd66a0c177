import * as z from 'zod';
import { ById, Code, Instant, listOf, Nothing } from './fields';
import { enrolmentFields } from './gestures';
import { Enrolled, NewPassword } from './joining';
import { Account, AuditEntry, Gesture } from './records';

const PersonalData = Account.extend({
  history: z.array(AuditEntry),
  samples: z.array(z.object({ gestureId: Gesture.shape.id, format: z.int(), samples: z.array(z.unknown()), learnt: z.array(z.unknown()).describe('What the gesture has learnt from later sign-ins') })),
});

/** What a person does for themselves. */
export const ACCOUNT_SCHEMAS = {
  getAccount: { summary: 'The signed-in person and their ways in', input: Nothing, output: Account },
  listMyHistory: { summary: 'Their latest sign-ins and changes', input: Nothing, output: listOf(AuditEntry) },
  enrol: {
    summary: 'Enrol gestures, each replacing any of the same method, purpose and sensor',
    input: z.object(enrolmentFields),
    output: Enrolled,
  },
  revokeMyGesture: { summary: 'Revoke a gesture', input: ById, output: Nothing },
  revokeMyDevice: { summary: 'Revoke a personal device', input: ById, output: Nothing },
  setPassword: { summary: 'Set the fallback password', input: z.object({ password: NewPassword }), output: Nothing },
  removePassword: { summary: 'Remove the fallback password', input: Nothing, output: Nothing },
  replaceRecoveryCodes: {
    summary: 'Replace the recovery codes',
    input: Nothing,
    output: z.object({ recoveryCodes: z.array(z.string()) }),
  },
  createPairing: {
    summary: 'Get a code that binds one more personal device',
    input: Nothing,
    output: z.object({ code: z.string(), link: z.string(), expiresAt: Instant }),
  },
  inspectGrant: {
    summary: 'See which shared device shows a code',
    input: z.object({ code: Code }),
    output: z.object({ deviceName: z.string(), poolName: z.string() }),
  },
  approveGrant: { summary: 'Grant that device one enrolment', input: z.object({ code: Code }), output: Nothing },
  exportMyData: {
    summary: 'All that is held about them, reference samples included',
    input: Nothing,
    output: PersonalData,
  },
  eraseMe: { summary: 'Erase the account and its biometric data', input: Nothing, output: Nothing },
};
