import { seededRandom } from '@paraph/signal';
import { decode, encode } from 'cbor-x';
import fc from 'fast-check';
import { accepts } from '../strictness';
import { syntheticWriter } from '../synthetic/writer';
import { preprocessingStages, signature } from './index';
import { compareSignature } from './matcher';

const { normalise } = signature;
const KINDS = ['air', 'imu', 'touch'];
const VALUES = { air: ['x', 'y', 'z'], imu: ['ax', 'ay', 'az', 'gx', 'gy', 'gz'], touch: ['x', 'y'] };

const enrol = (captures, purpose = 'passcode') => signature.enrol(captures.map(normalise), { purpose });
const match = (template, capture, model) => signature.matcher(template, { model })(normalise(capture));
const getsIn = (...attempt) => accepts(match(...attempt), 'passcode', 'standard');

const changed = (capture, names, change) => ({
  ...capture,
  ...Object.fromEntries(names.map((name) => [name, capture[name].map(change)])),
});
const everyColumn = (capture, change) =>
  Object.fromEntries(
    Object.entries(capture).map(([name, values]) => [name, name === 'kind' ? values : change(values, name)]),
  );
const facing = ({ x, z, ...rest }, angle) => ({
  ...rest,
  x: x.map((_, i) => Math.cos(angle) * x[i] - Math.sin(angle) * z[i]),
  z: x.map((_, i) => Math.sin(angle) * x[i] + Math.cos(angle) * z[i]),
});

/** One capture after another, each going on from where the last ended. */
const joined = (...captures) =>
  captures.reduce((first, next) =>
    everyColumn(first, (values, name) => [
      ...values,
      ...next[name].slice(1).map((value) => value - next[name][0] + values.at(-1)),
    ]),
  );

