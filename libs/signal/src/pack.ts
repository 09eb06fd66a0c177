import { withScratch, zeros, type Columns } from './columns';
import { stretch } from './resample';

/** Columns in 16 or 8 bits a value, one column after another, for the bus and for storage. */
export interface Packed {
  /** The size of one step, for each column. */
  steps: number[];
  values: Int16Array | Int8Array;
}

const largestOf = (values: Packed['values']): number => 2 ** (8 * values.BYTES_PER_ELEMENT - 1) - 1;
const framesOf = ({ steps, values }: Packed): number => values.length / steps.length;

/** `Math.round` branches on the fraction, which makes it several times slower on a signal. */
const rounded = (value: number): number => Math.floor(value + 0.5);

export function pack(columns: Columns, bits: 8 | 16 = 16): Packed {
  const frames = columns[0].length;
  const values = new (bits === 8 ? Int8Array : Int16Array)(columns.length * frames);
  const steps = columns.map((column, channel) => packColumn(column, values, channel * frames));
  return { steps, values };
}

/** Gives the size of the step. */
function packColumn(column: Float32Array, values: Packed['values'], start: number): number {
  let peak = 0;
  for (let i = 0; i < column.length; i++) if (Math.abs(column[i]) > peak) peak = Math.abs(column[i]);
  const step = peak / largestOf(values) || 1;
  for (let i = 0; i < column.length; i++) values[start + i] = rounded(column[i] / step);
  return step;
}

export function unpack(packed: Packed): Columns {
  return packed.steps.map((step, channel) => addColumn(zeros(framesOf(packed)), packed.values, channel, step));
}

function addColumn(total: Float32Array, values: Packed['values'], channel: number, factor: number): Float32Array {
  const { length } = total;
  const start = channel * length;
  // The two loops are alike on purpose: one loop that met both kinds of array would check the kind for each value.
  if (values instanceof Int8Array) for (let i = 0; i < length; i++) total[i] += factor * values[start + i];
  else for (let i = 0; i < length; i++) total[i] += factor * values[start + i];
  return total;
}

/**
 * The weighted sum of `first` and `others`, with the frames of `first`. The others are all equally long, and are
 * stretched to fit. `shares` has the weight of `first` and then theirs.
 */
export function blendPacked(first: Packed, others: Packed[], shares: number[]): Packed {
  const frames = framesOf(first);
  const values = new Int16Array(first.values.length);
  const steps = first.steps.map((step, channel) =>
    withScratch(() => {
      const theirs = zeros(framesOf(others[0]));
      others.forEach((other, k) => addColumn(theirs, other.values, channel, shares[k + 1] * other.steps[channel]));
      const total = addColumn(stretch(theirs, frames), first.values, channel, shares[0] * step);
      return packColumn(total, values, channel * frames);
    }),
  );
  return { steps, values };
}
