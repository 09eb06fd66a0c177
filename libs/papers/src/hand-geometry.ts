import type { Method } from '@paraph/methods';
import {
  bonesOf,
  distance,
  FINGERS,
  handGeometry,
  INDEX,
  jointOf,
  KNUCKLE,
  lengthOf,
  minus,
  sightingsOf,
  THUMB,
  TIP,
  withPin,
  type Joints,
  type Sightings,
} from '@paraph/methods/internals';
import { mean, sum } from '@paraph/signal';
import { RandomForestClassifier } from 'ml-random-forest';
import { baselineOf } from './baseline';

/** The 40 features of each frame. */
type Frames = number[][];
type Model = ReturnType<RandomForestClassifier['toJSON']> | undefined;

const TRAINING_FRAMES = 5;
const VOTING_FRAMES = 70;
/** The paper tries 1 to 200. */
const TREES = 40;
/** Half the votes give the 10 that the standard strictness asks for. */
const SCORE_OF_ALL_VOTES = 20;

/** 19 bones and 5 widths. The paper's text does not name the other five physical features: here, fingers' lengths. */
function physicalFeatures(joints: Joints, widths = [0, 0, 0, 0, 0]): number[] {
  const fingers = FINGERS.map((finger) => {
    const [fromWrist, ...phalanges] = bonesOf(joints, finger).map(lengthOf);
    if (finger === THUMB) return phalanges;
    const hasMetacarpal = joints.length === 75;
    const knuckle = jointOf(joints, finger, KNUCKLE);
    return [hasMetacarpal ? distance(jointOf(joints, finger, -1), knuckle) : fromWrist, ...phalanges];
  });
  return [...fingers.flat(), ...widths, ...fingers.map(sum)];
}

/** The typing finger's greatest, least and mean velocity along each axis, its mean speed, and the duration. */
function behaviouralFeatures({ timesMs, frames, durationMs }: Sightings): number[] {
  const tips = frames.map((joints) => jointOf(joints, INDEX, TIP));
  const velocities = tips
    .slice(1)
    .map((tip, i) => minus(tip, tips[i]).map((step) => step / (timesMs[i + 1] - timesMs[i])));
  const byAxis = [0, 1, 2].map((axis) => velocities.map((velocity) => velocity[axis]));
  return [
    ...byAxis.flatMap((values) => [Math.max(...values), Math.min(...values), mean(values)]),
    mean(velocities.map((velocity) => Math.hypot(...velocity))),
    durationMs,
  ];
}

/** "Two-Factor Authentication Using Leap Motion and Numeric Keypad": a forest for each person, and a vote of frames. */
export const paperHandGeometry: Method<Frames, Frames[], Model> = {
  ...baselineOf(handGeometry),

  normalise(capture) {
    const sightings = sightingsOf(capture);
    const behaviour = behaviouralFeatures(sightings);
    return sightings.frames
      .slice(0, VOTING_FRAMES)
      .map((joints, i) => [...physicalFeatures(joints, sightings.widths?.[i]), ...behaviour]);
  },

  enrol: (samples) => ({ template: samples, strength: 0 }),
  samplesOf: (template) => template,

  train(template, cohort) {
    if (!cohort.length) return undefined;
    const rowsOf = (samples: Frames[]): Frames => samples.flatMap((frames) => frames.slice(0, TRAINING_FRAMES));
    const [own, others] = [rowsOf(template), rowsOf(cohort.flatMap(({ samples }) => samples))];
    const forest = new RandomForestClassifier({ nEstimators: TREES, maxFeatures: 0.2, seed: 1, noOOB: true });
    forest.train([...own, ...others], [...own.map(() => 1), ...others.map(() => 0)]);
    return forest.toJSON();
  },

  matcher(_template, { model }) {
    const forest = model && RandomForestClassifier.load(model);
    return (frames) => withPin(forest ? SCORE_OF_ALL_VOTES * mean(forest.predict(frames)) : 0);
  },
};
