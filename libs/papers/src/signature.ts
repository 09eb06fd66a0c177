import { signature, type Method, type SignatureSignal } from '@paraph/methods';
import {
  builtInCohort,
  canServeAs,
  gestureOf,
  sourceOf,
  trainSvm,
  velocityOf,
  type Source,
} from '@paraph/methods/internals';
import {
  deviation,
  derivative,
  difference,
  dot,
  dtw,
  integral,
  lowPass,
  mean,
  seededRandom,
  standardise,
  stretch,
  tabulate,
  warp,
  zeros,
  type Columns,
  type Random,
} from '@paraph/signal';
import { sort } from 'd3-array';
import SVM from 'ml-svm';
import { baselineOf } from './baseline';

// FMCode's matcher (Lu, Huang and Rai), sections III and IV, with the H, T and M of its section VI-B.
const [WINDOWS, WINDOWS_EACH, MEMBERS] = [64, 16, 32];
const [RATE_HZ, CUTOFF_HZ] = [50, 10];
/** The feature vectors that each SVM learns from. The paper gives the number of negatives, and not that of positives. */
const ROWS = { own: 100, others: 1000 };
/** ml-svm would need a minute for all rows, so it gets this many of each class: those that decide the hyperplane. */
const DECISIVE_ROWS = 20;
const COST = 1;
const SCREENING_EPOCHS = 20;
/** The ensemble is not calibrated: its boundary is put at the standard bar, and only the order of scores has meaning. */
const SCORE = { atBoundary: 40, perMargin: 5 };

interface PaperTemplate {
  samples: SignatureSignal[];
  source: Source;
  means: Columns;
  spreads: Columns;
}

type PaperModel = { windows: number[]; weights: number[]; bias: number }[];

/** Position, velocity and acceleration, or a phone's readings and angles, each axis standardised by itself. */
function statesOf(signal: SignatureSignal, source: Source): Columns {
  const gesture = gestureOf(signal, source, 0);
  const frames = Math.max(WINDOWS, Math.round((signal.durationMs * RATE_HZ) / 1000));
  const rateHz = (1000 * gesture.columns[0].length) / signal.durationMs;
  const columns = gesture.columns.map((column) => stretch(lowPass(column, CUTOFF_HZ, rateHz), Math.min(frames, 1000)));
  const velocity = velocityOf({ ...gesture, columns });
  const third = signal.kind === 'imu' ? velocity.map(integral) : velocity.map(derivative);
  return [...columns.slice(0, velocity.length), ...velocity, ...third].map(standardise);
}

const alignedTo = (target: Columns, states: Columns): Columns =>
  warp(states, dtw(target, states, { band: 0.25 }), target[0].length);

function enrol(signals: SignatureSignal[]): PaperTemplate {
  const source = sourceOf(signals[0]);
  const samples = signals.filter((signal) => canServeAs(signal, source));
  const first = statesOf(samples[0], source);
  const aligned = samples.map((sample) => alignedTo(first, statesOf(sample, source)));
  const across = (statistic: (values: number[]) => number): Columns =>
    first.map(({ length }, axis) => tabulate(length, (i) => statistic(aligned.map((states) => states[axis][i]))));
  return { samples, source, means: across(mean), spreads: across(deviation) };
}

const distancesOf = ({ source, means }: PaperTemplate, signal: SignatureSignal): Columns =>
  alignedTo(means, statesOf(signal, source)).map((column, axis) =>
    column.map((value, i) => Math.abs(value - means[axis][i])),
  );

const startOf = (window: number, frames: number): number => Math.floor((window * frames) / WINDOWS);

function meanOf(rows: Float32Array[]): Float64Array {
  const totals = new Float64Array(rows[0].length);
  for (const row of rows) for (let i = 0; i < totals.length; i++) totals[i] += row[i];
  return totals.map((total) => total / rows.length);
}

