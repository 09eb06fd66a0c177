import { seededRandom } from '@paraph/signal';
import { accepts } from '../strictness';
import { syntheticHand } from '../synthetic/hand';
import { jointsOf, someHand } from '../synthetic/hand-model';
import { handGeometry } from './index';
import { QUEST_PHALANGES_MM } from './standard-hand';

const context = { purpose: 'passcode' };
const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const typing = (seed, n, options = {}) => syntheticHand(seed, { rateHz: 30, ...options }).typing('4071', n);
const signal = (...attempt) => handGeometry.normalise(typing(...attempt));
const enrolment = (seed, options) => range(8).map((n) => signal(seed, n, options));
const passes = (match) => accepts(match, 'passcode', 'standard');

describe.each([
  ['25 joints', {}],
  ['21 noisy joints', { joints: 21, noiseMm: 2 }],
])('hand geometry with %s', (_name, options) => {
  const { template, refusal } = handGeometry.enrol(enrolment(1, options), context);
  const cohort = range(5, 20).map((seed) => ({ samples: range(2).map((n) => signal(seed, n, options)) }));
  const strangers = range(18, 2).map((seed) => signal(seed, 0, options));

  it.each([
    ['before training', undefined],
    ['after training', handGeometry.train(template, cohort)],
  ])('admits the owner, and at most one in ten who know the PIN, %s', (_when, model) => {
    const match = handGeometry.matcher(template, { model });
    expect(refusal).toBeUndefined();
    expect(range(4, 10).filter((n) => !passes(match(signal(1, n, options))))).toEqual([]);
    expect(strangers.filter((probe) => passes(match(probe))).length).toBeLessThanOrEqual(strangers.length / 10);
  });
});

describe('hand geometry', () => {
  const samples = enrolment(1);
  const { template } = handGeometry.enrol(samples, context);

  it('counts the PIN against a guesser only', () => {
    const { score, informedScore } = handGeometry.matcher(template, {})(signal(2, 0));
    expect(score - informedScore).toBeCloseTo(30);
  });

  it('does not care where the owner stands or which way they face', () => {
    const capture = typing(1, 20);
    const turned = (joints) => joints.map((value, i) => [joints[i + 2] + 900, value, -joints[i - 2]][i % 3]);
    const probe = handGeometry.normalise({ ...capture, joints: capture.joints.map(turned) });
    expect(passes(handGeometry.matcher(template, {})(probe))).toBe(true);
  });

  it('skips frames in which tracking was lost', () => {
    const capture = typing(1, 20);
    const joints = capture.joints.map((frame, i) => (i % 5 ? frame : frame.map(() => 0)));
    expect(passes(handGeometry.matcher(template, {})(handGeometry.normalise({ ...capture, joints })))).toBe(true);
  });

  it('names the sample of another hand', () => {
    const { refusal } = handGeometry.enrol(samples.with(2, signal(2, 0)), context);
    expect(refusal).toMatchObject({ reason: 'inconsistent', sample: 2 });
  });

  it('grows no forest against a few people, or against another kind of tracker', () => {
    const people = (count, options) => range(count, 20).map((seed) => ({ samples: [signal(seed, 0, options)] }));
    expect(handGeometry.train(template, people(3)).forests).toHaveLength(0);
    expect(handGeometry.train(template, people(4, { joints: 21 })).forests).toHaveLength(0);
    expect(handGeometry.train(template, people(4)).forests).toHaveLength(2);
  });

  it('counts only those lessons that the enrolment itself finds like the owner', () => {
    const lessons = [signal(1, 20), signal(2, 0), signal(1, 21)];
    expect(handGeometry.learning.taught(template, lessons)).toEqual({ samples, lessons: [lessons[0], lessons[2]] });
  });

  it.each([
    ['in metres', ({ joints }) => ({ joints: joints.map((frame) => frame.map((value) => value / 1000)) }), /in mm/],
    ['in seconds', ({ t }) => ({ t: t.map((time) => time / 1000) }), /milliseconds/],
    ['whose clock leaps ahead', ({ t }) => ({ t: t.with(5, 1e14) }), /milliseconds/],
    ['of a frozen hand', ({ joints }) => ({ joints: joints.map(() => joints[0]) }), /did not move/],
  ])('refuses a capture %s', (_name, change, message) => {
    const capture = typing(1, 0);
    expect(() => handGeometry.normalise({ ...capture, ...change(capture) })).toThrow(message);
  });
});

describe('a tracker that hides the hand’s geometry', () => {
  function refusalOfRigid(phalangesMm, roundedToMm) {
    const bonesMm = range(5).map((finger) => [...phalangesMm.slice(2 * finger, 2 * finger + 2), 22]);
    const build = { ...someHand(seededRandom(1)), bonesMm };
    const samples = range(5).map((n) => {
      const frames = range(40).map((i) => {
        const wristMm = [1.37 * i + n, 250 + 9 * Math.sin(i / (3 + n)), 0.61 * i];
        const hold = { wristMm, pitch: 0.2, roll: 0.1, curls: [0.3, 0.2, 0.6, 0.6, 0.6], leans: [-0.6, 0, 0, 0, 0.2] };
        return jointsOf(build, hold, 25).map((value) => roundedToMm * Math.round(value / roundedToMm));
      });
      return handGeometry.normalise({ kind: 'hand', t: range(40).map((i) => 30 * i), joints: frames });
    });
    return handGeometry.enrol(samples, context).refusal?.reason;
  }

  it('is refused if it reports a known standard hand, even coarsely', () => {
    expect(refusalOfRigid(QUEST_PHALANGES_MM, 1)).toBe('unfit-sensor');
  });

  it('is refused if its bones never vary', () => {
    expect(refusalOfRigid([40, 30, 41, 26, 44, 29, 40, 27, 31, 19], 0.001)).toBe('unfit-sensor');
  });

  it('is not Leap Motion, which scales a rigid model to each person', () => {
    expect(refusalOfRigid([46, 31.4, 40, 22.5, 44.9, 26.5, 41.6, 25.8, 32.9, 18.2], 0.001)).toBeUndefined();
  });
});
