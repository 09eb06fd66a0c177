import type { Method } from '@paraph/methods';
import {
  along,
  asSupplement,
  bonesOf,
  fingerPoses,
  FRAME_MS,
  INDEX,
  MIDDLE,
  palmOf,
  performanceOf,
  RING,
  sightingsOf,
  unit,
} from '@paraph/methods/internals';
import { deviation, mean, resample } from '@paraph/signal';
import { distance } from 'fastest-levenshtein';
import { baselineOf } from './baseline';

/** For the index, middle and ring finger: O (open) or C (closed) at each step. */
type Strings = string[];

const STEP_MS = 10;
const OPEN_DIRECTION = 0.8;

/** One finger's edit distances: between the samples, and from the probe to each sample. */
interface Distances {
  among: number[];
  probe: number[];
}

/** Keeps an enrolment whose distances are all equal from having an empty interval. */
const spreadOf = (among: number[]): number => Math.max(1, deviation(among));

/** The share of the distances within one deviation of the enrolment's mean. */
function acceptanceRate(values: number[], among: number[]): number {
  const [centre, spread] = [mean(among), spreadOf(among)];
  return mean(values.map((value) => Number(Math.abs(value - centre) <= spread)));
}

/** The paper's decision methods, each as how far a probe is from acceptance. Every finger must pass. */
const DECISIONS = {
  deviation: (fingers: Distances[]) =>
    Math.max(...fingers.map(({ among, probe }) => Math.abs(mean(probe) - mean(among)) / spreadOf(among))),
  'each-rate': (fingers: Distances[]) =>
    Math.max(...fingers.map(({ among, probe }) => acceptanceRate(among, among) - acceptanceRate(probe, among))),
  'average-rate'(fingers: Distances[]) {
    const enrolled = mean(fingers.map(({ among }) => acceptanceRate(among, among)));
    return Math.max(...fingers.map(({ among, probe }) => enrolled - acceptanceRate(probe, among)));
  },
};

/** Edit distance on finger pointing direction intervals (ED-FPDI), trimmed automatically where the paper did it by hand. */
export const paperFingerPoses = (decision: keyof typeof DECISIONS): Method<Strings, Strings[]> => ({
  ...baselineOf(fingerPoses),

  normalise(capture) {
    const sightings = sightingsOf(capture);
    const { timesMs, frames, durationMs } = sightings;
    const { from, to } = performanceOf(sightings).span;
    // The paper has the hand point along the tracker's axis. The palm's own axis asks less of the person.
    const forwards = frames.map((joints) => palmOf(joints).forward);
    return [INDEX, MIDDLE, RING].map((finger) => {
      const directions = frames.map((joints, i) => along(unit(bonesOf(joints, finger)[2]), forwards[i]));
      const steps = resample(timesMs, directions, Math.round(durationMs / STEP_MS) + 1);
      const trimmed = steps.subarray((from * FRAME_MS) / STEP_MS, (to * FRAME_MS) / STEP_MS + 1);
      return Array.from(trimmed, (direction) => (direction > OPEN_DIRECTION ? 'O' : 'C')).join('');
    });
  },

  enrol: (samples) => ({ template: samples, strength: 0 }),
  samplesOf: (samples) => samples,

  matcher(samples) {
    const distancesTo = (strings: Strings, finger: number, others: Strings[]): number[] =>
      others.map((other) => distance(strings[finger], other[finger]));
    const among = samples[0].map((_, finger) =>
      samples.length < 2 ? [0] : samples.flatMap((sample, i) => distancesTo(sample, finger, samples.slice(0, i))),
    );
    return (strings) => {
      const fingers = among.map((own, finger) => ({ among: own, probe: distancesTo(strings, finger, samples) }));
      const score = asSupplement(10 / (1 + Math.max(0, DECISIONS[decision](fingers))));
      return { score, informedScore: score };
    };
  },
});