/** Solves the SVM roughly on all rows, and then by the paper's SMO on those that lie nearest to the other class. */
function hyperplaneOf(
  own: Float32Array[],
  others: Float32Array[],
  random: Random,
): { weights: number[]; bias: number } {
  const labelsFor = (positives: unknown[], negatives: unknown[]): number[] => [
    ...positives.map(() => 1),
    ...negatives.map(() => -1),
  ];
  const [ownMean, othersMean] = [meanOf(own), meanOf(others)];
  const centre = tabulate(ownMean.length, (i) => (ownMean[i] + othersMean[i]) / 2);
  const centred = [...own, ...others].map((row) => difference(row, centre));
  const rough = trainSvm(centred, labelsFor(own, others), { cost: COST, epochs: SCREENING_EPOCHS, random });
  const decisive = (rows: Float32Array[], label: number): number[][] =>
    sort(rows, (row) => label * dot(rough.weights, row))
      .slice(0, DECISIVE_ROWS)
      .map((row) => [...row]);
  const [positives, negatives] = [decisive(own, 1), decisive(others, -1)];
  const svm = new SVM({ C: COST, tol: 1e-2, maxPasses: 3, whitening: false, random: random.uniform });
  svm.train([...positives, ...negatives], labelsFor(positives, negatives));
  return { weights: svm.W, bias: svm.b };
}

function train(template: PaperTemplate, cohort: SignatureSignal[]): PaperModel {
  const { length } = template.means[0];
  const axes = template.means.length;
  const random = seededRandom(1);
  const own = template.samples.map((sample) => distancesOf(template, sample));
  const usable = cohort.filter((signal) => canServeAs(signal, template.source));
  const others = (usable.length ? usable : builtInCohort(template.source)).map((signal) =>
    distancesOf(template, signal),
  );

  return Array.from({ length: MEMBERS }, () => {
    const windows = random.shuffled([...Array(WINDOWS).keys()]).slice(0, WINDOWS_EACH);
    const draw = (sources: Columns[], count: number, noise?: Random): Float32Array[] =>
      Array.from({ length: count }, (_, n) => {
        const source = sources[n % sources.length];
        const row = zeros(WINDOWS_EACH * axes);
        windows.forEach((window, place) => {
          const frame = Math.floor(random.uniform(startOf(window, length), startOf(window + 1, length)));
          for (let axis = 0; axis < axes; axis++) {
            row[place * axes + axis] = source[axis][frame] + (noise?.normal(template.spreads[axis][frame]) ?? 0);
          }
        });
        return row;
      });
    return { windows, ...hyperplaneOf(draw(own, ROWS.own, random), draw(others, ROWS.others), random) };
  });
}

/** The mean margin over all feature vectors that could be drawn, which is the margin of the windows' means. */
function marginOf(model: PaperModel, distances: Columns): number {
  const { length } = distances[0];
  const means = Array.from({ length: WINDOWS }, (_, window) =>
    distances.map((column) => mean(column.subarray(startOf(window, length), startOf(window + 1, length)))),
  );
  return mean(
    model.map(
      ({ windows, weights, bias }) =>
        dot(
          weights,
          windows.flatMap((window) => means[window]),
        ) + bias,
    ),
  );
}

/** The paper's SVM ensemble alone, on the signals of our preprocessing. */
export const paperSignature: Method<SignatureSignal, PaperTemplate, PaperModel> = {
  ...baselineOf(signature),
  normalise: (capture) => signature.normalise(capture),
  enrol: (samples) => ({ template: enrol(samples), strength: 1 }),
  samplesOf: ({ samples }) => samples,
  train: (template, cohort) =>
    train(
      template,
      cohort.flatMap(({ samples }) => samples),
    ),
  matcher(template, { model = train(template, []) }) {
    return (probe) => {
      if (!canServeAs(probe, template.source)) return { score: 0, informedScore: 0 };
      const margin = marginOf(model, distancesOf(template, probe));
      const score = SCORE.atBoundary * Math.exp((SCORE.perMargin * margin) / SCORE.atBoundary);
      return { score, informedScore: score };
    };
  },
};
