import type { Capture } from '@paraph/contracts';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { readCorpus } from '../tools/refit/corpus';

/** Samples 0 to 4 are enrolled, and each later one is a fresh attempt. */
export interface Writer {
  sample(n: number): Capture;
}

/** The writer of each account: generated, of about 6 s at 100 Hz, or a corpus's, over and over. */
export function writersOf(corpusFile?: string): (account: number) => Writer {
  if (!corpusFile) return (account) => syntheticWriter(account, { kind: 'air', durationMs: 6000, rateHz: 100 });
  const accounts = readCorpus(corpusFile);
  return (account) => {
    const { enroll, genuine } = accounts[account % accounts.length];
    return { sample: (n) => (n < enroll.length ? enroll[n] : genuine[(n - enroll.length) % genuine.length]) };
  };
}
