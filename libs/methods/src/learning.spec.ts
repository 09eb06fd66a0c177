import { mean } from '@paraph/signal';
import { decode, encode } from 'cbor-x';
import { drawnPin } from './drawn-pin';
import { confirmedLessons, lessonsOfSignIn, taught } from './learning';
import { signature } from './signature';
import { SHARED_BAR } from './strictness';
import { syntheticDigitWriter } from './synthetic/digit-writer';
import { syntheticWriter } from './synthetic/writer';

const DAY_MS = 24 * 3600_000;
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);
const slanted = (capture) => ({ ...capture, x: capture.x.map((x, i) => x + 0.3 * capture.y[i]) });

const writing = (kind) => ({
  name: `signature (${kind})`,
  method: signature,
  own: (n) => syntheticWriter(1, { kind }).sample(n),
  changed: (n) => slanted(syntheticWriter(1, { kind }).sample(n)),
  imitation: (seed) => syntheticWriter(seed, { kind, content: 1 }).sample(0),
  other: (seed) => syntheticWriter(seed, { kind }).sample(0),
});
const drawing = (seed, text, n) => syntheticDigitWriter(seed).draw(text, n);
const pin = {
  name: 'drawn-pin',
  method: drawnPin,
  text: '407193',
  own: (n) => drawing(1, '407193', n),
  changed: (n) => ({ kind: 'digits', digits: drawing(1, '407193', n).digits.map(slanted) }),
  imitation: (seed) => drawing(seed, '407193', 0),
  other: (n) => drawing(1, '407158', n),
};

describe.each([writing('air'), writing('touch'), pin])('$name', ({ method, text, own, changed, imitation, other }) => {
  const samples = range(0, method.uses.passcode.samples).map((n) => method.normalise(own(n)));
  const { template } = method.enrol(samples, { purpose: 'passcode', text });
  const matcherAfter = (lessons) => method.matcher(taught(method, template, lessons), {});
  const learnt = (captures) =>
    captures.reduce((lessons, capture) => [...lessons, matcherAfter(lessons)(method.normalise(capture)).lesson()], []);
  const meanScore = (lessons, captures) =>
    mean(captures.map((capture) => matcherAfter(lessons)(method.normalise(capture)).informedScore));

  it('follows an owner whose hand has changed, and still knows their old one', () => {
    const lessons = learnt(range(10, 20).map(changed));
    const probes = range(20, 24).map(changed);
    expect(meanScore(lessons, probes)).toBeGreaterThan(meanScore([], probes) + 3);
    expect(meanScore(lessons, range(20, 24).map(own))).toBeGreaterThan(SHARED_BAR);
    expect(method.samplesOf(taught(method, template, lessons))).toEqual(samples);
  });

  it('brings imitators no closer', () => {
    const imitations = range(2, 14).map(imitation);
    expect(meanScore(learnt(range(10, 20).map(own)), imitations)).toBeLessThan(meanScore([], imitations) + 1);
  });

  it('needs only its latest lessons, as they were stored', () => {
    const lessons = learnt(range(10, 18).map(own));
    const stored = decode(encode(lessons.slice(-method.learning.capacity)));
    expect(meanScore(stored, [own(20)])).toBe(meanScore(lessons, [own(20)]));
  });

  it('learns the confirmed tries of a bad day, but none that is another passcode', () => {
    const confirm = (captures) => confirmedLessons(method, matcherAfter([]), captures.map(method.normalise));
    expect(confirm(range(10, 15).map(changed))).toHaveLength(3);
    expect(range(10, 30).flatMap((seed) => confirm([other(seed)]))).toEqual([]);
  });
});

it.each(['air', 'imu', 'touch'])('keeps all that the longest %s signature learns in 25,000 bytes', (kind) => {
  const signals = syntheticWriter(2, { kind, durationMs: 12_000 }).samples(6).map(signature.normalise);
  const { template } = signature.enrol(signals.slice(0, 5), { purpose: 'passcode' });
  const lesson = signature.matcher(template, {})(signals[5]).lesson();
  expect(signature.learning.capacity * encode(lesson).length).toBeLessThanOrEqual(25_000);
});

it('learns the digits of a code at their places', () => {
  const text = '0123456789';
  const { template } = drawnPin.enrol(
    range(0, 3).map((n) => drawnPin.normalise(drawing(1, text, n))),
    { purpose: 'code', text },
  );
  const probe = drawnPin.normalise(drawing(1, '8294715', 3));
  const lesson = drawnPin.matcher(template, {})(probe, '8294715').lesson();
  expect(lesson.map((ink) => probe.digits.indexOf(ink))).toEqual([-1, 5, 1, -1, 3, 6, -1, 4, 0, 2]);
});

describe('a sign-in', () => {
  const finding = (informedScore) => ({ score: 60, informedScore, lesson: () => 'lesson' });

  it('teaches only if it would open a shared device', () => {
    expect(lessonsOfSignIn(finding(SHARED_BAR), 'passcode', DAY_MS)).toEqual(['lesson']);
    expect(lessonsOfSignIn(finding(SHARED_BAR - 1), 'passcode', DAY_MS)).toEqual([]);
  });

  it('teaches once a day, even if the shift starts earlier', () => {
    expect(lessonsOfSignIn(finding(40), 'passcode', DAY_MS / 2)).toEqual([]);
    expect(lessonsOfSignIn(finding(40), 'passcode', 0.8 * DAY_MS)).toEqual(['lesson']);
  });

  it('teaches an ID at its own bar, since the passcode has shown who wrote it', () => {
    expect(lessonsOfSignIn(finding(5), 'id', DAY_MS)).toEqual(['lesson']);
  });
});
