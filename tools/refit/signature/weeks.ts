import type { Capture } from '@paraph/contracts';
import { accountsOf, plan, weeks, type Estimate, type Take } from '@paraph/evaluation';
import { signature, type Method, type SignatureSignal } from '@paraph/methods';
import { compareSignature, lessonOf, matchOf, type Fusion } from '@paraph/methods/internals';
import { percent } from '../held-out';

/** The method as it ships, but that each account is scored by the constants that `fusionOf` gives for its enrolment. */
function withFusions(fusionOf: (enrolled: Capture | undefined) => Fusion): Method {
  const captures = new WeakMap<SignatureSignal, Capture>();
  const method: typeof signature = {
    ...signature,
    normalise(capture) {
      const signal = signature.normalise(capture);
      captures.set(signal, capture);
      return signal;
    },
    matcher(template, { model }) {
      const fusion = fusionOf(captures.get(template.samples[0]));
      return (probe) => {
        const found = compareSignature(template, probe, model);
        if (!found) return { score: 0, informedScore: 0 };
        return { ...matchOf(found.cues, fusion), lesson: () => lessonOf(template, found) };
      };
    },
  };
  return method as Method;
}

/** Plays weeks at a shared device, if the takes have sittings. `apart` has the constants for each half of the writers. */
export async function reportWeeks(corpus: string, takes: Take[], apart: Fusion[]): Promise<void> {
  const accounts = accountsOf(takes);
  const writers = [...new Set(accounts.map(({ writer }) => writer))].sort();
  const halves = new Map<Capture | undefined, number>(
    accounts.flatMap(({ writer, enroll }) => enroll.map((capture) => [capture, writers.indexOf(writer) % 2])),
  );
  const method = withFusions((enrolled) => apart[halves.get(enrolled) ?? 0]);
  const folds = plan(accounts, { trials: 0, cold: false });
  const found = await weeks(method, accounts, folds, { cold: false, onProgress: () => undefined });
  if (!found) return;
  const { attack, season, ...figures } = found;
  console.log(`  ${corpus}, weeks at a shared device (later errors after ${season} attempts)`);
  for (const [name, figure] of Object.entries<Estimate | null>(figures)) {
    if (figure) console.log(`    ${name}: ${percent(figure.rate)} (${percent(figure.low)} to ${percent(figure.high)})`);
  }
}
