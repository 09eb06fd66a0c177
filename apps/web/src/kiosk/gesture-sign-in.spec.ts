import { isByGesture } from './gesture-sign-in';

it.each([
  [['signature', 'badge'], true],
  [['hand-geometry', 'pin', 'badge'], true],
  [['pin', 'badge', 'mfa'], false],
  [['pwd'], false],
  [['vouched'], false],
  [['passkey', 'swk', 'mca'], false],
])('takes a sign-in with %j for one by gesture: %s', (amr, expected) => {
  expect(isByGesture(amr)).toBe(expected);
});
