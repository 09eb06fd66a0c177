import fc from 'fast-check';
import { readCapture } from '../read-capture';
import { csv, file, MOVES } from '../recordings.fixture';
import { headingOf } from './heading';

const read = (text, options = {}) => readCapture([file('table.csv', text)], options);
const body = MOVES.map(({ t, x, y, z }) => [t / 1000, x / 8, y / 8, z / 8]);
const under = (...header) => csv([header, ...body]);
const HEADER = ['Time (s)', 'Acceleration x (m/s^2)', 'Acceleration y (m/s^2)', 'Acceleration z (m/s^2)'];

it('reads a table the same however it was saved', async () => {
  const clean = await read(under(...HEADER));
  expect(clean).toMatchObject({ kind: 'imu', ax: MOVES.map(({ x }) => x / 8) });
  const style = fc.record({
    marks: fc.constantFrom([',', '.'], [';', '.'], [';', ','], ['\t', '.'], ['\t', ','], [', ', '.']),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    top: fc.constantFrom('', '\uFEFF', 'Trial 3, "left" hand; 2024\n\n', '[Export]\n', 'sep=;\n'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
    quote: fc.constantFrom('', '"'),
    upper: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(style, async ({ marks: [delimiter, decimal], order, top, lineEnd, quote, upper }) => {
      const rows = [HEADER, ...body].map((row) =>
        order.map((i) => quote + String(row[i]).replace('.', decimal) + quote),
      );
      const text = csv(rows, delimiter).replaceAll('\n', lineEnd);
      expect(await read(top + (upper ? text.toUpperCase() : text))).toEqual(clean);
    }),
    { seed: 8, numRuns: 80 },
  );
});

it.each([
  ['timestampMs', 't', 'Ms'],
  ['TIME_US', 't', 'US'],
  ['time in s', 't', 's'],
  ['t / ms', 't', 'ms'],
  ['ts', 't', undefined],
  ['millis', 't', 'millis'],
  ['x_mm', 'bare.x', 'mm'],
  ['acc_y_m/s2', 'acceleration.y', 'm/s2'],
  ['Z-Axis Gyro [°/s]', 'gyroscope.z', '°/s'],
  ['gx', 'gyroscope.x', undefined],
  ['mx', undefined, undefined],
  ['max', undefined, undefined],
])('understands the heading %s', (heading, role, unit) => {
  expect(headingOf(heading)).toEqual({ role, unit });
});

it.each([
  ['no unit', under('t (s)', 'x', 'y', 'z'), 'unit', { unit: 'mm' }],
  ['an unknown unit', under('t (s)', 'ax (counts)', 'ay (counts)', 'az (counts)'), 'unit', { unit: 'mg' }],
  ['an unknown unit of time', under('t (ticks)', ...HEADER.slice(1)), 'timeUnit', { timeUnit: 's' }],
  ['no time', under('n', ...HEADER.slice(1)), 'rate', { rate: 50 }],
  ['headings of its own', under('Zeit (s)', 'L', 'O'), 'columns', undefined],
  ['a time of its own', under('Zeit (s)', ...HEADER.slice(1)), 'columns', { columns: { t: 'zeit (s)' } }],
  ['two times', under('t (s)', 'x', 'y', 'time (s)'), 'columns', { columns: { t: 't (s)' } }],
])('names the option that settles %s', async (_, text, option, options) => {
  await expect(read(text)).rejects.toMatchObject({ settledBy: expect.arrayContaining([option]) });
  if (options) expect((await read(text, options)).t).toEqual(MOVES.map(({ t }) => t));
});

it.each([
  ['a word for a number', 't_ms,x,y\n0,1,1\n10,lost,2', 'line 3, column 2: "lost"'],
  ['a comma that may group thousands', 't_ms,x,y\n0,"1,200",1\n10,990,2', 'decimals or thousands'],
  ['decimal commas between commas', 't_ms,x,y\n0,1,5,1,5', 'line 2 has 5 cells'],
  ['a count of frames for a time', 't,x,y\n0,1,1\n1,2,2\n2,3,3', 'the time has no unit'],
  ['seconds called milliseconds', under('t (ms)', ...HEADER.slice(1)), 'not in the unit'],
  ['rows in reverse', csv([HEADER, ...body.toReversed()]), 'not in order of time'],
])('refuses %s', async (_, text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

it('says what it deduced and what it left out', async () => {
  const notes = [];
  const capture = await read('time,x,y,stroke\n0,1,1,0\n0.01,NaN,2,0\n0.02,3,3,0', {
    onNote: (note) => notes.push(note),
  });
  expect(capture).toMatchObject({ t: [0, 20], x: [1, 3] });
  expect(notes).toEqual([expect.stringContaining('read as s'), expect.stringContaining('line 3')]);
});

it('converts g and degrees, and reads clock times', async () => {
  const header = 'time,ax [g],ay [g],az [g],gx [dps],gy [dps],gz [dps]';
  const capture = await read(`${header}\n2024-05-01T10:00:00.99Z,0,0,1,180,0,0\n2024-05-01T10:00:01Z,0,0,2,0,0,0`);
  expect(capture).toMatchObject({ t: [0, 10], az: [9.80665, 19.6133], gx: [expect.closeTo(Math.PI), 0] });
});
