import type { Capture } from '@paraph/contracts';
import { median, resample } from '@paraph/signal';
import { rowOf, type Traits } from '../traits/traits';
import { sliderTraceOf } from './replay';
import { strokesOf, type Stroke } from './strokes';

export const SLIDER_TRAITS = [
  { name: 'length', count: 1, unit: 0.2 },
  { name: 'timing', count: 5, unit: 0.3 },
  { name: 'progress', count: 4, unit: 0.06 },
  { name: 'shape', count: 4, unit: 0.1 },
  // The unit is small enough for a page that measures in shares of its width.
  { name: 'place', count: 4, unit: 1e-3, fickle: true, relative: true },
  { name: 'direction', count: 1, unit: 1, relative: true },
] as const;

/** Touch screens report every 8 to 17 ms, so shorter times are all alike. */
const logMs = (durationMs: number): number => Math.log(durationMs + 5);
/** A stroke has begun at a twentieth of its length, and is as good as over with a twentieth left. */
const PARTS = 20;

function measure(stroke: Stroke, usualGapMs: number) {
  const { timesMs, travelled, length, durationMs, gapMs = usualGapMs } = stroke;
  const [x, y] = [stroke.x, stroke.y].map((column) => Array.from(resample(travelled, column, 5)));
  const reachedMs = resample(
    travelled,
    timesMs.map((time) => time - timesMs[0]),
    PARTS + 1,
  );
  const [begunMs, overMs] = [reachedMs[1], reachedMs[PARTS - 1]];
  const progress = resample(timesMs, travelled, 9);
  const direction = x[4] < x[0] ? -1 : 1;
  const slope = (from: number, to: number): number =>
    Math.atan2(direction * (y[to] - y[from]), Math.abs(x[to] - x[from]));
  return {
    length: [Math.log(length)],
    timing: [
      logMs(durationMs),
      logMs(begunMs),
      logMs(overMs - begunMs),
      logMs(Math.max(0, durationMs - overMs)),
      logMs(gapMs) / 2,
    ],
    progress: [1, 2, 4, 6].map((eighths) => progress[eighths] / length),
    shape: [slope(0, 4), slope(0, 1), slope(3, 4), slope(0, 2) - slope(2, 4)],
    place: [Math.min(x[0], x[4]), x[2], Math.max(x[0], x[4]), y[2]],
    direction: [direction],
  };
}

export function sliderSignalOf(capture: Capture): Traits {
  const strokes = strokesOf(capture);
  const usualGapMs = median(strokes.flatMap(({ gapMs }) => gapMs ?? []));
  return {
    rows: strokes.map((stroke) => rowOf(SLIDER_TRAITS, measure(stroke, usualGapMs))),
    trace: sliderTraceOf(strokes),
  };
}
