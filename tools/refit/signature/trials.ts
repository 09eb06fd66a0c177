import { join } from 'node:path';
import { Problem, type Capture } from '@paraph/contracts';
import { signature, type SignatureSignal } from '@paraph/methods';
import { compareSignature, marginOf, type Cues, type Source } from '@paraph/methods/internals';
import { seededRandom, type Random } from '@paraph/signal';
import { halves, readCorpus, type Account } from '../corpus';
import { atLowerRate, facingElsewhere, onAnotherDay, withoutGyroscope, withStrayMovement } from '../disturb';

export interface Trial {
  by: 'owner' | 'guesser' | 'informed';
  /** The half of the writers that the account, and whoever tries it, belong to. */
  half: number;
  /** Whether the account had a model from a real cohort, or only its first. */
  trained: boolean;
  cues: Cues;
}

/** A corpus whose guessers are not true ones serves only the `weights`, and one of too simple gestures only the `calibration`. */
export type Use = 'both' | 'weights' | 'calibration';

/** The trials of one corpus under one condition. */
export interface Suite {
  corpus: string;
  source: Source;
  condition: keyof typeof CONDITIONS;
  use: Use;
  trials: Trial[];
}

type Change = (capture: Capture, random: Random) => Capture;
const unchanged: Change = (capture) => capture;

/** Most corpora are tidy and from one sitting. Real use is not, so they are also played disturbed. */
const CONDITIONS = {
  recorded: { samples: unchanged, attempts: unchanged },
  'another day': { samples: unchanged, attempts: onAnotherDay },
  'stray movement': { samples: withStrayMovement, attempts: withStrayMovement },
  'other rate and facing': {
    samples: unchanged,
    attempts: (capture, random) => facingElsewhere(atLowerRate(capture, random), random),
  },
} satisfies Record<string, { samples: Change; attempts: Change }>;

/** How many impostors of each sort try a corpus, about. The recorded guesses must reach far into the tail. */
const IMPOSTORS = { recorded: { guesser: 25_000, informed: 4000 }, disturbed: { guesser: 1200, informed: 800 } };
const ATTEMPTS_EACH = 5;

interface Prepared extends Account {
  samples: SignatureSignal[];
  attempts: SignatureSignal[];
  forgeries: SignatureSignal[];
}

export function suitesOf(folder: string, corpus: string, source: Source, use: Use = 'both'): Suite[] {
  const accounts = readCorpus(join(folder, `${corpus}.jsonl.gz`));
  const conditions = use !== 'calibration' ? (Object.keys(CONDITIONS) as Suite['condition'][]) : ['recorded' as const];
  return conditions.map((condition) => {
    const random = seededRandom(1);
    const signals = (captures: Capture[], change: Change): SignatureSignal[] =>
      captures.flatMap((capture) =>
        usable(change(source === 'accelerometer' ? withoutGyroscope(capture) : capture, random)),
      );
    const { samples, attempts } = CONDITIONS[condition];
    const prepared = accounts.map((account) => ({
      ...account,
      samples: signals(account.enroll, samples),
      attempts: signals(account.genuine, attempts),
      forgeries: signals(account.forgery, attempts),
    }));
    return {
      corpus,
      source,
      condition,
      use,
      trials: play(prepared, IMPOSTORS[condition === 'recorded' ? 'recorded' : 'disturbed']),
    };
  });
}

function usable(capture: Capture): SignatureSignal[] {
  try {
    return [signature.normalise(capture)];
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}

/** Each half of the writers is in turn the accounts and the cohort. The cohort never writes an account's content. */
function play(accounts: Prepared[], impostors: Record<'guesser' | 'informed', number>): Trial[] {
  const random = seededRandom(2);
  return halves(accounts, 'writer').flatMap((inHalf, half) =>
    accounts.filter(inHalf).flatMap((owner) => {
      const { template } = signature.enrol(owner.samples, { purpose: 'passcode' });
      const cohort = random.shuffled(accounts.filter((other) => !inHalf(other) && other.content !== owner.content));
      const model = signature.train?.(template, cohort);

      const strangers = accounts.filter((other) => inHalf(other) && other.writer !== owner.writer);
      const some = (by: 'guesser' | 'informed'): SignatureSignal[] => {
        const writers = strangers.filter(({ content }) => (content === owner.content) === (by === 'informed'));
        const attempts = writers.flatMap((other) => other.attempts.slice(0, ATTEMPTS_EACH));
        return random.shuffled(attempts).slice(0, Math.ceil(impostors[by] / accounts.length));
      };
      const probes = {
        owner: owner.attempts,
        guesser: some('guesser'),
        informed: [...owner.forgeries, ...some('informed')],
      };
      return (['owner', 'guesser', 'informed'] as const).flatMap((by) =>
        probes[by].flatMap((probe) => {
          const comparison = compareSignature(template, probe, model);
          if (!comparison) return [];
          const { cues, distances } = comparison;
          const untrained = { ...cues, untrained: 1, margin: marginOf(template.firstModel, distances) };
          return [
            { by, half, trained: true, cues },
            { by, half, trained: false, cues: untrained },
          ];
        }),
      );
    }),
  );
}
