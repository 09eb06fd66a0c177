import { outcomeOf } from './outcome';
import { SHARED_BAR } from './strictness';

const at = (sharedDevice, strictness, ...matches) =>
  outcomeOf(
    matches.map(([score, informedScore]) => ({ score, informedScore })),
    { purpose: 'passcode', strictness, sharedDevice },
  );

it('asks more at a shared device than at a personal one', () => {
  expect(at(false, 'standard', [45, SHARED_BAR - 1])).toBe('accepted');
  expect(at(true, 'standard', [45, SHARED_BAR - 1])).toBe('near-miss');
  expect(at(true, 'standard', [45, SHARED_BAR])).toBe('accepted');
});

it("never lowers a strict pool's bar", () => {
  expect(at(true, 'strict', [45, 40])).toBe('near-miss');
});

it('counts the doubt of a supplement against the shared bar', () => {
  expect(at(true, 'standard', [60, SHARED_BAR + 1], [10, 10])).toBe('accepted');
  expect(at(true, 'standard', [60, SHARED_BAR + 1], [4, 4])).toBe('near-miss');
});

it('tells the right passcode in the wrong hand from a scribble', () => {
  expect(at(true, 'standard', [30, 1])).toBe('near-miss');
  expect(at(true, 'standard', [12, 1])).toBe('mismatch');
});
