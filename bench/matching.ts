import { parseCapture } from '@paraph/contracts';
import { accepts, isCopy, type Method } from '@paraph/methods';
import { range, typicalMs } from './timing';
import type { Writer } from './writers';

const ACCOUNTS = 24;

/** The time of each stage from a capture to its verdict, in process, for owners' attempts on trained accounts. */
export async function timeMatching(method: Method, writerOf: (account: number) => Writer, attemptsEach: number) {
  const samplesOf = (account: number): unknown[] => range(5).map((n) => method.normalise(writerOf(account).sample(n)));
  const enrolments = range(ACCOUNTS).map(samplesOf);
  const cohort = range(ACCOUNTS).map((account) => ({ samples: samplesOf(ACCOUNTS + account) }));
  const attempts = enrolments.flatMap((samples, account) => {
    const { template } = method.enrol(samples, { purpose: 'passcode' });
    const match = method.matcher(template, { model: method.train?.(template, cohort) });
    return range(attemptsEach).map((n) => {
      const capture = writerOf(account).sample(5 + n);
      return { n, match, capture, json: JSON.stringify(capture), signal: method.normalise(capture) };
    });
  });
  // One account after another, as on a server, so that no template stays in the processor's cache.
  attempts.sort((a, b) => a.n - b.n);

  const remembered = attempts.slice(0, 37).map(({ signal }) => method.replay.traceOf(signal));
  return {
    parseMs: await typicalMs(attempts, ({ json }) => parseCapture(JSON.parse(json))),
    preprocessMs: await typicalMs(attempts, ({ capture }) => method.normalise(capture)),
    scoreMs: await typicalMs(attempts, ({ match, signal }) => match(signal)),
    replayCheckMs: await typicalMs(attempts.slice(37), ({ signal }) =>
      isCopy(method, method.replay.traceOf(signal), remembered),
    ),
    matchMs: await typicalMs(attempts, ({ match, capture }) =>
      accepts(match(method.normalise(capture)), 'passcode', 'standard'),
    ),
  };
}
