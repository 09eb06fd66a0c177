import { signature } from '@paraph/methods';
import { examplesFor, negativesFor, overlayOf, trainEnsemble } from '@paraph/methods/internals';
import { paperMatcherOf } from '@paraph/papers';
import { range, typicalMs } from './timing';
import type { Writer } from './writers';

const ACCOUNTS = 18;
const PAPER_ACCOUNTS = 3;

/** What only the signature method has: the time of its ensemble, and of the paper's matcher on the same gestures. */
export async function timeSignature(writerOf: (account: number) => Writer): Promise<Record<string, number>> {
  const enrolments = range(ACCOUNTS).map((account) =>
    range(5).map((n) => signature.normalise(writerOf(account).sample(n))),
  );
  const othersThan = (account: number) => enrolments.filter((_, i) => i !== account).map((samples) => ({ samples }));
  const examples = range(ACCOUNTS).map((account) => {
    const { template } = signature.enrol(enrolments[account], { purpose: 'passcode' });
    return examplesFor(overlayOf(template), negativesFor(template.source, othersThan(account)).signals);
  });

  const paper = paperMatcherOf('signature');
  const attempts = range(PAPER_ACCOUNTS).flatMap((account) => {
    const { template } = paper.enrol(enrolments[account], { purpose: 'passcode' });
    const match = paper.matcher(template, { model: paper.train?.(template, othersThan(account)) });
    return range(40).map((n) => ({ match, capture: writerOf(account).sample(5 + n) }));
  });
  return {
    templateMs: await typicalMs(enrolments, (samples) => signature.enrol(samples, { purpose: 'passcode' })),
    svmTrainMs: await typicalMs(examples, trainEnsemble),
    paperMatchMs: await typicalMs(attempts, ({ match, capture }) => match(paper.normalise(capture))),
  };
}
