import { plan, weeks, type Account, type Estimate } from '@paraph/evaluation';
import { SHARED_TRIES } from '@paraph/methods';
import { SHARED_BAR, type Fusion } from '@paraph/methods/internals';
import { inWords } from '../held-out';
import { heldOutMethod } from './held-out-method';

/**
 * The shared device's threshold was chosen by hand. Where there are forgeries, one twice as lenient and one twice as
 * strict are played too, to show how much the figures depend on that choice.
 */
const THRESHOLD_STEP = 3;

const DEFAULTS = { shift: 0, tries: SHARED_TRIES };
const VARIATIONS = [
  { ...DEFAULTS, shift: -THRESHOLD_STEP },
  { ...DEFAULTS, shift: THRESHOLD_STEP },
  // A forger who has both the owner's name and a copy of their badge draws on two budgets.
  { ...DEFAULTS, tries: 2 * SHARED_TRIES },
];

/** Plays weeks at a shared device, if the accounts have sittings. `apart` has the constants for each half of the writers. */
export async function reportWeeks(corpus: string, accounts: Account[], apart: Fusion[]): Promise<void> {
  const folds = plan(accounts, { trials: 0, cold: false });
  const hasForgeries = accounts.some(({ forgery }) => forgery.length);
  for (const { shift, tries } of [DEFAULTS, ...(hasForgeries ? VARIATIONS : [])]) {
    const method = heldOutMethod(accounts, apart, -shift);
    const found = await weeks(method, accounts, folds, { cold: false, tries, onProgress: () => undefined });
    if (!found) return;
    const { attack, season, ...figures } = found;
    console.log(
      `  ${corpus}, weeks at a shared device with a threshold of ${SHARED_BAR + shift} and ${tries} tries (later errors after ${season} attempts)`,
    );
    for (const [name, figure] of Object.entries<Estimate | null>(figures)) {
      if (figure) console.log(`    ${name}: ${inWords(figure)}`);
    }
  }
}
