import type { Capture } from '@paraph/contracts';
import type { Account } from '@paraph/evaluation';
import { signature, type Method, type SignatureSignal } from '@paraph/methods';
import { compareSignature, lessonOf, matchOf, type Fusion } from '@paraph/methods/internals';

/**
 * The method as it ships, except that each account is scored by constants that were fitted without its writer. `apart`
 * has the constants for each half of the writers. `informedBonus` is added to every informed score.
 */
export function heldOutMethod(accounts: Account[], apart: Fusion[], informedBonus = 0): Method {
  const writers = [...new Set(accounts.map(({ writer }) => writer))].sort();
  const fusions = new Map<Capture, Fusion>(
    accounts.flatMap(({ writer, enroll }) => enroll.map((capture) => [capture, apart[writers.indexOf(writer) % 2]])),
  );
  const fusionOfSample = new WeakMap<SignatureSignal, Fusion | undefined>();
  const method: typeof signature = {
    ...signature,
    normalise(capture) {
      const signal = signature.normalise(capture);
      fusionOfSample.set(signal, fusions.get(capture));
      return signal;
    },
    matcher(template, { model }) {
      const fusion = fusionOfSample.get(template.samples[0]);
      // Falling back on either half's constants would score some accounts in sample, and nothing would show it.
      if (!fusion) throw new Error('The template was not enrolled from these accounts');
      return (probe) => {
        const found = compareSignature(template, probe, model);
        if (!found) return { score: 0, informedScore: 0 };
        const { score, informedScore } = matchOf(found.cues, fusion);
        return { score, informedScore: informedScore + informedBonus, lesson: () => lessonOf(template, found) };
      };
    },
  };
  return method as Method;
}
