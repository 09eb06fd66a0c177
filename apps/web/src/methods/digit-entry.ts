import type { LiveSensor, Recording } from '@paraph/capture';
import type { TouchCapture } from '@paraph/contracts';

/** Digits are scaled to a box of this width, since the matcher compares their size and screens differ. */
const BOX_WIDTH = 240;
/** A longer lift is recorded as this long, so that no hesitation can make a digit exceed a capture's 60 s. */
const LONGEST_LIFT_MS = 3000;

/** Anything smaller is a tap, which is kept as part of a digit but is no digit by itself. */
const LEAST_EXTENT = 10;

export interface Stroke extends Recording<'touch'> {
  startMs: number;
}

export interface Digit {
  sensor: LiveSensor;
  /** 0 for the left box, 1 for the right. */
  box: number;
  capture: TouchCapture;
  /** When its last stroke ended. */
  endMs: number;
}

function extended({ capture: first, endMs }: Digit, next: TouchCapture, startMs: number): TouchCapture {
  const offsetMs = first.t[first.t.length - 1] + Math.min(Math.max(startMs - endMs, 1), LONGEST_LIFT_MS);
  const number = first.stroke[first.stroke.length - 1] + 1;
  return {
    kind: 'touch',
    t: [...first.t, ...next.t.map((time) => time + offsetMs)],
    x: [...first.x, ...next.x],
    y: [...first.y, ...next.y],
    stroke: [...first.stroke, ...next.stroke.map(() => number)],
    ...(first.pressure && next.pressure && { pressure: [...first.pressure, ...next.pressure] }),
  };
}

export const isTap = ({ capture: { x, y } }: Digit): boolean =>
  x.every((_, i) => Math.hypot(x[i] - x[0], y[i] - y[0]) < LEAST_EXTENT);

/** The box in which a stroke begins, by its share of the pad's width. */
export const boxAt = (share: number): number => Number(share >= 0.5);

/**
 * Adds a stroke to the digits on a pad of two boxes. It belongs to the last digit if it begins in that digit's box, and
 * otherwise starts the next. Time plays no part: a pause within a 5 is often longer than one between two digits.
 */
export function withStroke(digits: Digit[], { sensor, capture, startMs }: Stroke, padWidthPx: number): Digit[] {
  const last = digits.at(-1);
  const box = boxAt(capture.x[0] / padWidthPx);
  if (last && isTap(last) && (last.box !== box || last.sensor !== sensor)) {
    return withStroke(digits.slice(0, -1), { sensor, capture, startMs }, padWidthPx);
  }
  // A hand that rests on the screen between a pen's strokes is no digit, and a pen takes over from one.
  if (last && last.sensor !== sensor) {
    return sensor === 'pen' ? withStroke([], { sensor, capture, startMs }, padWidthPx) : digits;
  }
  const scale = (2 * BOX_WIDTH) / padWidthPx;
  const inBox = {
    ...capture,
    x: capture.x.map((x) => x * scale - box * BOX_WIDTH),
    y: capture.y.map((y) => y * scale),
  };
  const digit = { sensor, box, endMs: startMs + capture.t[capture.t.length - 1] };
  return last?.box === box
    ? [...digits.slice(0, -1), { ...digit, capture: extended(last, inBox, startMs) }]
    : [...digits, { ...digit, capture: inBox }];
}
