import { acceptsAll, SUPPLEMENT_CEILING } from '../fuse';
import { syntheticSliderUser } from '../synthetic/slider-user';
import { sliders } from './index';

const context = { purpose: 'passcode' };
const drag = (seed, n) => syntheticSliderUser(seed).sample(n);
const samplesOf = (seed) => Array.from({ length: 10 }, (_, n) => sliders.normalise(drag(seed, n)));
const passes = (match) => acceptsAll([{ score: 60, informedScore: 25 }, match], 'passcode', 'standard');

describe('sliders', () => {
  const { template, refusal } = sliders.enrol(samplesOf(1), context);
  const cohort = [11, 12, 13, 14].map((seed) => ({ samples: samplesOf(seed) }));

  it.each([
    ['before training', undefined],
    ['after training', sliders.train(template, cohort)],
  ])('pass the owner and stop people of another manner, %s', (_when, model) => {
    const match = (seed, n) => sliders.matcher(template, { model })(sliders.normalise(drag(seed, n)));
    expect(refusal).toBeUndefined();
    expect([20, 21, 22].filter((n) => !passes(match(1, n)))).toEqual([]);
    expect([2, 4, 6].filter((seed) => passes(match(seed, 0)))).toEqual([]);
    expect(match(1, 0).score).toBeLessThanOrEqual(SUPPLEMENT_CEILING);
  });

  it('name the sample of another person', () => {
    const mixed = template.with(4, sliders.normalise(drag(2, 0)));
    expect(sliders.enrol(mixed, context).refusal).toMatchObject({ reason: 'inconsistent', sample: 4 });
  });

  it.each([
    ['four strokes', ({ stroke }) => ({ stroke: stroke.map((slider) => Math.min(3, slider)) }), /there are 4/],
    [
      'a tap',
      ({ x, y, stroke }) => {
        const held = (values) => values.map((value, i) => (stroke[i] === 2 ? 100 : value));
        return { x: held(x), y: held(y) };
      },
      /Slider 3 was not moved/,
    ],
  ])('refuse %s', (_name, change, message) => {
    const capture = drag(1, 0);
    expect(() => sliders.normalise({ ...capture, ...change(capture) })).toThrow(message);
  });

  it('tell who of a small group it is', async () => {
    const seeds = [1, 2, 3, 4, 5, 6];
    const accounts = new Map(seeds.map((seed) => [`${seed}`, sliders.enrol(samplesOf(seed), context).template]));
    const search = await sliders.gallery(accounts, { train: true });
    expect(seeds.map((seed) => search(sliders.normalise(drag(seed, 30)), 1))).toEqual(seeds.map((seed) => [`${seed}`]));
  });
});
