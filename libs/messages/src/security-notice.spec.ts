import { ENGLISH_CATALOGUE } from './catalogue';
import { noticeSentences } from './security-notice';

it.each([
  [{ replaces: false }, 'Your account got a written passcode.'],
  [{ replaces: true, addsSamples: false }, 'Your account got a written passcode in place of the old one.'],
  [{ replaces: true, addsSamples: true }, 'Your account got new samples for a written passcode.'],
])('words a gesture with %j as “%s”', (change, expected) => {
  const added = [{ id: 'g', kind: 'gesture', method: 'signature', purpose: 'passcode', ...change }];
  expect(noticeSentences(ENGLISH_CATALOGUE.words.securityNotices, { cause: 'added', added })).toBe(expected);
});
