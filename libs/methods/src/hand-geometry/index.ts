import { clamp, median } from '@paraph/signal';
import { replay } from '../hand/replay';
import type { Method, Refusal } from '../method';
import { scoresAmong, trainTraits, traitJudge, type TraitModel, type TraitScheme } from '../traits/judge';
import fitted from './fitted.json' with { type: 'json' };
import { withPin } from './pin-score';
import { HAND_TRAITS, handSignalOf, type HandSignal } from './signal';
import { isStandardHand } from './standard-hand';

export interface HandTemplate {
  samples: HandSignal[];
  /** Later sign-ins, oldest first. They are stored apart, and join the template for matching. */
  lessons?: HandSignal[];
}

/** Ten people's recordings cannot support a claim beyond one in 1,000. */
const CEILING = 30;
/** A sample that scores less against the others is less like them than most strangers are. */
const LEAST_AGREEMENT = 1;
const MOST_LESSONS = 3;
/** A lesson counts only if the enrolment alone gives it this score, which caps drift. */
const LEAST_TO_JOIN = 10;

export const HAND_SCHEME: TraitScheme = { groups: HAND_TRAITS, fitted, mostGain: 3 };

const judge = (samples: HandSignal[], model?: TraitModel) => traitJudge(samples, HAND_SCHEME, model);

function refusalOf(samples: HandSignal[], scores: number[]): Refusal | undefined {
  if (isStandardHand(samples)) {
    return {
      reason: 'unfit-sensor',
      advice: 'This tracker reports the same hand for everyone. Use another sensor, or another way to sign in.',
      messageId: 'tracker-unfit',
    };
  }
  const worst = Math.min(...scores);
  if (worst >= LEAST_AGREEMENT) return undefined;
  return {
    reason: 'inconsistent',
    advice: 'Type the PIN with the same hand each time, as you naturally would, and keep the whole hand in view.',
    messageId: 'hand-differs',
    sample: scores.indexOf(worst),
  };
}

/** A PIN typed while a tracker watches the hand. */
export const handGeometry: Method<HandSignal, HandTemplate, TraitModel, never, HandSignal> = {
  name: 'hand-geometry',
  kinds: ['hand'],
  format: 2,
  modelFormat: 1,
  uses: { passcode: { standing: 'alone', samples: 8, typedPin: true } },
  normalise: handSignalOf,

  enrol(samples) {
    const scores = scoresAmong(samples, judge);
    return {
      template: { samples },
      strength: clamp(median(scores) / CEILING, 0, 1),
      refusal: refusalOf(samples, scores),
    };
  },

  samplesOf: ({ samples }) => samples,

  matcher({ samples, lessons = [] }, { model }) {
    const scoreOf = judge([...samples, ...lessons], model);
    return (probe) => ({ ...withPin(Math.min(CEILING, scoreOf(probe))), lesson: () => probe });
  },

  // Against people on another kind of tracker, a forest would learn the tracker and vote for all who use this one.
  train: ({ samples }, cohort) =>
    trainTraits(
      samples,
      HAND_TRAITS,
      cohort.filter((writer) => writer.samples[0].joints === samples[0].joints),
    ),

  // Format 1 kept the later sign-ins in the template itself.
  upgrade(stored) {
    const { samples, recent } = stored as HandTemplate & { recent: HandSignal[] };
    return { template: { samples }, lessons: recent };
  },

  learning: {
    capacity: MOST_LESSONS,
    taught({ samples }, lessons) {
      const scoreOf = judge(samples);
      return { samples, lessons: lessons.filter((lesson) => scoreOf(lesson) >= LEAST_TO_JOIN) };
    },
  },

  replay,
};