describe.each(KINDS)('a signature of kind %s', (kind) => {
  const owner = syntheticWriter(1, { kind });
  const others = Array.from({ length: 12 }, (_, i) => syntheticWriter(100 + i, { kind }));
  const { template, refusal } = enrol(owner.samples(5));
  const scribble = (seed) => syntheticWriter(seed, { kind, durationMs: 900 }).sample(0);
  const sloppy = (n) => joined(scribble(200 + n), owner.sample(n), scribble(300 + n));

  it('lets the owner in and nobody else, before and after training', () => {
    expect(refusal).toBeUndefined();
    const cohort = others.slice(6).map((writer) => ({ samples: writer.samples(3).map(normalise) }));
    for (const model of [undefined, signature.train(template, cohort)]) {
      for (const n of [5, 6, 7])
        expect(accepts(match(template, owner.sample(n), model), 'passcode', 'strict')).toBe(true);
      for (const other of others.slice(0, 6)) expect(match(template, other.sample(0), model).score).toBeLessThan(20);
    }
  });

  it('refuses most people who know what is written', () => {
    const informed = others.map((_, i) => syntheticWriter(100 + i, { kind, content: 1 }).sample(0));
    expect(informed.filter((capture) => getsIn(template, capture)).length).toBeLessThanOrEqual(2);
  });

  it.each([30, 240])('takes a sensor of %i Hz', (rateHz) => {
    expect(getsIn(template, syntheticWriter(1, { kind, rateHz }).sample(5))).toBe(true);
  });

  it('finds the gesture amid stray movement, in an attempt and in the enrolment', () => {
    expect(getsIn(template, sloppy(5))).toBe(true);
    const enrolment = enrol([0, 1, 2, 3, 4].map(sloppy));
    expect(enrolment.refusal).toBeUndefined();
    expect(getsIn(enrolment.template, owner.sample(5))).toBe(true);
  });

  it('ignores a long rest before and after', () => {
    const capture = owner.sample(5);
    const rest = everyColumn(capture, (values, name) =>
      Array.from({ length: 1200 }, (_, i) => (name === 't' ? 16 * i : values[0])),
    );
    const still =
      (name) =>
      (value, i, { length }) =>
        name.startsWith('g') && (i < 1199 || i > length - 1200) ? 0 : value;
    expect(
      getsIn(
        template,
        everyColumn(joined(rest, capture, rest), (values, name) => values.map(still(name))),
      ),
    ).toBe(true);
  });

  it('refuses half of the gesture, and the gesture among many guesses', () => {
    const half = everyColumn(owner.sample(5), (values) => values.slice(0, values.length / 2));
    const [before, after] = [others.slice(0, 3), others.slice(3, 6)].map((some) =>
      some.map((other) => other.sample(0)),
    );
    expect(getsIn(template, half)).toBe(false);
    expect(getsIn(template, joined(...before, owner.sample(5), ...after))).toBe(false);
  });

  it('scores another kind of capture 0', () => {
    const capture = syntheticWriter(1, { kind: KINDS[(KINDS.indexOf(kind) + 1) % 3] }).sample(0);
    expect(match(template, capture)).toEqual({ score: 0, informedScore: 0 });
  });

  it('is stored in 32,000 bytes, however long, and scores the same afterwards', () => {
    const writer = syntheticWriter(2, { kind, durationMs: 12_000 });
    const { template } = enrol(writer.samples(5));
    const bytes = encode({ template, model: signature.train(template, []) });
    expect(bytes.length).toBeLessThanOrEqual(32_000);
    expect(match(decode(bytes).template, writer.sample(5)).score).toBe(match(template, writer.sample(5)).score);
  });

  it('is not shut out by its own gesture in the cohort', () => {
    const twins = Array.from({ length: 30 }, (_, n) => ({ samples: [normalise(owner.sample(10 + n))] }));
    expect(getsIn(template, owner.sample(5), signature.train(template, twins))).toBe(true);
  });

  it('gives any capture a finite score, or names what is wrong with it', () => {
    const value = fc.oneof(fc.constant(0), fc.integer({ min: -500, max: 500 }), fc.constantFrom(1e15, -1e15, 1e-300));
    const column = fc.array(value, { minLength: 40, maxLength: 40 });
    const walk = (steps) => steps.map((_, i) => steps.slice(0, i).reduce((total, step) => total + step / 40, 0));
    const columns = fc.record(
      Object.fromEntries([...VALUES[kind], 'stroke'].map((name) => [name, fc.oneof(column, column.map(walk))])),
    );
    const times = fc.oneof(column, fc.constant(Array.from({ length: 40 }, (_, i) => 30 * i)));
    fc.assert(
      fc.property(times, columns, (t, values) => {
        let probe;
        try {
          probe = normalise({ kind, t, ...values });
        } catch (error) {
          return void expect(error.code).toBe('bad-capture');
        }
        const { score, informedScore } = signature.matcher(template, {})(probe);
        expect(score).toBeLessThan(40);
        expect(informedScore).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('posture', () => {
  it('does not matter in the air', () => {
    const owner = syntheticWriter(3);
    const { template, refusal } = enrol(owner.samples(5).map((capture, i) => facing(capture, 1.3 * i)));
    expect(refusal).toBeUndefined();
    for (let angle = 0; angle < 6.3; angle += 0.5) {
      expect(
        getsIn(
          template,
          changed(facing(owner.sample(5), angle), VALUES.air, (value) => value + 2000),
        ),
      ).toBe(true);
    }
  });

  it('nor does the size or origin of a screen', () => {
    const owner = syntheticWriter(3, { kind: 'touch' });
    const { template } = enrol(owner.samples(5));
    const { score } = match(template, owner.sample(5));
    for (const [scale, origin] of [
      [0.001, 0],
      [40, 1e9],
    ]) {
      const capture = changed(owner.sample(5), VALUES.touch, (value) => scale * value + origin);
      expect(match(template, capture).score).toBeCloseTo(score, 0);
    }
  });

  it('a phone needs no gyroscope, unless it enrolled with one', () => {
    const owner = syntheticWriter(3, { kind: 'imu' });
    const bare = ({ gx, gy, gz, ...capture }) => capture;
    const { template } = enrol(owner.samples(5).map(bare));
    expect([bare(owner.sample(5)), owner.sample(6)].map((capture) => getsIn(template, capture))).toEqual([true, true]);
    expect(match(enrol(owner.samples(5)).template, bare(owner.sample(5))).score).toBe(0);
  });
});

describe('a bad capture', () => {
  const capture = syntheticWriter(1).sample(0);
  const random = seededRandom(1);
  it.each([
    ['one point', everyColumn(capture, (values) => values.slice(0, 1))],
    ['never moves', changed(capture, VALUES.air, () => 100)],
    ['never moves', changed(capture, VALUES.air, () => 100 + random.normal(5))],
    ['lost the hand', changed(capture, VALUES.air, () => 0)],
    ['never advances', changed(capture, ['t'], () => 7)],
    ['milliseconds', changed(capture, ['t'], (time) => time / 1000)],
  ])('is refused with "%s"', (cause, bad) => {
    expect(() => normalise(bad)).toThrow(cause);
  });

  it('is mended where it can be', () => {
    const owner = syntheticWriter(1);
    const lost = changed(owner.sample(5), VALUES.air, (value, i) => (i % 50 > 46 ? 0 : value));
    const restamped = changed(lost, ['t'], (time, i) => (i > 60 && i < 70 ? time - 700 : time));
    expect(getsIn(enrol(owner.samples(5)).template, restamped)).toBe(true);
  });
});

describe('the enrolment gate', () => {
  const samples = syntheticWriter(1).samples(5);

  it.each([0, 3])('names sample %i when it disagrees', (sample) => {
    expect(enrol(samples.with(sample, syntheticWriter(2).sample(0))).refusal).toMatchObject({
      reason: 'inconsistent',
      sample,
    });
  });

  it('names a sample from another kind of sensor', () => {
    expect(enrol(samples.with(0, syntheticWriter(1, { kind: 'touch' }).sample(0))).refusal.sample).toBe(0);
  });

  it('refuses five different gestures', () => {
    expect(enrol(samples.map((_, seed) => syntheticWriter(seed).sample(0))).refusal.reason).toBe('inconsistent');
  });

  it.each(KINDS)('refuses two or three gestures of kind %s that are passed off as one', (kind) => {
    const mixed = (seeds) =>
      enrol(seeds.map((seed, n) => syntheticWriter(1, { kind, content: seed }).sample(n))).refusal;
    expect(mixed([1, 2, 1, 2, 1])).toMatchObject({ reason: 'inconsistent', sample: 1 });
    expect(mixed([1, 2, 3, 1, 2])).toEqual({
      reason: 'inconsistent',
      advice: expect.stringMatching(/differ too much/),
      messageId: 'samples-scattered',
    });
  });

  // With a phone, real enrolments are as unsteady as mixed ones, and only the gate tells them apart.
  it.each(['air', 'touch'])('leaves no opening in a mixed template of kind %s that was stored all the same', (kind) => {
    const writing = (content, n) => syntheticWriter(1, { kind, content }).sample(n);
    const { template } = enrol([1, 2, 3, 1, 2].map(writing));
    expect(
      Array.from({ length: 60 }, (_, n) => n + 4).filter((content) => getsIn(template, writing(content, 0))),
    ).toEqual([]);
  });

  it('asks more of a passcode than of an ID', () => {
    const short = syntheticWriter(1, { durationMs: 1300 }).samples(5);
    expect(enrol(short).refusal.reason).toBe('too-simple');
    expect(enrol(short, 'id').refusal).toBeUndefined();
  });

  it('rates a longer gesture stronger', () => {
    const [weak, strong] = [2000, 6000].map(
      (durationMs) => enrol(syntheticWriter(1, { durationMs }).samples(5)).strength,
    );
    expect(strong - weak).toBeGreaterThan(0.3);
    expect(strong).toBeLessThanOrEqual(1);
  });
});

it('shows its stages and its alignment', () => {
  const owner = syntheticWriter(1);
  expect(preprocessingStages(owner.sample(0)).map(({ name }) => name)).toEqual([
    'repaired',
    'filtered',
    'trimmed',
    'normalised',
  ]);
  const { centre, attempt } = compareSignature(enrol(owner.samples(5)).template, normalise(owner.sample(5)));
  expect(attempt.alignment.a.at(-1)).toBe(centre.tracks.position[0].length - 1);
});
