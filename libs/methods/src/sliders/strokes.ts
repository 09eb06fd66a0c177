import { Problem, type Capture, type TouchCapture } from '@paraph/contracts';
import { repairTimes } from '@paraph/signal';

const SLIDERS = 5;

/** One slider's drag. Its times count from the start of the capture. */
export interface Stroke {
  timesMs: number[];
  x: number[];
  y: number[];
  /** The way along the stroke up to each sample. */
  travelled: number[];
  length: number;
  durationMs: number;
  /** The pause before it. The first stroke has none. */
  gapMs?: number;
}

export function strokesOf(capture: Capture): Stroke[] {
  const { t, x, y, stroke } = capture as TouchCapture;
  const starts = stroke.map((_, i) => i).filter((i) => stroke[i] !== stroke[i - 1]);
  if (starts.length !== SLIDERS) {
    throw new Problem('bad-capture', `Each of ${SLIDERS} sliders takes one stroke, but there are ${starts.length}`);
  }
  const timesMs = Array.from(repairTimes(t));
  return starts.map((from, slider) => {
    const to = starts[slider + 1] ?? t.length;
    const travelled = [0];
    let length = 0;
    for (let i = from + 1; i < to; i++) {
      length += Math.sqrt((x[i] - x[i - 1]) ** 2 + (y[i] - y[i - 1]) ** 2);
      travelled.push(length);
    }
    if (length === 0)
      throw new Problem('bad-capture', `Slider ${slider + 1} was not moved`, {
        messageId: 'slider-unmoved',
        parameters: { place: slider + 1 },
      });
    return {
      timesMs: timesMs.slice(from, to),
      x: x.slice(from, to),
      y: y.slice(from, to),
      travelled,
      length,
      durationMs: timesMs[to - 1] - timesMs[from],
      gapMs: from ? timesMs[from] - timesMs[from - 1] : undefined,
    };
  });
}
