import fc from 'fast-check';
import * as signal from './index';

const { blendPacked, mean, pack, sum, tabulate, unpack, withScratch, zeros } = signal;
const wave = (hz, frames = 400, rateHz = 100) => tabulate(frames, (i) => Math.sin((2 * Math.PI * hz * i) / rateHz));
const worstGap = (a, b) => Math.max(...signal.difference(a, b).map(Math.abs));
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });

describe('repair', () => {
  it('makes any stamps advance', () => {
    check(fc.array(fc.integer({ min: 0, max: 50 }), { minLength: 2 }), (t) => {
      const times = signal.repairTimes(t);
      expect(times.every((time, i) => i === 0 || time > times[i - 1])).toBe(true);
    });
  });

  it('puts a run that was stamped too early back in its place', () => {
    expect([...signal.repairTimes([100, 120, 140, -600, -580, 200, 220])]).toEqual([0, 20, 40, 60, 80, 100, 120]);
  });

  it('spreads samples that share a stamp', () => {
    expect([...signal.repairTimes([0, 0, 20, 20, 40])]).toEqual([0, 10, 20, 30, 40]);
  });

  it('finds the samples that were tracked', () => {
    expect(
      signal.trackedSamples([
        [1, 0, 0],
        [1, 0, 2],
      ]),
    ).toEqual([0, 2]);
  });

  it('removes a spike, and leaves a step', () => {
    const ramp = Array.from({ length: 50 }, (_, i) => i + (i > 30 ? 500 : 0));
    expect([...signal.removeSpikes(ramp.with(10, 9999))]).toEqual(ramp);
  });

  it('shortens only long gaps', () => {
    const [, short, long] = signal.shortenGaps([0, 150, 5150], 200);
    expect(short).toBe(150);
    expect(long).toBeGreaterThan(350);
    expect(long).toBeLessThan(800);
  });
});

describe('resampling', () => {
  it('follows a line through uneven times', () => {
    expect([...signal.resample([0, 1, 7, 8], [0, 2, 14, 16], 5)]).toEqual([0, 4, 8, 12, 16]);
  });

  it('stretches a part', () => {
    expect([...signal.stretch([0, 10, 20, 30], 3, 1, 2)]).toEqual([10, 15, 20]);
  });

  it('forgets the timing when it goes by length', () => {
    const [even] = signal.resampleByLength([tabulate(200, (i) => (i / 199) ** 3)], 11);
    expect(
      worstGap(
        even,
        tabulate(11, (i) => i / 10),
      ),
    ).toBeLessThan(0.01);
  });
});

describe('filters', () => {
  it('pass slow movement without delay, and stop fast noise', () => {
    expect(worstGap(signal.lowPass(wave(2), 10, 100), wave(2))).toBeLessThan(0.02);
    expect(signal.deviation(signal.lowPass(wave(30), 10, 100).subarray(20, 380))).toBeLessThan(0.01);
  });

  it('average over as many frames as there are', () => {
    expect([...signal.movingMean(Float32Array.of(0, 6, 0, 12), 1)]).toEqual([3, 2, 6, 6]);
  });

  it('find the movement between rests, however long', () => {
    const activity = tabulate(5000, (i) => (i >= 100 && i <= 200 ? 1 : 0.002));
    expect(signal.activeSpan(activity, 0.05)).toEqual({ from: 100, to: 200 });
  });
});

describe('posture', () => {
  const curve = [wave(1), wave(1.5), wave(2.5)];
  const angle = fc.integer({ min: -60, max: 60 }).map((hundredths) => hundredths / 100);

  it('finds the rotation between two curves', () => {
    check(angle, angle, angle, (x, y, z) => {
      const turned = signal.rotate(curve, signal.rotationAbout(x, y, z));
      const left = signal.compose(signal.bestRotation(turned, curve), signal.rotationAbout(x, y, z));
      expect(signal.angleOf(left)).toBeLessThan(0.15 * Math.hypot(x, y, z) + 1e-3);
    });
  });

  it('finds the direction of a line', () => {
    check(angle, (turn) => {
      expect(signal.principalAngle(signal.turn([wave(1), new Float32Array(400)], turn))).toBeCloseTo(turn, 3);
    });
  });

  it('removes gravity from a phone that only tilts', () => {
    const tilt = signal.rescale(wave(1), 0.5);
    const zeros = new Float32Array(400);
    const gravity = [zeros, tilt.map((a) => 9.81 * Math.cos(a)), tilt.map((a) => -9.81 * Math.sin(a))];
    const turning = [signal.rescale(signal.derivative(tilt), 100), zeros, zeros];
    expect(Math.max(...signal.magnitude(signal.removeGravity(gravity, turning, 100)))).toBeLessThan(0.05);
  });
});

describe('packing', () => {
  it('keeps each column to 16 bits of its own range', () => {
    const columns = [signal.rescale(wave(1), 1000), signal.rescale(wave(2), 0.001), new Float32Array(400)];
    const gaps = signal.unpack(signal.pack(columns)).map((column, i) => worstGap(column, columns[i]));
    expect(gaps[0]).toBeLessThan(0.02);
    expect(gaps[1]).toBeLessThan(2e-8);
    expect(gaps[2]).toBe(0);
  });
});

describe('seededRandom', () => {
  it('repeats itself, and starts far apart for neighbouring seeds', () => {
    expect(signal.seededRandom(1, 2).normal()).toBe(signal.seededRandom(1, 2).normal());
    expect(signal.deviation(tabulate(50, (seed) => signal.seededRandom(seed).uniform()))).toBeGreaterThan(0.2);
  });
});

describe('scratch memory', () => {
  it('gives out zeros that overlap nothing, even beyond its size, and wipes them afterwards', () => {
    const kept = zeros(4).fill(7);
    const temporary = withScratch(() => {
      const columns = [4, 100_000, 100_000, 100_000].map((length, i) => {
        const column = withScratch(() => zeros(length));
        expect(sum(column)).toBe(0);
        return column.fill(i + 1);
      });
      expect(columns.map(mean)).toEqual([1, 2, 3, 4]);
      return columns[0];
    });
    expect([sum(temporary), sum(kept)]).toEqual([0, 28]);
  });

  it('is left behind by work that throws', () => {
    expect(() => withScratch(() => JSON.parse('{'))).toThrow();
    const kept = zeros(4).fill(7);
    withScratch(() => zeros(4).fill(1));
    expect(sum(kept)).toBe(28);
  });
});

it('blends packed columns of different rates and widths', () => {
  const ramp = (length, top) => tabulate(length, (i) => (top * i) / (length - 1));
  const first = pack([ramp(9, 8), ramp(9, -80)]);
  const others = [pack([ramp(5, 16), ramp(5, 0)], 8), pack([ramp(5, 32), ramp(5, 40)], 8)];
  const blended = unpack(blendPacked(first, others, [0.5, 0.25, 0.25]));
  [ramp(9, 16), ramp(9, -30)].forEach((expected, channel) =>
    expected.forEach((value, i) => expect(blended[channel][i]).toBeCloseTo(value, 1)),
  );
});
