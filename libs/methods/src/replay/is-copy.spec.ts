import { seededRandom } from '@paraph/signal';
import { methodNamed } from '../registry';
import { DISGUISES, syntheticDigitWriter, syntheticHand, syntheticSliderUser, syntheticWriter } from '../synthetic';
import { isCopy } from './is-copy';

const range = (count) => Array.from({ length: count }, (_, n) => n);
const tracing = (method) => (capture) => method.replay.traceOf(method.normalise(capture));
const hand = (seed) => syntheticHand(seed, { rateHz: 60 });

const ALWAYS = [
  'unchanged',
  'x times 1.25',
  'sheared',
  'rotated by 10°',
  '25% slower',
  'samples repeated',
  'noise of 1%',
];
const OF_PATHS = [...ALWAYS, 'first 5% cut', 'every second sample', 'resampled', 'noise of 3%'];
const OF_WRITING = [...OF_PATHS, 'last 10% cut', 'pace swaying by 15%', 'padded with rests', 'cut, widened and halved'];

describe.each([
  ['air', 'signature', (seed, n) => syntheticWriter(seed).sample(n), [...OF_WRITING, 'rotated by 60°']],
  [
    'touch',
    'signature',
    (seed, n) => syntheticWriter(seed, { kind: 'touch' }).sample(n),
    [...OF_WRITING, 'evenly stamped'],
  ],
  ['imu', 'signature', (seed, n) => syntheticWriter(seed, { kind: 'imu' }).sample(n), OF_PATHS],
  ['digits', 'drawn-pin', (seed, n) => syntheticDigitWriter(seed).draw('4072', n), OF_WRITING],
  ['typing', 'hand-geometry', (seed, n) => hand(seed).typing('4071', n), OF_PATHS],
  ['poses', 'finger-poses', (seed, n) => hand(seed).posing(['1100', '0000', '1001'], n), OF_PATHS],
  ['drags', 'sliders', (seed, n) => syntheticSliderUser(seed).sample(n), ALWAYS],
])('the replay check on %s', (_kind, name, attempt, disguises) => {
  const method = methodNamed(name);
  const traceOf = tracing(method);
  const memories = [1, 2].map((seed) => range(20).map((n) => traceOf(attempt(seed, n))));

  it('takes no honest repeat for a copy', () => {
    const refused = memories.flatMap((traces) =>
      traces.filter((trace, n) => isCopy(method, trace, traces.slice(0, n))),
    );
    expect(refused).toEqual([]);
  });

  it('finds a disguised copy among honest repeats', () => {
    const missed = disguises.filter((disguise) => {
      const { apply } = DISGUISES.find((each) => each.name === disguise);
      return !isCopy(method, traceOf(apply(attempt(1, 7), seededRandom(1))), memories[0]);
    });
    expect(missed).toEqual([]);
  });

  it('remembers a recording in under 500 bytes', () => {
    expect(memories[0][0].reduce((total, { length }) => total + length, 0)).toBeLessThan(500);
  });
});

it.each(['air', 'imu', 'touch'])('takes no honest repeat of a very long %s gesture for a copy', (kind) => {
  const method = methodNamed('signature');
  const traces = syntheticWriter(1, { kind, durationMs: 50_000 }).samples(6).map(tracing(method));
  expect(traces.map((trace) => traces.filter((other) => isCopy(method, trace, [other])).length)).toEqual([
    1, 1, 1, 1, 1, 1,
  ]);
});

describe('drawn digits', () => {
  const method = methodNamed('drawn-pin');
  const writer = syntheticDigitWriter(3);
  const old = range(4).map((n) => writer.draw('0123456789', n));
  const copies = (digits) => isCopy(method, tracing(method)({ kind: 'digits', digits }), old.map(tracing(method)));
  const { digits: fresh } = writer.draw('8352', 9);

  it('are refused if one of them is old', () => {
    expect([copies(fresh), copies(fresh.with(2, old[1].digits[5]))]).toEqual([false, true]);
  });

  it('are refused if they are spliced from several recordings, and jittered', () => {
    const spliced = { kind: 'digits', digits: [8, 3, 5, 2].map((digit, n) => old[n].digits[digit]) };
    const { apply } = DISGUISES.find(({ name }) => name === 'noise of 3%');
    expect(copies(apply(spliced, seededRandom(1)).digits)).toBe(true);
  });

  it('may hold a plain stroke that comes very close to an earlier one', () => {
    const stroke = (ease, bow) => {
      const t = range(20).map((i) => 16 * i);
      const x = t.map((ms) => 50 + bow * Math.sin(ms / 100) + Math.sin(ms / (20 + bow)));
      return tracing(method)({
        kind: 'digits',
        digits: [{ kind: 'touch', t, x, y: t.map((ms) => ms ** ease), stroke: t.map(() => 0) }],
      });
    };
    expect([stroke(1.03, 5), stroke(1, 3)].map((again) => isCopy(method, again, [stroke(1, 3)]))).toEqual([
      false,
      true,
    ]);
  });
});
