import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { drawnPinMatcher } from './drawn-pin/matcher';
import { digitStyles } from './drawn-pin/styles';
import { fingerPosesFitter } from './finger-poses';
import { TooLittleData } from './fitter';
import { signatureFitter } from './signature';
import { handGeometryFitter, slidersFitter } from './traits';

const folder = mkdtempSync(join(tmpdir(), 'paraph-refit-'));
afterAll(() => rmSync(folder, { recursive: true }));

it.each(
  Object.entries({
    signatureFitter,
    drawnPinMatcher,
    digitStyles,
    handGeometryFitter,
    fingerPosesFitter,
    slidersFitter,
  }),
)('%s says that a folder lacks its corpora', (_, fitter) => expect(() => fitter.fit(folder)).toThrow(TooLittleData));

it('says that one writer is too few', () => {
  const takes = syntheticWriter(1, { kind: 'touch', durationMs: 1500 })
    .samples(7)
    .map((capture, n) => ({ account: 'a', writer: 'a', content: 'a', role: n < 5 ? 'enroll' : 'genuine', capture }));
  writeFileSync(
    join(folder, 'touch-signatures.jsonl.gz'),
    gzipSync(takes.map((take) => JSON.stringify(take)).join('\n')),
  );
  expect(() => signatureFitter.fit(folder)).toThrow(TooLittleData);
});
