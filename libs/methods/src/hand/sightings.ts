import { LIMITS, Problem, type Capture, type HandCapture } from '@paraph/contracts';
import { repairTimes } from '@paraph/signal';
import { distance, jointOf, KNUCKLE, MIDDLE, wristOf, type Joints } from './skeleton';

/** The frames of a capture that show a hand, with times from 0 that always advance. */
export interface Sightings {
  timesMs: Float64Array;
  frames: Joints[];
  widths?: number[][];
  durationMs: number;
}

/** From the wrist to the middle knuckle: a small child's palm to twice an adult's. A lost hand is all zeros. */
const PALM_MM = { least: 25, most: 250 };
const LEAST_FRAMES = 8;
const LEAST_MS = 250;

function showsHand(joints: Joints): boolean {
  const palmMm = distance(jointOf(joints, MIDDLE, KNUCKLE), wristOf(joints));
  return palmMm >= PALM_MM.least && palmMm <= PALM_MM.most;
}

export function sightingsOf(capture: Capture): Sightings {
  const { t, joints, widths } = capture as HandCapture;
  const seen = joints.map((_, i) => i).filter((i) => showsHand(joints[i]));
  if (seen.length < LEAST_FRAMES) {
    throw new Problem(
      'bad-capture',
      `${seen.length} of ${t.length} frames show a hand, and ${LEAST_FRAMES} are needed (joints must be in mm)`,
      { messageId: 'capture-hand-lost' },
    );
  }
  const timesMs = repairTimes(seen.map((i) => t[i]));
  const durationMs = timesMs[seen.length - 1];
  if (durationMs < LEAST_MS || durationMs > LIMITS.captureMs) {
    throw new Problem(
      'bad-capture',
      `The hand was seen for ${Math.round(durationMs)} ms, not ${LEAST_MS} to ${LIMITS.captureMs} (t must be in milliseconds)`,
    );
  }
  return { timesMs, frames: seen.map((i) => joints[i]), widths: widths && seen.map((i) => widths[i]), durationMs };
}
