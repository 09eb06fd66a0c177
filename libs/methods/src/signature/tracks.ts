import {
  derivative,
  integral,
  magnitude,
  mean,
  movingMean,
  rescale,
  standardise,
  standardiseTogether,
  toMeanLength,
  zeros,
  type Columns,
} from '@paraph/signal';
import { velocityOf, type Gesture } from './gesture';
import type { Source } from './signal';

/** The ways in which two gestures are compared at each moment. None depends on place, size or overall pace. */
export const TRACKS = [
  'position',
  'velocity',
  'direction',
  'speed',
  /** Depth in the air, whether the pen is lifted, or a phone's acceleration. */
  'extra',
  'acceleration',
  'bend',
  /** How fast the heading turns within the plane of writing, and which way. */
  'curl',
  /** What the larger axes would drown: movement in depth, each axis of a screen, the heading of a phone's acceleration. */
  'detail',
] as const;

export type TrackName = (typeof TRACKS)[number];
export type Tracks<Value = Columns> = Record<TrackName, Value>;

export const mapTracks = <Value>(valueOf: (name: TrackName) => Value): Tracks<Value> =>
  Object.fromEntries(TRACKS.map((name) => [name, valueOf(name)])) as Tracks<Value>;

/** The scale of each track is its weight in the alignment. */
export const WEIGHTS = { position: 0.7, velocity: 0.7, speed: 0.5, extra: 0.7 };
/** As shares of the mean speed. Well below them, heading and the logarithm of speed are noise. */
const CRAWL = { direction: 0.25, speed: 0.1 };

/** Unit vectors, which fade to zero where the vectors are short. */
export function directionOf(vectors: Columns): Columns {
  const lengths = magnitude(vectors);
  const crawl = CRAWL.direction * mean(lengths) || 1;
  return vectors.map((column) => {
    const result = zeros(column.length);
    for (let i = 0; i < result.length; i++) result[i] = column[i] / (lengths[i] + crawl);
    return result;
  });
}

/** The tracks that DTW aligns. The others are worked out only for the alignment that is kept. */
export type Course = Pick<Tracks, 'position' | 'velocity' | 'direction' | 'speed' | 'extra'>;

export function courseOf(gesture: Gesture): Course {
  const velocity = toMeanLength(velocityOf(gesture), WEIGHTS.velocity);
  const speed = magnitude(velocity);
  for (let i = 0; i < speed.length; i++) speed[i] = WEIGHTS.speed * Math.log(speed[i] / WEIGHTS.velocity + CRAWL.speed);
  const position = standardiseTogether(velocity.map(integral), WEIGHTS.position);
  return { position, velocity, direction: directionOf(velocity), speed: [speed], extra: extraOf(gesture) };
}

function extraOf({ source, columns }: Gesture): Columns {
  if (source === 'air') return [standardise(columns[2])];
  if (source === 'touch') return [rescale(columns[2], WEIGHTS.extra)];
  return standardiseTogether(columns.slice(0, 3), WEIGHTS.extra);
}

/** Depth in the air is too unsteady to steer by. */
export const channelsOf = ({ position, velocity, direction, speed, extra }: Course, source: Source): Columns => [
  ...position,
  ...velocity,
  ...direction,
  ...speed,
  ...(source === 'air' ? [] : extra),
];

export function tracksOf(course: Course, source: Source): Tracks {
  const { velocity, direction } = course;
  const bend = toMeanLength(direction.map(derivative));
  const [[x, y], [bendX, bendY]] = [direction, bend];
  const curl = zeros(x.length);
  for (let i = 0; i < curl.length; i++) curl[i] = x[i] * bendY[i] - y[i] * bendX[i];
  const acceleration = toMeanLength(velocity.map(derivative));
  return { acceleration, bend, curl: toMeanLength([curl]), detail: detailOf(course, source), ...course };
}

function detailOf({ velocity, extra }: Course, source: Source): Columns {
  if (source === 'air') return toMeanLength([movingMean(velocity[2], 2)]);
  return source === 'touch' ? velocity.flatMap((axis) => toMeanLength([axis])) : directionOf(extra);
}
