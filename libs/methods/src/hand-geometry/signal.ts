import type { Capture } from '@paraph/contracts';
import { mean, sum } from '@paraph/signal';
import { postureOf, type Posture } from '../hand/posture';
import { handTraceOf } from '../hand/replay';
import { sightingsOf, type Sightings } from '../hand/sightings';
import { distance, FINGERS, INDEX, jointOf, TIP, wristOf, type Joints, type Vector } from '../hand/skeleton';
import { meanOfEach, rowOf, type Traits } from '../traits/traits';

/**
 * Where the hand is, which way it points and how far it travels are left out: they follow from the keypad's place and
 * from the PIN, which an informed impostor shares with the owner.
 */
export const HAND_TRAITS = [
  { name: 'size', count: 6, unit: 0.001, fickle: true },
  { name: 'proportions', count: 5, unit: 0.02 },
  { name: 'thumb', count: 4, unit: 0.1 },
  { name: 'index', count: 4, unit: 0.07 },
  { name: 'rest', count: 6, unit: 0.1 },
  { name: 'pinches', count: 4, unit: 0.1 },
  { name: 'tilt', count: 3, unit: 0.12 },
  { name: 'pace', count: 3, unit: 0.2 },
] as const;

export interface HandSignal extends Traits {
  /** 21 or 25. */
  joints: number;
  /** The two bones beyond each knuckle, thumb first: those that a tracker's model of a hand keeps rigid. */
  phalangesMm: number[];
}

const ROWS = 6;
const FRAMES_PER_ROW = 6;
/** Speeds are taken over this long, so that they depend little on the tracker's rate and noise. */
const SPEED_SPAN_MS = 100;
const STILL_MM_PER_S = 5;

export function handSignalOf(capture: Capture): HandSignal {
  const sightings = sightingsOf(capture);
  const { frames, durationMs } = sightings;
  const trace = handTraceOf(sightings);
  const wristSpeed = logSpeed(sightings, wristOf);
  const tipSpeed = logSpeed(sightings, (joints) => jointOf(joints, INDEX, TIP));
  const pace = [tipSpeed, 2 * (tipSpeed - wristSpeed), Math.log(durationMs)];

  const stretches = Array.from({ length: ROWS }, (_, row) =>
    meanPosture(
      Array.from({ length: FRAMES_PER_ROW }, (_, i) => {
        const share = (row + (i + 0.5) / FRAMES_PER_ROW) / ROWS;
        return postureOf(frames[Math.floor(share * frames.length)]);
      }),
    ),
  );
  const bones = meanOfEach(stretches.map((posture) => posture.bones));
  return {
    joints: frames[0].length / 3,
    phalangesMm: FINGERS.flatMap((finger) => bones.slice(4 * finger + 1, 4 * finger + 3).map(Math.exp)),
    rows: stretches.map((posture) => rowOf(HAND_TRAITS, { ...shapeOf(posture), pace })),
    trace,
  };
}

function meanPosture(postures: Posture[]): Posture {
  const meanOf = (part: keyof Posture): number[] => meanOfEach(postures.map((posture) => posture[part]));
  return {
    bones: meanOf('bones'),
    bends: meanOf('bends'),
    spreads: meanOf('spreads'),
    pinches: meanOf('pinches'),
    tilt: meanOf('tilt'),
  };
}

function shapeOf({ bones, bends, spreads, pinches, tilt }: Posture) {
  const lengths = FINGERS.map((finger) => mean(bones.slice(4 * finger + 1, 4 * finger + 4)));
  const size = mean(lengths);
  const typing = (finger: number): number[] => [...bends.slice(3 * finger, 3 * finger + 3), spreads[finger]];
  // The three idle fingers curl together, so their bends are averaged joint by joint.
  const idleBends = meanOfEach(FINGERS.slice(2).map((finger) => bends.slice(3 * finger, 3 * finger + 3)));
  return {
    size: [size, ...lengths],
    proportions: lengths.map((length) => length - size),
    thumb: typing(0),
    index: typing(INDEX),
    rest: [...idleBends, ...spreads.slice(2)],
    pinches,
    tilt,
  };
}

function logSpeed({ timesMs, frames, durationMs }: Sightings, pointOf: (joints: Joints) => Vector): number {
  const stepsMm = [];
  for (let from = 0, to = 1; to < frames.length; to++) {
    if (timesMs[to] - timesMs[from] < SPEED_SPAN_MS) continue;
    stepsMm.push(distance(pointOf(frames[from]), pointOf(frames[to])));
    from = to;
  }
  return Math.log((1000 * sum(stepsMm)) / durationMs + STILL_MM_PER_S);
}
