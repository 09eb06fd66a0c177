import {
  bestRotation,
  clamp,
  compose,
  dtw,
  movingMean,
  NO_ROTATION,
  principalAngle,
  rotate,
  rotationAbout,
  stretch,
  warp,
  type Alignment,
  type Columns,
  type Rotation,
} from '@paraph/signal';
import { velocityOf, WHOLE, type Gesture, type Part } from './gesture';
import { directionOf } from './tracks';
import { SEARCH } from './tuning';

/** A gesture's headings, coarsely sampled. Unlike positions, they stay the same whatever surrounds them. */
export interface Sketch {
  durationMs: number;
  headings: Columns;
}

/** Where a sketch lies in a gesture, and how the gesture must be turned to lie as the sketch does. */
export interface Finding {
  part: Part;
  rotation: Rotation;
  alignment: Alignment;
  /** The gesture's own headings, before the fine part of the rotation. */
  headings: Columns;
}

/** Less than this share of a gesture is a chance likeness, or one guess of many in the same capture. */
const LEAST_SHARE = 0.3;

function headingsOf(velocity: Columns, frames: number): Columns {
  const radius = Math.round(velocity[0].length / frames / 2);
  return directionOf(velocity.map((column) => stretch(movingMean(column, radius), frames)));
}

export function sketchOf(velocity: Columns, durationMs: number): Sketch {
  const frames = clamp(Math.round(durationMs / SEARCH.frameMs), SEARCH.leastFrames, SEARCH.mostFrames);
  return { durationMs, headings: headingsOf(velocity, frames) };
}

/** In the air the writer may have turned: the plane of writing tells how far, but for a half turn. */
function startingRotations({ source }: Gesture, headings: Columns): Rotation[] {
  if (source !== 'air') return [NO_ROTATION];
  const angle = principalAngle([headings[0], headings[2]]);
  const turns = [angle, angle + Math.PI].map((turn) => rotationAbout(0, turn, 0));
  return Math.abs(angle) < 0.3 ? [NO_ROTATION, turns[1]] : [NO_ROTATION, ...turns];
}

/** Finds a sketch in a gesture by subsequence DTW. With `skipSketch`, the sketch may have stray ends too. */
export function search(sketch: Sketch, gesture: Gesture, skipSketch = false): Finding {
  const { length } = sketch.headings[0];
  const frames = Math.round(length * clamp(gesture.durationMs / sketch.durationMs, 0.5, 3));
  const upright = headingsOf(velocityOf(gesture), frames);
  const options = { skipA: skipSketch ? SEARCH.skip : Infinity, skipB: SEARCH.skip, ...SEARCH };
  const { start, headings, alignment } = startingRotations(gesture, upright)
    .map((start) => {
      const headings = start === NO_ROTATION ? upright : rotate(upright, start);
      return { start, headings, alignment: dtw(sketch.headings, headings, options) };
    })
    .reduce((best, other) => (other.alignment.distance < best.alignment.distance ? other : best));

  const [from, to] = [alignment.b[0] / (frames - 1), alignment.b[alignment.b.length - 1] / (frames - 1)];
  const rotation = compose(bestRotation(warp(headings, alignment, length), sketch.headings), start);
  return { part: to - from < LEAST_SHARE ? WHOLE : { from, to }, rotation, alignment, headings };
}
