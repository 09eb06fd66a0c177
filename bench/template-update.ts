// Plays a corpus with two sittings and skilled forgeries, one attempt a day, with and without template updates.
// Usage: npx tsx bench/template-update.ts CORPUS.jsonl.gz
import { accepts, mayUpdate, signature, type SignatureSignal } from '@paraph/methods';
import type { SignatureTemplate } from '@paraph/methods/internals';
import { program } from 'commander';
import { halves, readCorpus, type Account } from '../tools/refit/corpus';

const [file] = program.argument('<corpus>', 'a .jsonl.gz corpus').parse().args;
const accounts = readCorpus(file);
const signalsOf = (captures: Account['enroll']): SignatureSignal[] =>
  captures.map((capture) => signature.normalise(capture));

/** An account as the verifier and the trainer keep it. Attempts are a day apart, so each may update it. */
function credential(enrolled: SignatureTemplate, cohort: { samples: SignatureSignal[] }[], learns: boolean) {
  let template = enrolled;
  let model = signature.train?.(template, cohort);
  return (probe: SignatureSignal, frozen = false): boolean => {
    const match = signature.matcher(template, { model })(probe);
    const updated = learns && !frozen && mayUpdate(match, 'passcode') && signature.update?.(template, probe);
    if (updated) [template, model] = [updated, signature.train?.(updated, cohort)];
    return accepts(match, 'passcode', 'standard');
  };
}

function play(learns: boolean): Record<string, string> {
  const outcomes = new Map<string, boolean[]>();
  const record = (name: string, happened: boolean): unknown =>
    outcomes.set(name, [...(outcomes.get(name) ?? []), happened]);
  for (const inHalf of halves(accounts, 'writer')) {
    const cohort = accounts.filter((other) => !inHalf(other)).map(({ enroll }) => ({ samples: signalsOf(enroll) }));
    for (const { enroll, genuine, sessions, forgery } of accounts.filter(inHalf)) {
      const { template } = signature.enrol(signalsOf(enroll), { purpose: 'passcode' });
      const forgeries = signalsOf(forgery);

      const used = credential(template, cohort, learns);
      signalsOf(genuine).forEach((probe, i) => record(`owner refused, sitting ${sessions[i]}`, !used(probe)));
      for (const probe of forgeries) record('forger let in, after the owner', used(probe));

      const attacked = credential(template, cohort, learns);
      for (const probe of forgeries) record('forger let in, first round', attacked(probe));
      for (const probe of forgeries) record('forger let in, same forgeries again', attacked(probe, true));
    }
  }
  return Object.fromEntries(
    [...outcomes].map(([name, all]) => {
      const count = all.filter(Boolean).length;
      return [name, `${((100 * count) / all.length).toFixed(1)}% (${count} of ${all.length})`];
    }),
  );
}

const [fixed, updating] = [play(false), play(true)];
console.table(
  Object.fromEntries(Object.keys(fixed).map((name) => [name, { fixed: fixed[name], updating: updating[name] }])),
);
