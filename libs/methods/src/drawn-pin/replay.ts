import { dot, mean, rescale, unpack, zeros } from '@paraph/signal';
import type { ReplayCheck } from '../method';
import { distancesTo, leastOf, type Comparison } from '../replay/distance';
import { motionTraceOf } from '../replay/motion-trace';
import type { DrawnDigits, Ink } from './ink';

const STEPS = 32;

/** The units are the misfits that three in a thousand honest repeats of a digit stay under. */
const DIGIT: Comparison = {
  axes: 2,
  mayBeTurned: false,
  unitsAt: (cycles) => ({
    overall: 0.0225 * Math.max(1, cycles) ** 0.75,
    position: 0.0044 * Math.max(1, cycles) ** 1.5,
    velocity: 0.025 * Math.max(1, cycles) ** 0.4,
    denoised: 0.023 * Math.max(1, cycles) ** 0.75,
  }),
};

/**
 * One digit has so little in it that a hand now and then repeats it closely, but never several at once. These are the
 * distances that make a copy: of any one digit, of all digits on average, and of all from the same earlier recording.
 */
const LIMITS = { oneDigit: 0.36, spliced: 0.75, whole: 0.95 };
/** An average needs this many digits, and none counts for more than this distance in it. */
const AVERAGE = { leastDigits: 4, mostDistance: 3 };

/** Only so many earlier digits are registered with each new one: those that it resembles as they lie. */
const CANDIDATES = 24;

function traceOfDigit({ trajectory }: Ink): Int8Array {
  const [x, y, lifted] = unpack(trajectory);
  return motionTraceOf([x, y], STEPS, lifted);
}

function averageOf(distances: number[]): number {
  if (distances.length < AVERAGE.leastDigits) return Infinity;
  return Math.exp(mean(distances.map((distance) => Math.log(Math.min(distance, AVERAGE.mostDistance)))));
}

/** A digit's outline as a unit vector: how far it moves along each axis in each quarter of its time. */
function outlineOf(path: Int8Array): Float32Array {
  const outline = zeros(8);
  for (let i = 0; i < path.length; i++) outline[Math.floor((4 * i) / STEPS)] += path[i];
  return rescale(outline, 1 / (Math.sqrt(dot(outline, outline)) || 1));
}

/** Digits of old recordings can be spliced into a new text, so each is compared with all earlier digits. */
export const replay: ReplayCheck<DrawnDigits> = {
  traceOf: ({ digits }) => digits.map(traceOfDigit),

  distance(trace, earlier) {
    const known = earlier.flatMap((paths, recording) =>
      paths.map((path) => ({ path, recording, outline: outlineOf(path) })),
    );
    const neighbours = trace.map((path) => {
      const outline = outlineOf(path);
      const likenesses = known.map((digit) => dot(outline, digit.outline));
      const least = Float64Array.from(likenesses).sort().at(-CANDIDATES) ?? -1;
      const candidates = known.filter((_, i) => likenesses[i] >= least);
      const paths = candidates.map((digit) => digit.path);
      return distancesTo(path, paths, DIGIT).map(({ index, distance }) => ({
        recording: candidates[index].recording,
        distance,
      }));
    });
    const nearest = neighbours.map(leastOf);
    const wholes = neighbours
      .flat()
      .map(({ recording }) =>
        averageOf(neighbours.map((own) => leastOf(own.filter((other) => other.recording === recording)))),
      );
    return Math.min(
      Math.min(...nearest) / LIMITS.oneDigit,
      averageOf(nearest) / LIMITS.spliced,
      Math.min(...wholes) / LIMITS.whole,
    );
  },
};
