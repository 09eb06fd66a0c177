import type { LiveSensor } from '@paraph/capture';
import type { Use } from '../api';
import type { Performed } from '../methods/method-pad';
import { sameSlot, type NewGesture, type Slot } from './enrolment-props';

/** One gesture while its samples are taken. */
export interface Draft {
  use: Use;
  /** The sensor that is open. A sample names the one that really made it, such as a pen on the mouse's surface. */
  sensor?: LiveSensor;
  /** What its digits spell. */
  text?: string;
  /** What they said of the gesture that they have for this sensor: to replace it, or that they will use another sensor. */
  answer?: { sensor: LiveSensor; replaces: boolean };
  /** With a hole for each that is still wanted. */
  samples: (Performed | undefined)[];
}

export const emptied = (draft: Omit<Draft, 'samples'>): Draft => ({
  ...draft,
  samples: Array.from({ length: draft.use.samples }, () => undefined),
});

export const nextSample = ({ samples }: Draft): number => samples.indexOf(undefined);

export const takenOf = ({ samples }: Draft): Performed[] => samples.filter((sample) => sample !== undefined);

/** The sensor of the gesture that this draft would replace unasked, if there is one. */
export function clashOf(draft: Draft, held: Slot[]): LiveSensor | undefined {
  const first = takenOf(draft).at(0);
  const sensor = first?.sensor ?? draft.sensor;
  if (!sensor || !held.some((slot) => sameSlot(slot, { ...draft.use, sensor }))) return undefined;
  const isAnswered = draft.answer?.sensor === sensor && (draft.answer.replaces || !first);
  return isAnswered ? undefined : sensor;
}

/** A suggestion with entropy is a secret, which the person may replace. One without is simply what to draw. */
export const choosesText = ({ entropyBits = 0 }: Use): boolean => entropyBits > 0;

/** What a sample does not share with those before it, though the server takes only one for them all. */
export function mismatchOf(draft: Draft, sample: Performed): 'sensor' | 'pin' | undefined {
  const first = takenOf(draft).at(0);
  if (first && first.sensor !== sample.sensor) return 'sensor';
  return first && first.pin !== sample.pin ? 'pin' : undefined;
}

export function gestureOf(draft: Draft): NewGesture {
  const samples = takenOf(draft);
  const [{ sensor, pin }] = samples;
  const { method, purpose } = draft.use;
  return { method, purpose, sensor, pin, text: draft.text, captures: samples.map(({ capture }) => capture) };
}
