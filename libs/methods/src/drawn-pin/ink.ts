import { Problem, type Capture, type TouchCapture } from '@paraph/contracts';
import {
  clamp,
  extent,
  lowPass,
  pack,
  repairTimes,
  resample,
  resampleByLength,
  stretch,
  mean,
  rescale,
  type Packed,
} from '@paraph/signal';

/** One drawn digit. */
export interface Ink {
  /** x, y and whether the pen is lifted, evenly spaced in time. The line is centred, and scaled to an extent of 1. */
  trajectory: Packed;
  /** The extent as it was drawn, in the capture's unit. */
  size: number;
  durationMs: number;
}

export interface DrawnDigits {
  digits: Ink[];
}

export const INK_FRAMES = 64;
const FEWEST_POINTS = 4;
const SHORTEST_MS = 20;
/** A stroke smaller than this share of the largest is a slip of the finger. */
const SLIP_SHARE = 0.08;
/** Hesitation says little about the writer, so no step counts for longer. */
const LONGEST_STEP_MS = { down: 200, lifted: 400 };
const RATE_HZ = 100;
const CUTOFF_HZ = 9;
const MOST_FRAMES = 1000;

export function drawnDigits(capture: Capture): DrawnDigits {
  if (capture.kind !== 'digits') throw new Problem('bad-capture', `Expected digits, not a ${capture.kind} capture`);
  return { digits: capture.digits.map(inkOf) };
}

export function inkOf(capture: TouchCapture, place: number): Ink {
  const points = withoutSlips(capture);
  if (points.length < FEWEST_POINTS) {
    throw new Problem('bad-capture', `Digit ${place + 1} is only a dot or a flick: draw it larger and more slowly`, {
      messageId: 'digit-too-small',
      parameters: { place: place + 1 },
    });
  }
  const liftedBefore = points.map((point, i) => i > 0 && capture.stroke[point] !== capture.stroke[points[i - 1]]);
  const times = withoutHesitation(repairTimes(points.map((point) => capture.t[point])), liftedBefore);
  const durationMs = times[times.length - 1];
  if (durationMs < SHORTEST_MS) {
    throw new Problem('bad-capture', `Digit ${place + 1} takes almost no time (t must be in milliseconds)`, {
      messageId: 'digit-too-small',
      parameters: { place: place + 1 },
    });
  }
  const frames = clamp(Math.round((durationMs * RATE_HZ) / 1000) + 1, INK_FRAMES / 4, MOST_FRAMES);
  const line = [capture.x, capture.y].map((column) => {
    // Far from the origin, 32-bit floats would lose the digit in its offset.
    const even = resample(
      times,
      points.map((point) => column[point] - column[points[0]]),
      frames,
    );
    return stretch(lowPass(even, CUTOFF_HZ, RATE_HZ), INK_FRAMES);
  });
  // Measured along the line, so that a pause does not pull the centre towards itself.
  const shape = resampleByLength(line, INK_FRAMES);
  const size = extent(shape);
  if (!(size > 0))
    throw new Problem('bad-capture', `Digit ${place + 1} has no line that can be followed`, {
      messageId: 'digit-too-small',
      parameters: { place: place + 1 },
    });
  const centred = line.map((column, axis) => rescale(column, 1 / size, mean(shape[axis])));
  return { trajectory: pack([...centred, liftedFrames(times, liftedBefore)]), size, durationMs };
}

/** The indices of the points that belong to the digit. */
function withoutSlips({ x, y, stroke }: TouchCapture): number[] {
  const strokes: { points: number[]; reach: number }[] = [];
  for (let i = 0; i < stroke.length; i++) {
    if (i === 0 || stroke[i] !== stroke[i - 1]) strokes.push({ points: [], reach: 0 });
    const current = strokes[strokes.length - 1];
    current.points.push(i);
    const start = current.points[0];
    current.reach = Math.max(current.reach, Math.abs(x[i] - x[start]), Math.abs(y[i] - y[start]));
  }
  const longest = strokes.reduce((most, { reach }) => Math.max(most, reach), 0);
  return strokes.filter(({ reach }) => reach > SLIP_SHARE * longest).flatMap(({ points }) => points);
}

function withoutHesitation(times: Float64Array, liftedBefore: boolean[]): Float64Array {
  const result = new Float64Array(times.length);
  for (let i = 1; i < times.length; i++) {
    result[i] = result[i - 1] + Math.min(times[i] - times[i - 1], LONGEST_STEP_MS[liftedBefore[i] ? 'lifted' : 'down']);
  }
  return result;
}

function liftedFrames(times: Float64Array, liftedBefore: boolean[]): Float32Array {
  const lifted = new Float32Array(INK_FRAMES);
  const frameMs = times[times.length - 1] / (INK_FRAMES - 1);
  for (let i = 1; i < times.length; i++) {
    if (liftedBefore[i]) lifted.fill(1, Math.ceil(times[i - 1] / frameMs), Math.ceil(times[i] / frameMs));
  }
  return lifted;
}
