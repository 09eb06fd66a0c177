import fc from 'fast-check';
import { codec } from './codec';

const across = (message) => codec.decode(codec.encode(message));

it('carries any list of numbers exactly, as a plain array, however deep it lies', () => {
  const list = fc.array(
    fc.double({ noNaN: true }).map((value) => value + 0),
    { maxLength: 60, size: 'max' },
  );
  fc.assert(
    fc.property(list, list, (t, frame) => {
      const [{ capture }] = across({ claims: [{ capture: { t, joints: [frame, frame] } }] }).claims;
      expect(Array.isArray(capture.t)).toBe(true);
      expect(JSON.stringify(capture)).toBe(JSON.stringify({ t, joints: [frame, frame] }));
    }),
    { seed: 1 },
  );
});

it('leaves a long list alone if anything in it is no number, and does not change the message', () => {
  const message = { mixed: [...Array(40).keys(), '7', null], numbers: [...Array(40).keys()], nothing: null };
  const printed = JSON.stringify(message);
  expect(JSON.stringify(across(message))).toBe(printed);
  expect(JSON.stringify(message)).toBe(printed);
});
