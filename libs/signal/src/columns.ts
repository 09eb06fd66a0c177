/** A signal as one array for each channel, all equally long. An index into them is a frame. */
export type Columns = Float32Array[];

const SLAB_VALUES = 4096;
let slab = new ArrayBuffer(0);
let slabBytesUsed = 0;

/** Enough for any one match. What does not fit is allocated as usual. */
const SCRATCH_VALUES = 2 ** 18;
let scratch: ArrayBuffer | undefined;
/** How many of its values have been given out, or -1 outside `withScratch`. */
let scratchUsed = -1;

/**
 * A new column. A match makes hundreds, and memory of its own for each costs more than the arithmetic, so short ones are
 * cut from a slab, as Node's buffers are. No part of a slab is given out twice, and a column that is kept keeps its slab.
 */
export function zeros(length: number): Float32Array {
  if (scratch && scratchUsed >= 0 && scratchUsed + length <= SCRATCH_VALUES) {
    scratchUsed += length;
    return new Float32Array(scratch, Float32Array.BYTES_PER_ELEMENT * (scratchUsed - length), length);
  }
  if (length > SLAB_VALUES / 4) return new Float32Array(length);
  const bytes = Float32Array.BYTES_PER_ELEMENT * length;
  if (slabBytesUsed + bytes > slab.byteLength) {
    slab = new ArrayBuffer(Float32Array.BYTES_PER_ELEMENT * SLAB_VALUES);
    slabBytesUsed = 0;
  }
  const column = new Float32Array(slab, slabBytesUsed, length);
  slabBytesUsed += bytes;
  return column;
}

/**
 * Runs work whose columns are all temporary: they are wiped when it returns, so its result must hold none. Their memory
 * is used again and again, which spares the garbage collector half a megabyte for each sign-in.
 */
export function withScratch<Result>(work: () => Result): Result {
  if (scratchUsed >= 0) return work();
  scratch ??= new ArrayBuffer(Float32Array.BYTES_PER_ELEMENT * SCRATCH_VALUES);
  scratchUsed = 0;
  try {
    return work();
  } finally {
    new Float32Array(scratch, 0, scratchUsed).fill(0);
    scratchUsed = -1;
  }
}

/** `Float32Array.from` with a callback is several times slower than this. */
export function tabulate(length: number, valueAt: (frame: number) => number): Float32Array {
  const column = zeros(length);
  for (let i = 0; i < length; i++) column[i] = valueAt(i);
  return column;
}

/** `(value - offset) * factor` at each frame. */
export function rescale(column: Float32Array, factor: number, offset = 0): Float32Array {
  const result = zeros(column.length);
  for (let i = 0; i < result.length; i++) result[i] = (column[i] - offset) * factor;
  return result;
}

/** Change per frame, by central differences. */
export function derivative(column: Float32Array): Float32Array {
  const last = column.length - 1;
  const result = zeros(column.length);
  if (last < 1) return result;
  for (let i = 1; i < last; i++) result[i] = (column[i + 1] - column[i - 1]) / 2;
  result[0] = column[1] - column[0];
  result[last] = column[last] - column[last - 1];
  return result;
}

/** The running sum. */
export function integral(column: Float32Array): Float32Array {
  const result = zeros(column.length);
  for (let i = 0, total = 0; i < result.length; i++) result[i] = total += column[i];
  return result;
}

/** The Euclidean length of each frame. */
export function magnitude(columns: Columns): Float32Array {
  const { length } = columns[0];
  const result = zeros(length);
  if (columns.length === 3) {
    // The usual case, in one pass.
    const [x, y, z] = columns;
    for (let i = 0; i < length; i++) result[i] = Math.sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
    return result;
  }
  for (const column of columns) for (let i = 0; i < length; i++) result[i] += column[i] * column[i];
  for (let i = 0; i < length; i++) result[i] = Math.sqrt(result[i]);
  return result;
}

/** `a - factor * b` at each frame. */
export function difference(a: Float32Array, b: Float32Array, factor = 1): Float32Array {
  const result = zeros(a.length);
  for (let i = 0; i < result.length; i++) result[i] = a[i] - factor * b[i];
  return result;
}
