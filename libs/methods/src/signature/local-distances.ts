import { sum, zeros } from '@paraph/signal';
import { framesOf, type Centre, type Fit } from './fit';
import { TRACKS, type TrackName } from './tracks';
import { TIME_LINE } from './tuning';

const { windows } = TIME_LINE;

/** Each track is a row of the table, and so is each of the three axes of the direction. */
export const ROWS = TRACKS.length + 3;

export const rowOf = (table: Float32Array, name: TrackName): Float32Array =>
  table.subarray(TRACKS.indexOf(name) * windows, (TRACKS.indexOf(name) + 1) * windows);

/** How far a gesture lies from the centre in each window of time. Both tables hold one row of windows after another. */
export interface LocalDistances {
  /**
   * FMCode's temporal local distances, in `ROWS` rows. An entry is the mean root of the distance, so that a single slip
   * weighs less than a steady difference.
   */
  distances: Float32Array;
  /** The mean absolute gap, with a row for each channel of each track. */
  gaps: Float32Array;
}

/** The rows of one track in a table of gaps. */
export function gapRowsOf(gaps: Float32Array, { tracks }: Centre, name: TrackName): Float32Array {
  let first = 0;
  for (let track = 0; TRACKS[track] !== name; track++) first += tracks[TRACKS[track]].length;
  return gaps.subarray(first * windows, (first + tracks[name].length) * windows);
}

export function localDistances(centre: Centre, { tracks, alignment: { a, b } }: Fit): LocalDistances {
  const distances = zeros(ROWS * windows);
  const gaps = zeros(sum(TRACKS.map((name) => tracks[name].length)) * windows);
  const ends = windowEnds(a, framesOf(centre));
  const squares = zeros(a.length);

  const addChannel = (ours: Float32Array, theirs: Float32Array, row?: number): void => {
    for (let window = 0, step = 0; window < windows; window++) {
      const [start, end] = [step, ends[window]];
      let total = 0;
      for (; step < end; step++) {
        const gap = ours[a[step]] - theirs[b[step]];
        squares[step] += gap * gap;
        total += Math.abs(gap);
      }
      if (row !== undefined) gaps[row * windows + window] = total / (end - start);
    }
  };
  const finishRow = (row: number): void => {
    for (let window = 0, step = 0; window < windows; window++) {
      const [start, end] = [step, ends[window]];
      let total = 0;
      for (; step < end; step++) total += Math.sqrt(Math.sqrt(squares[step]));
      distances[row * windows + window] = total / (end - start);
    }
    squares.fill(0);
  };

  let gapRow = 0;
  TRACKS.forEach((name, row) => {
    centre.tracks[name].forEach((ours, channel) => addChannel(ours, tracks[name][channel], gapRow++));
    finishRow(row);
  });
  centre.tracks.direction.forEach((ours, axis) => {
    addChannel(ours, tracks.direction[axis]);
    finishRow(TRACKS.length + axis);
  });
  return { distances, gaps };
}

/** For each window, the first step of the path that lies beyond it. */
function windowEnds(centreFrames: Uint16Array, frames: number): Uint16Array {
  const ends = new Uint16Array(windows);
  const windowsPerFrame = windows / frames;
  for (let step = 0; step < centreFrames.length; step++)
    ends[Math.floor(centreFrames[step] * windowsPerFrame)] = step + 1;
  return ends;
}
