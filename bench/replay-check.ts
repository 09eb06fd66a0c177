// How the replay check fares on corpora: honest repeats taken for copies, and altered copies caught.
// Usage: npx tsx bench/replay-check.ts [METHOD=]CORPUS.jsonl.gz...
import { basename } from 'node:path';
import { MethodName, Problem, type Capture, type TouchCapture } from '@paraph/contracts';
import { accepts, isCopy, methodNamed, useOf, type Method } from '@paraph/methods';
import { DISGUISES } from '@paraph/methods/synthetic';
import { seededRandom } from '@paraph/signal';
import { REMEMBERED_SIGN_INS } from '@paraph/store';
import { readCorpus } from '../tools/refit/corpus';

/** How many recordings of each corpus are copied. */
const ORIGINALS = 200;
const PINS_EACH = 5;
const PIN_DIGITS = 4;
const random = seededRandom(1);

/** One account's recordings, the enrolment first. */
interface Recordings {
  captures: Capture[];
  text?: string;
}

function recordingsOf(method: Method, file: string): Recordings[] {
  const accounts = readCorpus(file).map((account) => ({
    ...account,
    captures: [...account.enroll, ...account.genuine],
  }));
  if (method.name !== 'drawn-pin') return accounts;
  return [...new Set(accounts.map(({ writer }) => writer))].flatMap((writer) =>
    Array.from({ length: PINS_EACH }, () => {
      const digits = random.shuffled(accounts.filter((account) => account.writer === writer)).slice(0, PIN_DIGITS);
      const captures = Array.from(
        { length: Math.min(...digits.map((digit) => digit.captures.length)) },
        (_, n): Capture => ({ kind: 'digits', digits: digits.map((digit) => digit.captures[n] as TouchCapture) }),
      );
      return { captures, text: digits.map(({ content }) => content).join('') };
    }),
  );
}

/** The capture's signal, or none if it is unusable. */
function signalsOf(method: Method, capture: Capture): unknown[] {
  try {
    return [method.normalise(capture)];
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}

/** Each usable recording, with the memory that holds it and its neighbours, and the matcher of its account. */
function takesOf(method: Method, { captures, text }: Recordings) {
  const { samples, standing } = useOf(method, 'passcode');
  const usable = captures.flatMap((capture) => signalsOf(method, capture).map((signal) => ({ capture, signal })));
  if (!usable.length) return [];
  const signals = usable.map(({ signal }) => signal);
  const traces = signals.map((signal) => method.replay.traceOf(signal));
  const match = method.matcher(method.enrol(signals.slice(0, samples), { purpose: 'passcode', text }).template, {});
  const matches = (signal: unknown): boolean =>
    standing === 'supplement' || accepts(match(signal), 'passcode', 'standard');
  const size = REMEMBERED_SIGN_INS + samples;
  return usable.map(({ capture }, i) => ({
    capture,
    matches,
    trace: traces[i],
    earlier: traces.slice(0, i),
    memory: traces.slice(Math.max(0, i + 1 - size)).slice(0, size),
  }));
}

function measure(method: Method, file: string): Record<string, string> {
  const takes = recordingsOf(method, file).flatMap((recordings) => takesOf(method, recordings));
  const repeats = takes.filter(({ earlier }) => earlier.length);
  const honest = repeats.map(({ trace, earlier }) => method.replay.distance(trace, earlier));
  const originals = random.shuffled(takes).slice(0, ORIGINALS);
  const caught = DISGUISES.map(({ name, apply }): [string, string] => {
    const verdicts = originals.flatMap(({ capture, matches, memory }) =>
      signalsOf(method, apply(capture, random))
        .filter(matches)
        .map((signal) => isCopy(method, method.replay.traceOf(signal), memory)),
    );
    const percent = (100 * verdicts.filter(Boolean).length) / verdicts.length;
    return [name, verdicts.length ? `${percent.toFixed(0)}% of ${verdicts.length}` : 'none match'];
  });
  return {
    'honest repeats refused': `${honest.filter((distance) => distance < 1).length} of ${honest.length}`,
    'their least distance': Math.min(...honest).toFixed(2),
    ...Object.fromEntries(caught),
  };
}

const rows: Record<string, Record<string, string>> = {};
for (const argument of process.argv.slice(2)) {
  const [name, file] = argument.includes('=') ? argument.split('=') : ['signature', argument];
  for (const [row, figure] of Object.entries(measure(methodNamed(MethodName.parse(name)), file))) {
    (rows[row] ??= {})[basename(file, '.jsonl.gz')] = figure;
  }
}
console.log('Copies that are caught, of those that match their account. A distance below 1 is a copy.');
console.table(rows);
