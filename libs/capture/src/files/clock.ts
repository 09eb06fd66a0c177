import { median, pairs } from 'd3-array';
import type { ReadOptions } from './options';
import { factorOf } from './units';
import { quoted, Unreadable } from './unreadable';

/** From 4 to 2,000 samples a second. That spans less than a factor of 1,000, so one unit at most can fit. */
export const isPlausibleStep = (stepMs: number): boolean => stepMs >= 0.5 && stepMs <= 250;

/** The usual time from one sample to the next, leaving out repeated and backward stamps. */
export const usualStep = (times: number[]): number | undefined =>
  median(pairs(times, (earlier, later) => later - earlier).filter((step) => step > 0));

function deducedUnit(times: number[], options: ReadOptions): string {
  const step = usualStep(times);
  if (step === undefined) return 'ms';
  const unit = ['s', 'ms', 'us', 'ns'].find((candidate) => isPlausibleStep(step * (factorOf(candidate, 'time') ?? 0)));
  // Steps of exactly 1 may as well be a count of frames.
  if (!unit || step === 1)
    throw new Unreadable(`the time has no unit, and its steps of ${step} leave it open`, ['timeUnit']);
  options.onNote?.(`the time has no unit; read as ${unit}, the only one that gives a sensor's rate`, 'timeUnit');
  return unit;
}

/** Converts times in the unit that the file declares, or else the options, or else the only one that makes sense. */
export function inMilliseconds(times: number[], declared: string | undefined, options: ReadOptions): number[] {
  const unit = factorOf(declared, 'time') ? declared : (options.timeUnit ?? declared ?? deducedUnit(times, options));
  const factor = factorOf(unit, 'time');
  if (!factor) throw new Unreadable(`${quoted(unit ?? '')} is no known unit of time`, ['timeUnit']);
  return times.map((time) => time * factor);
}

/** Times for samples that have none. */
export function evenTimes(count: number, rate: number | undefined): number[] {
  if (count === 1) return [0];
  if (!rate) throw new Unreadable('has no time for its samples', ['rate']);
  return Array.from({ length: count }, (_, index) => (1000 * index) / rate);
}
