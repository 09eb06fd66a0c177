import { tabulate } from './columns';
import { register, toSteps } from './registration';

const STEPS = 64;
const options = { axes: 2, mayBeTurned: true };
const curve = (t, wobble = 0) => [
  3 * t + Math.sin(19 * t) + 0.4 * Math.sin(31 * t),
  Math.cos(23 * t) * (1 + t) + wobble * Math.sin(41 * t),
];
const pathOf = (pointAt) => toSteps([0, 1].map((axis) => tabulate(STEPS + 1, (i) => pointAt(i / STEPS)[axis])));
const original = pathOf(curve);

it('fits a path that was cut, sheared and turned, and finds it among others', () => {
  const copy = pathOf((t) => {
    const [x, y] = curve(0.08 + 0.92 * t);
    return [0.3 * x - 1.2 * y + 7, x + 0.5 * y];
  });
  const others = [0.2, 0.3, 0, 0.25, 0.35].map((wobble) => pathOf((t) => curve(t, wobble)));
  const [{ index, fits }] = register(copy, others, options);
  expect(index).toBe(2);
  expect(fits[2].position).toBeLessThan(0.02);
  expect(fits[2].plain).toBeGreaterThan(0.5);
  expect(fits[2].overlap).toBeCloseTo(0.92, 1);
});

it('takes up an uneven pace only where time is free', () => {
  const swaying = pathOf((t) => curve(t + 0.02 * Math.sin(2 * Math.PI * t)));
  const [
    {
      fits: [free, , steady],
    },
  ] = register(swaying, [original], options);
  expect(free.position).toBeLessThan(0.02);
  expect(steady.position).toBeGreaterThan(0.1);
});

it('leaves out paths that are unrelated, or of another length', () => {
  const unrelated = pathOf((t) => [Math.sin(50 * t * t), Math.sin(7 * t)]);
  expect(register(original, [unrelated, original.subarray(2)], options)).toEqual([]);
});

it('refuses a path that its kernel has no room for', () => {
  expect(() => register(new Int8Array(600), [], options)).toThrow('not 300');
});
