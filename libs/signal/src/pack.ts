import { zeros, type Columns } from './columns';

/** Columns in 16 or 8 bits a value, one column after another, for the bus and for storage. */
export interface Packed {
  /** The size of one step, for each column. */
  steps: number[];
  values: Int16Array | Int8Array;
}

export function pack(columns: Columns, bits: 8 | 16 = 16): Packed {
  const frames = columns[0].length;
  const values = new (bits === 8 ? Int8Array : Int16Array)(columns.length * frames);
  const largest = 2 ** (bits - 1) - 1;
  const steps = columns.map((column, channel) => {
    let peak = 0;
    for (let i = 0; i < frames; i++) peak = Math.max(peak, Math.abs(column[i]));
    const step = peak / largest || 1;
    for (let i = 0; i < frames; i++) values[channel * frames + i] = Math.round(column[i] / step);
    return step;
  });
  return { steps, values };
}

export function unpack({ steps, values }: Packed): Columns {
  const frames = values.length / steps.length;
  return steps.map((step, channel) => {
    const column = zeros(frames);
    for (let i = 0; i < frames; i++) column[i] = values[channel * frames + i] * step;
    return column;
  });
}
