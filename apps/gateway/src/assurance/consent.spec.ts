import { allows } from './acts';
import { isOutdated, mayCollect } from './consent';

it.each([
  [null, 3, false],
  [0, 1, false],
  [0, 2, true],
  [1, 1, false],
  [2, 3, true],
  [3, 3, false],
])('takes consent to version %s, under version %s, for outdated: %s', (consentVersion, noticeVersion, expected) => {
  expect(isOutdated({ consentVersion }, noticeVersion)).toBe(expected);
});

it.each([
  [['password'], [], ['signature', 'sliders']],
  [['signature'], ['sliders'], ['signature', 'sliders']],
  [['signature'], ['finger-poses'], ['signature', 'finger-poses', 'sliders']],
  [['hand-geometry'], [], ['signature', 'hand-geometry', 'finger-poses', 'sliders']],
])('with the methods %j and the supplements %j, collects %j', (methods, supplementsInUse, expected) => {
  const all = ['signature', 'hand-geometry', 'finger-poses', 'sliders'];
  expect(all.filter((method) => mayCollect({ methods, supplementsInUse }, method))).toEqual(expected);
});

it("takes an answer to the notice from a gesture at a kiosk, but not from a supervisor's word or a PIN", () => {
  const answers = (kind) => allows({ poolId: 'ward', proofs: [{ kind, amr: [] }] }, { name: 'give-consent' });
  expect(['gesture', 'vouched', 'pin'].map(answers)).toEqual([true, false, false]);
});
