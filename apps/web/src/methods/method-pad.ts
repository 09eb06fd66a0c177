import type { Gesture, Step } from '@paraph/client';
import type { LiveSensor } from '@paraph/capture';
import type { Capture } from '@paraph/contracts';
import type { Tracker } from '../sensors/use-tracker';

export type Performed = Gesture & { sensor: LiveSensor };

/** A method's pad takes one performance after another, and knows nothing of the flow that it serves. */
export interface MethodPadProps {
  step: Step;
  sensor: LiveSensor;
  tracker?: Tracker;
  prompt: string;
  /** Show onlookers as little as possible. */
  secret: boolean;
  paused: boolean;
  /** Given only while enrolling. */
  earlierSamples?: Capture[];
  onPerformed: (gesture: Performed) => void;
}
