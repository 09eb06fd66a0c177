import { zeros } from './columns';

/** How many of the cut-off's periods the filter needs to settle before it reaches the signal. */
const SETTLING_PERIODS = 1.5;

/**
 * A second-order Butterworth low-pass filter, run forwards and backwards so that nothing is delayed. The ends are
 * continued by point reflection, which keeps their position and slope.
 */
export function lowPass(column: Float32Array, cutoffHz: number, rateHz: number): Float32Array {
  const last = column.length - 1;
  if (cutoffHz >= rateHz / 2 || last < 2) return column.slice();
  const margin = Math.min(last, Math.ceil((SETTLING_PERIODS * rateHz) / cutoffHz));
  const padded = zeros(column.length + 2 * margin);
  padded.set(column, margin);
  for (let i = 1; i <= margin; i++) {
    padded[margin - i] = 2 * column[0] - column[i];
    padded[margin + last + i] = 2 * column[last] - column[last - i];
  }
  const warped = Math.tan((Math.PI * cutoffHz) / rateHz);
  butterworth(padded, warped, 1);
  butterworth(padded, warped, -1);
  return padded.subarray(margin, margin + column.length);
}

function butterworth(values: Float32Array, warped: number, step: 1 | -1): void {
  const scale = 1 / (1 + Math.SQRT2 * warped + warped * warped);
  const gain = warped * warped * scale;
  const feedback1 = 2 * (warped * warped - 1) * scale;
  const feedback2 = (1 - Math.SQRT2 * warped + warped * warped) * scale;
  const first = step > 0 ? 0 : values.length - 1;
  const start = values[first];
  // Each output waits for the one before, so that one enters the sum last.
  for (let i = first, in1 = 0, in2 = 0, out1 = 0, out2 = 0; i >= 0 && i < values.length; i += step) {
    const input = values[i] - start;
    const output = gain * (input + 2 * in1 + in2) - feedback2 * out2 - feedback1 * out1;
    in2 = in1;
    in1 = input;
    out2 = out1;
    out1 = output;
    values[i] = output + start;
  }
}

/** The mean over `radius` frames to each side, or as many as there are. It never overshoots. */
export function movingMean(column: Float32Array, radius: number): Float32Array {
  const result = zeros(column.length);
  for (let i = 0, from = 0, to = 0, total = 0; i < column.length; i++) {
    while (to < column.length && to <= i + radius) total += column[to++];
    while (from < i - radius) total -= column[from++];
    result[i] = total / (to - from);
  }
  return result;
}
