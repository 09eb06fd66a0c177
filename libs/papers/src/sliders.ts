import type { Method } from '@paraph/methods';
import { asSupplement, likeliest, sliders, strokesOf, type Stroke } from '@paraph/methods/internals';
import { sum } from '@paraph/signal';
import { kmeans } from 'ml-kmeans';
import { baselineOf } from './baseline';

/** The nine components S1, T1, S2 ... S5: five drags, and the four pauses between them. */
type Components = number[][];

interface Template {
  samples: Components[];
  /** For each component, the centres of its clusters. */
  centres: number[][][];
}

/** The paper's best. */
const CLUSTERS = 3;
/** Only sets the scale of scores, since the paper identifies and never verifies. */
const DISTANCE_OF_ONE_POINT = 10_000;

/** Time, distance, mean speed, greatest acceleration and direction, in the capture's own units. */
function featuresOf({ timesMs, x, durationMs }: Stroke): number[] {
  const offset = x[x.length - 1] - x[0];
  const speeds = x.slice(1).map((value, i) => Math.abs(value - x[i]) / (timesMs[i + 1] - timesMs[i]));
  const accelerations = speeds.map((speed, i) => (speed - (speeds[i - 1] ?? 0)) / (timesMs[i + 1] - timesMs[i]));
  return [durationMs, Math.abs(offset), Math.abs(offset) / durationMs, Math.max(...accelerations), Number(offset < 0)];
}

/** Naive Bayes with P(component | person) = exp(-distance to the nearest centre), so distances add. */
const distanceTo = ({ centres }: Template, probe: Components): number =>
  sum(
    probe.map((values, component) =>
      Math.min(...centres[component].map((centre) => Math.hypot(...values.map((value, i) => value - centre[i])))),
    ),
  );

/** Zhou et al. (2022), "A Novel Method of User Identity Recognition Based on Finger Trajectory". */
export const paperSliders: Method<Components, Template> = {
  ...baselineOf(sliders),

  normalise: (capture) =>
    strokesOf(capture).flatMap((stroke) => [
      ...(stroke.gapMs === undefined ? [] : [[stroke.gapMs]]),
      featuresOf(stroke),
    ]),

  enrol(samples) {
    const centres = samples[0].map((_, component) => {
      const points = samples.map((sample) => sample[component]);
      return points.length <= CLUSTERS
        ? points
        : kmeans(points, CLUSTERS, { seed: 1, initialization: 'random' }).centroids;
    });
    return { template: { samples, centres }, strength: 0 };
  },

  samplesOf: ({ samples }) => samples,

  matcher: (template) => (probe) => {
    const score = asSupplement(DISTANCE_OF_ONE_POINT / (1 + distanceTo(template, probe)));
    return { score, informedScore: score };
  },

  gallery: (accounts) =>
    Promise.resolve(
      likeliest([...accounts].map(([id, template]) => [id, (probe: Components) => -distanceTo(template, probe)])),
    ),
};
