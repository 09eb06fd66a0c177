import { register, type Fit, type Registration } from '@paraph/signal';

/**
 * Four ways to sum up what is left between two registered paths. A change to a recording shows in some and hardly in
 * others, while a hand differs from itself in all of them.
 */
interface Misfits {
  /** Of all fits and measures. It is low after several small changes. */
  overall: number;
  /** These two are low after any change of geometry and pace, and `velocity` even after a slow bend. */
  position: number;
  velocity: number;
  /** It is low after noise, however strong, because noise changes neither geometry nor pace. */
  denoised: number;
}

export interface Comparison {
  axes: 2 | 3;
  /** Whether to look for copies that are turned far. That finds fewer of those that are cut short. */
  mayBeTurned: boolean;
  /** The misfits at a distance of 1. The more a path swings to and fro, the less closely a hand repeats it. */
  unitsAt(cycles: number): Misfits;
}

/** Few honest repeats of more intricate paths were measured, so the units grow no further. */
const MOST_CYCLES = 10;
const MISFITS = ['overall', 'position', 'velocity', 'denoised'] as const;

/** A short piece of one gesture fits some piece of another by chance. */
const LEAST_OVERLAP = 0.6;

function geometricMean(fits: Fit[], measures: (keyof Fit)[]): number {
  let product = 1;
  for (const fit of fits) for (const measure of measures) product *= fit.overlap < LEAST_OVERLAP ? 1 : fit[measure];
  return product ** (1 / (fits.length * measures.length));
}

function misfitsOf([free, stiff, steady]: Registration['fits']): Misfits {
  return {
    overall: geometricMean([free, stiff, steady], ['position', 'smoothed', 'plain', 'velocity']),
    position: geometricMean([free, stiff], ['position', 'smoothed']),
    velocity: geometricMean([free, stiff], ['velocity']),
    denoised: geometricMean([steady], ['smoothed', 'plain']),
  };
}

/** How far a path lies from the nearest few of the earlier ones, by whichever misfit is least in its unit. */
export function distancesTo(
  path: Int8Array,
  earlier: Int8Array[],
  comparison: Comparison,
): { index: number; distance: number }[] {
  return register(path, earlier, comparison).map(({ index, fits }) => {
    const misfits = misfitsOf(fits);
    const units = comparison.unitsAt(Math.min(fits[0].cycles, MOST_CYCLES));
    return { index, distance: Math.min(...MISFITS.map((name) => misfits[name] / units[name])) };
  });
}

export const leastOf = (distances: { distance: number }[]): number =>
  Math.min(...distances.map(({ distance }) => distance));
