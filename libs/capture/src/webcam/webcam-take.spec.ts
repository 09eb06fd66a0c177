import { jest } from '@jest/globals';
import { parseCapture } from '@paraph/contracts';
import { seededRandom } from '@paraph/signal';
import { watchWebcam } from './webcam-take';

const ASPECT = 4 / 3;
const PICTURE_MM = 600;
const span = (values) => Math.max(...values) - Math.min(...values);

/** MediaPipe's result for a flat hand, `right` and `up` mm from the middle as its owner sees it, with jitter. */
function seen(random, right, up) {
  const shape = Array.from({ length: 21 }, (_, joint) => [20 * Math.floor((joint - 1) / 4), 35 * ((joint - 1) % 4)]);
  const size = 1 + random.normal(0.02);
  return {
    landmarks: shape.map(([x, y]) => ({
      x: 0.5 - (right + x + random.normal(0.7)) / PICTURE_MM,
      y: 0.5 - (ASPECT * (up + y + random.normal(0.7))) / PICTURE_MM,
      z: 0,
    })),
    worldLandmarks: shape.map(([x, y]) => ({ x: (-size * x) / 1000, y: (-size * y) / 1000, z: random.normal(0.005) })),
  };
}

/** Plays places of the hand, or `null` for none, at 30 frames a second. */
function film(options, places) {
  const random = seededRandom(1);
  const { take, see } = watchWebcam(ASPECT, options);
  places.forEach((place, frame) => see((1000 * frame) / 30, place ? seen(random, ...place) : undefined));
  return take;
}

const still = (place) => Array(40).fill(place);
const upAndRight = Array.from({ length: 51 }, (_, i) => [4 * i, 2 * i]);

describe('a webcam', () => {
  beforeEach(() => jest.useFakeTimers());

  it('records writing in mm, and inks it as in a mirror', async () => {
    const ink = [];
    const places = [...still(null), ...still([0, 0]), ...upAndRight, ...[1, 2].flatMap(() => still([200, 100]))];
    const { sensor, capture } = await film({ kind: 'air', onPoint: (point) => ink.push(point) }, places).result;
    const { x, y, palmX } = parseCapture(capture);

    expect(sensor).toBe('webcam');
    expect(x.at(-1) - x[0]).toBeCloseTo(200, -1.2);
    expect(y.at(-1) - y[0]).toBeCloseTo(100, -1.2);
    expect(span(palmX.slice(-5))).toBeLessThan(4);
    expect(ink.at(-1).x).toBeGreaterThan(ink[0].x);
    expect(ink.at(-1).y).toBeLessThan(ink[0].y);
  });

  it('fails when the hand leaves the picture while writing', async () => {
    const take = film({ kind: 'air' }, [...still([0, 0]), ...upAndRight, ...still(null)]);
    await expect(take.result).rejects.toMatchObject({ code: 'tracking-lost' });
  });

  it('records a hand until told to stop, and says when it is out of view', async () => {
    const [tracking, frames] = [[], []];
    const told = { onTracking: (tracked) => tracking.push(tracked), onFrame: (joints) => frames.push(joints) };
    const take = film({ kind: 'hand', ...told }, [null, ...still([0, 0]), null, ...still([0, 0]), ...still(null)]);
    take.finish();
    const { joints } = parseCapture((await take.result).capture);

    expect(tracking).toEqual([false, true, false]);
    expect([joints.length, frames.length, joints[0].length]).toEqual([80, 80, 63]);
  });

  it('says when the pictures stop coming', () => {
    const tracking = [];
    film({ kind: 'air', onTracking: (tracked) => tracking.push(tracked) }, still([0, 0]));
    jest.advanceTimersByTime(2000);
    expect(tracking).toEqual([true, false]);
  });
});
