import type { Capture } from '@paraph/contracts';
import { deviation, median, movingMean, pack, stretch, type Packed } from '@paraph/signal';
import { postureOf, type Posture } from '../hand/posture';
import { handTraceOf } from '../hand/replay';
import { sightingsOf } from '../hand/sightings';
import { jointOf, KNUCKLE, MIDDLE } from '../hand/skeleton';
import { sequenceOf } from './sequence';
import { FRAME_MS, performanceOf } from './trim';

/** What is followed through the gesture besides the fingers' reach. */
export const COURSES = ['bends', 'spreads', 'pinches', 'tilt'] as const;

export interface PoseSignal {
  sequence: string;
  /** Over the trimmed gesture, at a standard length. */
  courses: Record<'reaches' | (typeof COURSES)[number], Packed>;
  /** Logarithms, for the gesture as a whole. */
  totals: Record<'bones' | 'duration' | 'sway', number[]>;
  trace: Int8Array;
}

const POINTS = 24;

export function poseSignalOf(capture: Capture): PoseSignal {
  const sightings = sightingsOf(capture);
  const trace = handTraceOf(sightings);
  const { frames, reaches, span } = performanceOf(sightings);
  const count = span.to - span.from + 1;
  const kept = Array.from(
    { length: POINTS },
    (_, i) => frames[span.from + Math.round((i * (count - 1)) / (POINTS - 1))],
  );
  const postures = kept.map(postureOf);
  const columnsOf = (part: keyof Posture): Float32Array[] =>
    postures[0][part].map((_, i) => new Float32Array(postures.map((posture) => posture[part][i])));
  const courseOf = (part: keyof Posture): Packed => pack(columnsOf(part).map((column) => movingMean(column, 1)));
  const knuckles = kept.map((joints) => jointOf(joints, MIDDLE, KNUCKLE));

  return {
    sequence: sequenceOf(reaches.slice(1), FRAME_MS),
    courses: {
      reaches: pack(reaches.map((reach) => stretch(reach, POINTS, span.from, span.to))),
      bends: courseOf('bends'),
      spreads: courseOf('spreads'),
      pinches: courseOf('pinches'),
      tilt: courseOf('tilt'),
    },
    totals: {
      bones: columnsOf('bones').map(median),
      duration: [Math.log(count)],
      sway: [0, 1, 2].map((axis) => Math.log(1 + deviation(knuckles.map((knuckle) => knuckle[axis])))),
    },
    trace,
  };
}
