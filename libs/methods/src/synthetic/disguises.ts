import type { Capture } from '@paraph/contracts';
import { deviation, mean, sum, type Random } from '@paraph/signal';

/** One sample of a capture of any kind: its time, its stroke if it has one, and its points or readings. */
interface Sample {
  t: number;
  stroke?: number;
  vectors: number[][];
}

type Change = (samples: Sample[], random: Random) => Sample[];

const VECTORS = [
  ['x', 'y', 'z'],
  ['ax', 'ay', 'az'],
  ['gx', 'gy', 'gz'],
];

/** Applies a change to the samples of a capture, or of each of its digits. */
function changed(capture: Capture, change: Change, random: Random): Capture {
  if (capture.kind === 'digits') {
    return { ...capture, digits: capture.digits.map((digit) => changed(digit, change, random) as typeof digit) };
  }
  const { kind } = capture;
  if (kind === 'hand') {
    const triples = (flat: number[]): number[][] => flat.flatMap((_, i) => (i % 3 ? [] : [flat.slice(i, i + 3)]));
    const frames = capture.t.map((t, i) => ({ t, vectors: triples(capture.joints[i]) }));
    const samples = change(frames.filter(isTracked), random);
    return { kind, t: samples.map(({ t }) => t), joints: samples.map(({ vectors }) => vectors.flat()) };
  }
  const columns = capture as unknown as Record<string, number[]>;
  const names = VECTORS.map((vector) => vector.filter((name) => name in columns)).filter(({ length }) => length);
  const recorded = capture.t.map((t, i) => ({
    t,
    stroke: kind === 'touch' ? capture.stroke[i] : undefined,
    vectors: names.map((vector) => vector.map((name) => columns[name][i])),
  }));
  const samples = change(recorded.filter(isTracked), random);
  return Object.fromEntries([
    ['kind', kind],
    ['t', samples.map(({ t }) => t)],
    ...(kind === 'touch' ? [['stroke', samples.map(({ stroke }) => stroke)]] : []),
    ...names.flatMap((vector, v) => vector.map((name, axis) => [name, samples.map(({ vectors }) => vectors[v][axis])])),
  ]) as Capture;
}

const isTracked = ({ vectors }: Sample): boolean => vectors.some((vector) => vector.some(Boolean));

const durationOf = (samples: Sample[]): number => samples[samples.length - 1].t - samples[0].t;

/** What a change may know of the value that it replaces. */
interface Place {
  axis: number;
  vector: number[];
  /** From 0 at the first sample to 1 at the last. */
  progress: number;
  /** The standard deviation of this axis over time, and the mean of those of the vector's axes. */
  spread: number;
  meanSpread: number;
  random: Random;
}

const values =
  (change: (value: number, place: Place) => number): Change =>
  (samples, random) => {
    const spreads = samples[0].vectors.map((vector, v) =>
      vector.map((_, axis) => deviation(samples.map(({ vectors }) => vectors[v][axis]))),
    );
    const meanSpreads = spreads.map(mean);
    return samples.map((sample, i) => ({
      ...sample,
      vectors: sample.vectors.map((vector, v) =>
        vector.map((value, axis) => {
          const progress = i / (samples.length - 1);
          return change(value, {
            axis,
            vector,
            progress,
            spread: spreads[v][axis],
            meanSpread: meanSpreads[v],
            random,
          });
        }),
      ),
    }));
  };

const times =
  (change: (ms: number, durationMs: number) => number): Change =>
  (samples) =>
    samples.map((sample) => ({ ...sample, t: change(sample.t - samples[0].t, durationOf(samples)) }));

const intervals =
  (change: (ms: number, i: number, count: number, random: Random) => number): Change =>
  (samples, random) => {
    let t = 0;
    return samples.map((sample, i) => ({
      ...sample,
      t: (t += i && change(sample.t - samples[i - 1].t, i, samples.length, random)),
    }));
  };

const trimmed =
  (start: number, end: number): Change =>
  (samples) =>
    samples.slice(Math.round(start * samples.length), Math.round((1 - end) * samples.length));

/** A weighted mean of samples of one stroke. */
function blend(samples: Sample[], weights: number[]): Sample {
  const weighted = (of: (sample: Sample) => number): number =>
    sum(samples.map((sample, i) => weights[i] * of(sample))) / sum(weights);
  return {
    ...samples[0],
    t: weighted(({ t }) => t),
    vectors: samples[0].vectors.map((vector, v) =>
      vector.map((_, axis) => weighted(({ vectors }) => vectors[v][axis])),
    ),
  };
}

const resampled =
  (step: number): Change =>
  (samples) =>
    Array.from({ length: Math.floor((samples.length - 1) / step) }, (_, n) => {
      const [i, share] = [Math.floor(n * step), (n * step) % 1];
      const pair = samples.slice(i, i + 2);
      return pair[0].stroke === pair[1].stroke ? blend(pair, [1 - share, share]) : pair[Math.round(share)];
    });

