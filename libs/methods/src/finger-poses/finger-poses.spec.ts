import { acceptsAll } from '../fuse';
import { syntheticHand } from '../synthetic/hand';
import { fingerPoses } from './index';
import { poseOf } from './pose';

const SECRET = ['1100', '0000', '1001'];
const context = { purpose: 'passcode' };
const posing = (seed, poses, n, options = {}) => syntheticHand(seed, { rateHz: 30, ...options }).posing(poses, n);
const signal = (...attempt) => fingerPoses.normalise(posing(...attempt));
const enrol = (...sequences) =>
  fingerPoses.enrol(
    sequences.map((poses, n) => signal(1, poses, n)),
    context,
  );
const passes = (match) => acceptsAll([{ score: 60, informedScore: 25 }, match], 'passcode', 'standard');

describe.each([
  ['25 joints', {}],
  ['21 noisy joints', { joints: 21, noiseMm: 2 }],
])('finger poses with %s', (_name, options) => {
  const { template, refusal } = fingerPoses.enrol(
    [0, 1, 2].map((n) => signal(1, SECRET, n, options)),
    context,
  );
  const match = (seed, poses, n = 9) => fingerPoses.matcher(template, {})(signal(seed, poses, n, options));

  it('shows each pose that the hand holds', () => {
    const seen = posing(1, SECRET, 0, options).joints.map((joints) => poseOf(joints).map(Number).join(''));
    const held = seen.filter((pose, i) => pose === seen[i + 5]).filter((pose, i, all) => pose !== all[i - 1]);
    expect(held).toEqual(['1111', ...SECRET, '1111']);
  });

  it('passes the owner', () => {
    expect(refusal).toBeUndefined();
    expect([5, 6, 7].filter((n) => !passes(match(1, SECRET, n)))).toEqual([]);
  });

  it.each([
    ['one wrong finger', ['1100', '0000', '1000']],
    ['another order', ['0000', '1100', '1001']],
    ['a missing pose', ['1100', '1001']],
    ['an extra pose', [...SECRET, '0001']],
  ])('stops the owner’s own hand on %s', (_fault, poses) => {
    expect(passes(match(1, poses))).toBe(false);
  });

  it('scores others who know the sequence below the owner', () => {
    const best = Math.max(...[2, 3, 4, 5].map((seed) => match(seed, SECRET).informedScore));
    expect(best).toBeLessThan(match(1, SECRET).informedScore - 5);
  });
});

describe('finger poses', () => {
  it('trims a long wait before the first pose', () => {
    const capture = posing(1, SECRET, 9);
    const wait = Array.from({ length: 150 }, (_, i) => i % 5);
    const joints = [...wait.map((i) => capture.joints[i]), ...capture.joints];
    const probe = fingerPoses.normalise({ kind: 'hand', t: joints.map((_, i) => (1000 * i) / 30), joints });
    expect(fingerPoses.matcher(enrol(SECRET, SECRET, SECRET).template, {})(probe).informedScore).toBeGreaterThan(15);
  });

  it('refuses too few poses, not counting the open hand at rest', () => {
    const poses = ['1111', '0000', '1100'];
    expect(enrol(poses, poses, poses).refusal.reason).toBe('too-simple');
  });

  it('names the sample that shows other poses', () => {
    expect(enrol(['0100', '0000', '1001'], SECRET, SECRET).refusal).toMatchObject({
      reason: 'inconsistent',
      sample: 0,
    });
  });
});
