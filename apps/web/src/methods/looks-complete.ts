import type { Capture, TouchCapture } from '@paraph/contracts';

/** Honest repeats of a passcode nearly always have this much of the ink of the shortest before them. */
const LEAST_SHARE = 0.8;

function inkLength({ x, y, stroke }: TouchCapture): number {
  let length = 0;
  for (let i = 1; i < stroke.length; i++) {
    if (stroke[i] === stroke[i - 1]) length += Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]);
  }
  return length;
}

/** Whether a sample has about as much ink as the earlier ones. A first sample never looks complete. */
export function looksComplete(soFar: TouchCapture, earlier: Capture[]): boolean {
  const lengths = earlier.flatMap((sample) => (sample.kind === 'touch' ? inkLength(sample) : []));
  return lengths.some((length) => inkLength(soFar) >= LEAST_SHARE * length);
}
