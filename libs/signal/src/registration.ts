import { zeros, type Columns } from './columns';
import { Kernel } from './kernel';
import { REGISTRATION_KERNEL_BASE64 } from './registration-kernel.generated';

/** What is left of a path's difference from another after the best affine map, as shares of the path's own size. */
export interface Fit {
  position: number;
  /** The same after smoothing, which takes out noise. */
  smoothed: number;
  /** The same when the other path may only be shifted and scaled. */
  plain: number;
  velocity: number;
  /** About how many times the path swings to and fro where the two overlap. */
  cycles: number;
  /** The share of the longer path that the two have in common. */
  overlap: number;
}

export interface Registration {
  /** Which of the other paths it is. */
  index: number;
  /** With time free to change its pace at every fourth step, at every eighth, and not at all. */
  fits: [free: Fit, stiff: Fit, steady: Fit];
}

interface Exports {
  input: { value: number };
  output: { value: number };
  equations: { value: number };
  setProbe(steps: number, axes: number): void;
  setOther(mayBeTurned: number): void;
  realign(): void;
  refine(segments: number, rounds: number): number;
  roughMisfit(): number;
  measure(): void;
}

const STEPS = { least: 16, most: 128 };
const ROUNDS = { rough: 2, full: 6 };
/** So many of the other paths get a second look. */
const SHORTLIST = 3;
/** A path whose steps then still differ by this share is too far off to be fitted in full. */
const MOST_MISFIT = 0.28;
const EQUATION_VALUES = 32;
const MEMORY_BYTES = 65_536;

const kernel = new Kernel<Exports>(REGISTRATION_KERNEL_BASE64);

/** A path in a byte for each step and axis, one axis after another. It loses its place and size, and no error adds up. */
export function toSteps(path: Columns): Int8Array {
  const count = path[0].length - 1;
  let peak = 0;
  for (const column of path) for (let i = 0; i < count; i++) peak = Math.max(peak, Math.abs(column[i + 1] - column[i]));
  const factor = 126 / (peak || 1);
  const steps = new Int8Array(path.length * count);
  path.forEach((column, axis) => {
    for (let i = 0; i < count; i++) {
      steps[axis * count + i] = Math.round(factor * column[i + 1]) - Math.round(factor * column[i]);
    }
  });
  return steps;
}

/**
 * Registers a path with those few `others` that resemble it most at first sight. Either may be cut short, drift, or
 * change its pace. All come from `toSteps`, and others of another length are left out.
 */
export function register(
  probe: Int8Array,
  others: Int8Array[],
  { axes, mayBeTurned }: { axes: 2 | 3; mayBeTurned: boolean },
): Registration[] {
  const steps = probe.length / axes;
  if (!Number.isInteger(steps) || steps < STEPS.least || steps > STEPS.most) {
    throw new RangeError(`Can register paths of ${STEPS.least} to ${STEPS.most} steps, not ${steps}`);
  }
  const wasm = kernel.with(MEMORY_BYTES);
  const input = new Int8Array(kernel.floats.buffer, wasm.input.value, probe.length);
  const output = kernel.floats.subarray(wasm.output.value / 4);
  const equations = new Float32Array(kernel.floats.buffer, wasm.equations.value, EQUATION_VALUES);
  input.set(probe);
  wasm.setProbe(steps, axes);

  const refineRoughly = (): number => (wasm.refine(steps >> 3, ROUNDS.rough) ? wasm.roughMisfit() : Infinity);

  function firstLook(other: Int8Array, index: number) {
    if (other.length !== probe.length) return [];
    input.set(other);
    wasm.setOther(Number(mayBeTurned));
    const misfit = refineRoughly();
    const map = zeros(EQUATION_VALUES);
    map.set(equations);
    return misfit < Infinity ? { index, misfit, map } : [];
  }

  function fit(segments: number): Fit | undefined {
    if (!wasm.refine(segments, ROUNDS.full)) return undefined;
    wasm.measure();
    const [position, smoothed, plain, velocity, cycles, overlap] = output;
    return { position, smoothed, plain, velocity, cycles, overlap };
  }

  return others
    .flatMap(firstLook)
    .sort((a, b) => a.misfit - b.misfit)
    .slice(0, SHORTLIST)
    .flatMap(({ index, map }): Registration[] => {
      input.set(others[index]);
      equations.set(map);
      wasm.realign();
      if (refineRoughly() > MOST_MISFIT) return [];
      const [free, stiff, steady] = [steps >> 2, steps >> 3, 1].map(fit);
      return free && stiff && steady ? [{ index, fits: [free, stiff, steady] }] : [];
    });
}
