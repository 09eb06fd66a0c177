import { Problem, type Capture } from '@paraph/contracts';
import { signature, type SignatureSignal } from '@paraph/methods';
import {
  compareSignature,
  learning,
  lessonOf,
  marginOf,
  type Cues,
  type SignatureLesson,
  type SignatureModel,
  type SignatureTemplate,
  type Source,
} from '@paraph/methods/internals';
import { seededRandom, type Random } from '@paraph/signal';
import { atLowerRate, facingElsewhere, onAnotherDay, withoutGyroscope, withStrayMovement } from '../disturb';
import type { NumberedAccount } from '../folder';

export interface Trial {
  by: 'owner' | 'guesser' | 'informed';
  /** The number of the account's writer. Whoever tries the account belongs to the same half: the odd, or the even. */
  writer: number;
  /** Whether the account had a model from a real cohort, or only its first. */
  trained: boolean;
  cues: Cues;
}

/** A corpus whose guessers are not true ones serves only the `weights`, and one of too simple gestures only the `calibration`. */
type Use = 'both' | 'weights' | 'calibration';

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

interface Condition {
  samples?: Change;
  attempts?: Change;
  /** Whether the account learns each of its owner's attempts in turn. */
  learns?: true;
  /** Whether two of the samples are of another gesture. Only guessers try such an account, which the gate would refuse. */
  mixed?: true;
}

/** Most corpora are tidy and from one sitting. Real use is not, so they are also played disturbed. */
const CONDITIONS = {
  recorded: {},
  learning: { learns: true },
  'another day': { attempts: onAnotherDay },
  'learning on other days': { attempts: onAnotherDay, learns: true },
  'stray movement': { samples: withStrayMovement, attempts: withStrayMovement },
  'other rate and facing': { attempts: (capture, random) => facingElsewhere(atLowerRate(capture, random), random) },
  'mixed enrolment': { mixed: true },
} satisfies Record<string, Condition>;

export const isUndisturbed = ({ condition }: Suite): boolean => condition === 'recorded' || condition === 'learning';

type Impostors = Record<'guesser' | 'informed', number>;

/** How many impostors of each sort try a corpus, about. The undisturbed guesses must reach far into the tail. */
const IMPOSTORS: Partial<Record<Suite['condition'], Impostors>> = {
  recorded: { guesser: 25_000, informed: 4000 },
  learning: { guesser: 15_000, informed: 4000 },
  'mixed enrolment': { guesser: 5000, informed: 0 },
};
const DISTURBED_IMPOSTORS: Impostors = { guesser: 1200, informed: 800 };
const ATTEMPTS_EACH = 5;

interface Prepared {
  writer: number;
  content: string;
  /** What the foreign samples of a mixed enrolment show. */
  alsoContent?: string;
  samples: SignatureSignal[];
  attempts: SignatureSignal[];
  forgeries: SignatureSignal[];
}

export function suitesOf(
  accounts: NumberedAccount[],
  { corpus, source, use }: Pick<Suite, 'corpus' | 'source' | 'use'>,
): Suite[] {
  const conditions = (Object.keys(CONDITIONS) as Suite['condition'][]).filter(
    (condition) => use === 'both' || (use === 'weights' ? condition !== 'mixed enrolment' : condition === 'recorded'),
  );
  return conditions.map((condition) => {
    const random = seededRandom(1);
    const signals = (captures: Capture[], change = unchanged): SignatureSignal[] =>
      captures.flatMap((capture) =>
        usable(change(source === 'accelerometer' ? withoutGyroscope(capture) : capture, random)),
      );
    const { samples, attempts, learns, mixed }: Condition = CONDITIONS[condition];
    const prepared = accounts.map((account) => ({
      writer: account.writer,
      content: account.content,
      samples: signals(account.enroll, samples),
      attempts: signals(account.genuine, attempts),
      forgeries: signals(account.forgery, attempts),
    }));
    const enrolled = prepared.filter(({ samples }) => samples.length);
    const impostors = IMPOSTORS[condition] ?? DISTURBED_IMPOSTORS;
    const trials = play(mixed ? mixedUp(enrolled) : enrolled, impostors, learns).filter(
      ({ by }) => !mixed || by === 'guesser',
    );
    return { corpus, source, condition, use, trials };
  });
}

function mixedUp(accounts: Prepared[]): Prepared[] {
  const random = seededRandom(3);
  return accounts.flatMap((account) => {
    const other = random
      .shuffled(accounts)
      .find(({ writer, content }) => writer % 2 === account.writer % 2 && content !== account.content);
    if (!other) return [];
    return {
      ...account,
      alsoContent: other.content,
      samples: [...account.samples.slice(2), ...other.samples.slice(0, 2)],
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
function play(accounts: Prepared[], impostors: Impostors, learns = false): Trial[] {
  const random = seededRandom(2);
  return accounts.flatMap((owner) => {
    const inHalf = ({ writer }: Prepared): boolean => writer % 2 === owner.writer % 2;
    const { template } = signature.enrol(owner.samples, { purpose: 'passcode' });
    const cohort = random.shuffled(accounts.filter((other) => !inHalf(other) && other.content !== owner.content));
    const model = signature.train?.(template, cohort);
    const states = learns ? statesOf(template, owner.attempts, model) : [template];

    const trialsOf = (by: Trial['by'], probe: SignatureSignal, state: SignatureTemplate): Trial[] => {
      const comparison = compareSignature(state, probe, model);
      if (!comparison) return [];
      const { cues, distances } = comparison;
      const untrained = { ...cues, untrained: 1, margin: marginOf(template.firstModel, distances) };
      return [
        { by, writer: owner.writer, trained: true, cues },
        { by, writer: owner.writer, trained: false, cues: untrained },
      ];
    };
    const strangers = accounts.filter(
      (other) => inHalf(other) && other.writer !== owner.writer && other.content !== owner.alsoContent,
    );
    const tries = (by: 'guesser' | 'informed', forgeries: SignatureSignal[] = []): Trial[] => {
      const writers = strangers.filter(({ content }) => (content === owner.content) === (by === 'informed'));
      const probes = [...forgeries, ...writers.flatMap((other) => other.attempts.slice(0, ATTEMPTS_EACH))];
      const pairs = probes.flatMap((probe) => states.map((state) => ({ probe, state })));
      const chosen = random.shuffled(pairs).slice(0, Math.ceil(impostors[by] / accounts.length));
      return chosen.flatMap(({ probe, state }) => trialsOf(by, probe, state));
    };
    const own = learns
      ? owner.attempts.slice(1).flatMap((probe, n) => trialsOf('owner', probe, states[n]))
      : owner.attempts.flatMap((probe) => trialsOf('owner', probe, template));
    return [...own, ...tries('guesser'), ...tries('informed', owner.forgeries)];
  });
}

/** The template as it is matched after each of the attempts has been learnt. */
function statesOf(
  template: SignatureTemplate,
  attempts: SignatureSignal[],
  model?: SignatureModel,
): SignatureTemplate[] {
  const lessons: SignatureLesson[] = [];
  let state = template;
  return attempts.map((probe) => {
    const comparison = compareSignature(state, probe, model);
    if (!comparison) return state;
    lessons.push(lessonOf(state, comparison));
    return (state = learning.taught(template, lessons.slice(-learning.capacity)));
  });
}
