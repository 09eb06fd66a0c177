import { accepts } from '@paraph/methods';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser, syntheticWriter } from '@paraph/methods/synthetic';
import { paperMatcherOf } from '.';
import { paperFingerPoses } from './finger-poses';

const context = { purpose: 'passcode' };
const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);

it('tells the owner of a signature from a guesser', () => {
  const paper = paperMatcherOf('signature');
  const owner = syntheticWriter(1);
  const match = paper.matcher(paper.enrol(owner.samples(5).map(paper.normalise), context).template, {});
  const admitted = [owner.sample(5), syntheticWriter(2).sample(0)].map(
    (capture) => match(paper.normalise(capture)).score >= 40,
  );
  expect(admitted).toEqual([true, false]);
});

it('puts the owner of drawn digits above others, and refuses a wrong digit', () => {
  const [all, code] = ['0123456789', '8294715'];
  const paper = paperMatcherOf('drawn-pin');
  const drawn = (seed, text, n = 3) => paper.normalise(syntheticDigitWriter(seed).draw(text, n));
  const samples = range(3).map((n) => drawn(1, all, n));
  const match = paper.matcher(paper.enrol(samples, { purpose: 'code', text: all }).template, {});
  const others = range(5, 20).map((seed) => match(drawn(seed, code), code).score);
  expect(match(drawn(1, code), code).score).toBeGreaterThan(Math.max(...others));
  expect(match(drawn(1, '8294716'), code).score).toBe(0);
});

it("tells the owner's hand from a stranger's by a vote of frames on 40 features", () => {
  const paper = paperMatcherOf('hand-geometry');
  const typed = (seed, n) => paper.normalise(syntheticHand(seed, { rateHz: 30 }).typing('4071', n));
  const { template } = paper.enrol([typed(1, 0), typed(1, 1)], context);
  const cohort = range(6, 20).map((seed) => ({ samples: [typed(seed, 1)] }));
  const match = paper.matcher(template, { model: paper.train(template, cohort) });
  expect(template[0][0]).toHaveLength(40);
  expect([1, 2].map((seed) => accepts(match(typed(seed, 9)), 'passcode', 'standard'))).toEqual([true, false]);
});

it.each(['deviation', 'each-rate', 'average-rate'])("prefers the owner's finger poses, deciding by %s", (decision) => {
  const secret = ['1100', '0000', '1001'];
  const paper = paperFingerPoses(decision);
  const posed = (seed, poses, n) => paper.normalise(syntheticHand(seed, { rateHz: 30 }).posing(poses, n));
  const samples = range(6).map((n) => posed(1, secret, n));
  const match = paper.matcher(paper.enrol(samples, context).template, {});
  expect(samples[0][0]).toMatch(/^O+C+O+$/);
  expect(match(posed(1, secret, 9)).score).toBeGreaterThan(match(posed(2, ['0011', '1110', '0100'], 9)).score);
});

it('tells who of a small group moved the sliders', async () => {
  const paper = paperMatcherOf('sliders');
  const dragged = (seed, n) => paper.normalise(syntheticSliderUser(seed).sample(n));
  const samplesOf = (seed) => range(10).map((n) => dragged(seed, n));
  const seeds = range(6, 1);
  const accounts = new Map(seeds.map((seed) => [`${seed}`, paper.enrol(samplesOf(seed), context).template]));
  const search = await paper.gallery(accounts, { train: true });
  expect(seeds.map((seed) => search(dragged(seed, 30), 1))).toEqual(seeds.map((seed) => [`${seed}`]));
});