const smoothed =
  (radius: number): Change =>
  (samples) =>
    samples.map((sample, i) => {
      const near = samples
        .slice(Math.max(0, i - radius), i + radius + 1)
        .filter(({ stroke }) => stroke === sample.stroke);
      return { ...blend(near, new Array<number>(near.length).fill(1)), t: sample.t };
    });

/** Holds the first and the last sample for a tenth of the gesture each. */
const padded: Change = (samples) => {
  const stepMs = durationOf(samples) / samples.length;
  const held = (sample: Sample, from: number): Sample[] =>
    Array.from({ length: count }, (_, n) => ({ ...sample, t: sample.t + (from + n) * stepMs }));
  const count = Math.ceil(samples.length / 10);
  return [...held(samples[0], -count), ...samples, ...held(samples[samples.length - 1], 1)];
};

/** Goes back along the last tenth of the gesture. */
const retraced: Change = (samples) => {
  const last = samples[samples.length - 1];
  const tail = samples.slice(-Math.ceil(samples.length / 10) - 1, -1).reverse();
  return [...samples, ...tail.map((sample) => ({ ...sample, t: 2 * last.t - sample.t, stroke: last.stroke }))];
};

const rotated = (radians: number): Change =>
  values((value, { axis, vector: [x, y] }) =>
    axis > 1 ? value : Math.cos(radians) * value + Math.sin(radians) * (axis ? x : -y),
  );

const noisy = (share: number): Change => values((value, { spread, random }) => value + random.normal(share * spread));
const widened = values((value, { axis }) => (axis ? value : 1.25 * value));
const halved: Change = (samples) => samples.filter((_, i) => i % 2 === 0);
const swaying = times((ms) => ms + 60 * Math.sin(ms / 400));

const together =
  (...changes: Change[]): Change =>
  (samples, random) =>
    changes.reduce((result, change) => change(result, random), samples);

const CHANGES = {
  unchanged: together(),
  'shifted and scaled': values((value, { meanSpread }) => 1.15 * value + meanSpread),
  'x times 1.25': widened,
  'y times 0.8': values((value, { axis }) => (axis === 1 ? 0.8 * value : value)),
  sheared: values((value, { axis, vector }) => (axis ? value : value + 0.2 * vector[1])),
  'rotated by 10°': rotated(Math.PI / 18),
  'rotated by 60°': rotated(Math.PI / 3),
  drifting: values((value, { spread, progress }) => value + 0.3 * spread * progress),
  'bent by 5%': values((value, { axis, spread, progress }) => value + 0.05 * spread * Math.sin(6 * progress + axis)),
  'first 5% cut': trimmed(0.05, 0),
  'last 10% cut': trimmed(0, 0.1),
  'both ends cut by 10%': trimmed(0.1, 0.1),
  'padded with rests': padded,
  'end retraced': retraced,
  'every second sample': halved,
  'a fifth of the samples dropped': (samples, random) => samples.filter(() => random.uniform() > 0.2),
  'samples repeated': (samples) => samples.flatMap((sample) => [sample, { ...sample, t: sample.t + 1 }]),
  resampled: resampled(1.37),
  '25% slower': times((ms) => 1.25 * ms),
  'pace swaying by 15%': swaying,
  'slowing down': times((ms, durationMs) => durationMs * Math.max(0, ms / durationMs) ** 1.2),
  'intervals jittered by 30%': intervals((ms, _i, _count, random) => ms * random.uniform(0.7, 1.3)),
  'evenly stamped': (samples, random) => intervals(() => durationOf(samples) / (samples.length - 1))(samples, random),
  'a pause of 200 ms': intervals((ms, i, count) => (i === count >> 1 ? ms + 200 : ms)),
  'smoothed over 5 samples': smoothed(2),
  'rounded to 10%': values((value, { meanSpread }) => 0.1 * meanSpread * Math.round(value / (0.1 * meanSpread || 1))),
  'noise of 1%': noisy(0.01),
  'noise of 3%': noisy(0.03),
  'noise of 5%': noisy(0.05),
  'cut, widened and halved': together(trimmed(0.05, 0), widened, halved),
  'cut, rotated, slower and 2% noise': together(
    trimmed(0, 0.05),
    rotated(0.1),
    times((ms) => 1.1 * ms),
    noisy(0.02),
  ),
  'cut, swaying and 1% noise': together(trimmed(0.05, 0), swaying, noisy(0.01)),
} satisfies Record<string, Change>;

/** Ways to alter a recording with a line of code, for testing the replay check. Shares are of a standard deviation. */
export const DISGUISES = Object.entries<Change>(CHANGES).map(([name, change]) => ({
  name,
  apply: (capture: Capture, random: Random): Capture => changed(capture, change, random),
}));
