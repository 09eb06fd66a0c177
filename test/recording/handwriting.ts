import type { TouchCapture } from '@paraph/contracts';
import { seededRandom } from '@paraph/signal';

/** The word "mellow" in one cursive stroke. Each point is `x,y` in tenths of a small letter's height, with y up. */
const LETTERS = [
  '0,5 3,10 4,6 4,0 6,8 9,10 10,6 10,0 12,8 15,10 16,6 16,1 19,0',
  '24,4 26,8 24,10 22,6 24,1 28,1',
  '34,10 36,19 34,22 32,16 32,4 35,0',
  '42,9 45,19 43,22 41,16 41,4 44,0',
  '49,5 53,10 50,6 51,1 55,1 57,6 55,10 53,8 57,7 61,10',
  '61,4 63,0 66,3 67,8 67,3 70,0 73,4 73,10 75,8 79,9',
];
const POINTS = LETTERS.flatMap((letter) => letter.split(' ').map((point) => point.split(',').map(Number)));
const SLANT = 0.25;
const PIXELS_IN_A_TENTH = 7;
/** The points lie closer together in the bends, so at an even beat the pen slows there, as a hand does. */
const BEAT_MS = 64;
const SAMPLES_IN_A_BEAT = 5;

/** A Catmull-Rom spline, between the middle two of four values. */
const spline = ([a, b, c, d]: number[], u: number): number =>
  b + 0.5 * u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));

/** One repeat of the word, which differs from every other in its shape and its pace. */
export function writeWord(repeat: number): TouchCapture {
  const random = seededRandom(repeat);
  const points = POINTS.map(([x, y]) => [x + SLANT * y + random.normal(0.45), -y + random.normal(0.7)]);
  const capture: TouchCapture = { kind: 'touch', t: [], x: [], y: [], stroke: [] };
  let timeMs = 0;
  for (let i = 0; i < points.length - 1; i++) {
    const around = [points[i - 1] ?? points[i], points[i], points[i + 1], points[i + 2] ?? points[i + 1]];
    const [xs, ys] = [0, 1].map((axis) => around.map((point) => PIXELS_IN_A_TENTH * point[axis]));
    const stepMs = (BEAT_MS * Math.exp(random.normal(0.15))) / SAMPLES_IN_A_BEAT;
    for (let step = 0; step < SAMPLES_IN_A_BEAT; step++, timeMs += stepMs) {
      capture.t.push(timeMs);
      capture.x.push(spline(xs, step / SAMPLES_IN_A_BEAT));
      capture.y.push(spline(ys, step / SAMPLES_IN_A_BEAT));
      capture.stroke.push(0);
    }
  }
  return capture;
}
