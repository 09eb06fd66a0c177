import { integral, magnitude, derivative, zeros, type Columns } from './columns';

/** `frames` evenly spaced values from the first time to the last, interpolated. The times must not go backwards. */
export function resample(times: ArrayLike<number>, column: ArrayLike<number>, frames: number): Float32Array {
  const result = zeros(frames);
  const last = times.length - 1;
  if (last === 0) return result.fill(column[0]);
  const step = (times[last] - times[0]) / Math.max(1, frames - 1);
  for (let frame = 0, i = 0; frame < frames; frame++) {
    const time = times[0] + frame * step;
    while (i < last - 1 && times[i + 1] < time) i++;
    const share = (time - times[i]) / (times[i + 1] - times[i] || 1);
    result[frame] = share < 1 ? column[i] + share * (column[i + 1] - column[i]) : column[i + 1];
  }
  return result;
}

/** An evenly sampled column at another length, or only its part between two (fractional) frames. */
export function stretch(column: ArrayLike<number>, frames: number, from = 0, to = column.length - 1): Float32Array {
  const result = zeros(frames);
  const step = (to - from) / Math.max(1, frames - 1);
  const last = column.length - 1;
  for (let frame = 0; frame < frames; frame++) {
    const place = from + frame * step;
    const below = place | 0;
    result[frame] = below < last ? column[below] + (place - below) * (column[below + 1] - column[below]) : column[last];
  }
  return result;
}

/** Frames evenly spaced along the curve, which keeps its shape and forgets its timing. */
export function resampleByLength(columns: Columns, frames: number): Columns {
  const travelled = integral(magnitude(columns.map(derivative)));
  return columns.map((column) => resample(travelled, column, frames));
}
