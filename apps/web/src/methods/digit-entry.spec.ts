import { withStroke } from './digit-entry';

const stroke = (x, startMs, sensor = 'pen') => ({
  sensor,
  startMs,
  capture: { kind: 'touch', t: [0, 100], x: [x, x + 60], y: [20, 80], stroke: [0, 0] },
});
const entered = (strokes, padWidthPx = 480) =>
  strokes.reduce((digits, each) => withStroke(digits, each, padWidthPx), []);

it('tells digits apart by the box in which a stroke begins, whatever the pauses', () => {
  const digits = entered([stroke(50, 0), stroke(220, 2000), stroke(300, 2101), stroke(50, 2202)]);
  expect(digits.map(({ capture }) => capture.stroke)).toEqual([
    [0, 0, 1, 1],
    [0, 0],
    [0, 0],
  ]);
  expect(digits[0].capture.t).toEqual([0, 100, 2000, 2100]);
});

it('keeps a digit within the length of a capture after a very long pause', () => {
  expect(entered([stroke(50, 0), stroke(50, 90_000)])[0].capture.t).toEqual([0, 100, 3100, 3200]);
});

it('measures a digit against its box', () => {
  expect(entered([stroke(600, 0)], 960)[0].capture).toMatchObject({ x: [60, 90], y: [10, 40] });
});

it('ignores the hand that holds a pen', () => {
  const digits = entered([stroke(300, 0, 'finger'), stroke(50, 200), stroke(300, 400, 'finger'), stroke(50, 600)]);
  expect(digits).toMatchObject([{ sensor: 'pen', capture: { stroke: [0, 0, 1, 1] } }]);
});

it('keeps a tap that lands in a digit, and drops one that strays into the other box', () => {
  const tap = (x, startMs) => ({
    ...stroke(x, startMs),
    capture: { kind: 'touch', t: [0], x: [x], y: [9], stroke: [0] },
  });
  const digits = entered([tap(50, 0), stroke(50, 200), tap(300, 400), stroke(50, 600)]);
  expect(digits.map(({ capture }) => capture.stroke)).toEqual([[0, 1, 1, 2, 2]]);
});
