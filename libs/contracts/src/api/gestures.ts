import * as z from 'zod';
import { boundedList } from '../bounded-list';
import { Capture } from '../captures';
import { MethodName, Purpose, Sensor } from '../vocabulary';
import { CohortChoice, ShownNotice } from './consent';
import { Id } from './fields';

const Digits = z.string().regex(/^\d{1,16}$/, 'must be digits, 16 at most');

/** No method reads an air capture's palm, which is nearly half of its numbers. So it goes no further than the gateway. */
const SignInCapture = Capture.transform((capture): Capture => {
  if (capture.kind !== 'air') return capture;
  const { kind, t, x, y, z } = capture;
  return { kind, t, x, y, z };
});

export const PerformedGesture = z
  .object({
    sensor: Sensor.default('file').describe('A gesture is compared only with one that the same sensor enrolled'),
    capture: SignInCapture,
    pin: Digits.optional().describe('What was typed meanwhile, where the step says `typedPin`'),
  })
  .meta({ id: 'PerformedGesture' });
export type PerformedGesture = z.output<typeof PerformedGesture>;

export const RefusedTry = PerformedGesture.omit({ pin: true }).extend({ method: MethodName.default('signature') });
export type RefusedTry = z.output<typeof RefusedTry>;

export const GestureEnrolment = z
  .object({
    method: MethodName.default('signature'),
    purpose: Purpose.default('passcode'),
    sensor: Sensor.default('file'),
    captures: boundedList(Capture, 1, 20).describe('As many as `listMethods` gives for `samples`'),
    text: Digits.optional().describe('What drawn digits spell'),
    pin: Digits.optional().describe('What was typed meanwhile, for a method with `typedPin`'),
    addTo: Id.optional().describe("One of the person's gestures, whose oldest samples these replace"),
  })
  .meta({ id: 'GestureEnrolment' });
export type GestureEnrolment = z.output<typeof GestureEnrolment>;

export const enrolmentFields = {
  gestures: boundedList(GestureEnrolment, 1, 4),
  consent: z.literal(true, 'must be true: the person agrees to the storage of their gestures'),
  notice: ShownNotice.optional(),
  cohort: CohortChoice.optional(),
};
