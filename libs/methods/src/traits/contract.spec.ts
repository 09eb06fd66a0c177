import { Problem } from '@paraph/contracts';
import { decode, encode } from 'cbor-x';
import fc from 'fast-check';
import { fingerPoses } from '../finger-poses';
import { handGeometry } from '../hand-geometry';
import { sliders } from '../sliders';
import { syntheticHand } from '../synthetic/hand';
import { syntheticSliderUser } from '../synthetic/slider-user';

const number = fc.oneof(fc.integer({ min: -90, max: 90 }), fc.constantFrom(0, 1e-300, 1e15, -1e15));
const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const times = (length) => fc.oneof(list(number, length), fc.constant(Array.from({ length }, (_, i) => 40 * i)));
const anyHand = fc.record({
  kind: fc.constant('hand'),
  t: times(20),
  joints: list(list(fc.oneof({ arbitrary: fc.integer({ min: -60, max: 60 }), weight: 20 }, number), 63), 20),
});
const anyTouch = fc.record({
  kind: fc.constant('touch'),
  t: times(15),
  x: list(number, 15),
  y: list(number, 15),
  stroke: fc.constant(Array.from({ length: 15 }, (_, i) => Math.floor(i / 3))),
});

const hand = (seed) => syntheticHand(seed, { rateHz: 30 });

describe.each([
  ['hand-geometry', handGeometry, (seed, n) => hand(seed).typing('4071', n), anyHand],
  ['finger-poses', fingerPoses, (seed, n) => hand(seed).posing(['1100', '0000', '1001'], n), anyHand],
  ['sliders', sliders, (seed, n) => syntheticSliderUser(seed).sample(n), anyTouch],
])('%s', (_name, method, attempt, anyCapture) => {
  const signals = Array.from({ length: 12 }, (_, n) => method.normalise(attempt(1, n)));
  const { template } = method.enrol(signals.slice(0, method.uses.passcode.samples), { purpose: 'passcode' });

  it('scores the same after storage', () => {
    const stored = (value) => decode(encode(value));
    const probe = method.normalise(attempt(2, 0));
    const model = method.train?.(
      template,
      [3, 4, 5, 6].map((seed) => ({ samples: [method.normalise(attempt(seed, 0))] })),
    );
    expect(method.matcher(stored(template), stored({ model }))(stored(probe)).score).toBe(
      method.matcher(template, { model })(probe).score,
    );
  });

  it('enrols a single sample for measuring', () => {
    const single = method.enrol([signals[0]], { purpose: 'passcode' }).template;
    expect(method.matcher(single, {})(signals[1]).informedScore).toBeGreaterThan(0);
  });

  it('gives any capture a low score or a bad-capture problem', () => {
    const match = method.matcher(template, {});
    let scored = 0;
    const check = (capture) => {
      try {
        expect(match(method.normalise(capture)).informedScore).toBeLessThan(1.5);
        scored++;
      } catch (error) {
        if (!(error instanceof Problem && error.code === 'bad-capture')) throw error;
      }
    };
    fc.assert(fc.property(anyCapture, check), { seed: 1, numRuns: 40 });
    expect(scored).toBeGreaterThan(5);
  });
});
