import { clamp } from '@paraph/signal';
import { distance } from 'fastest-levenshtein';
import { asSupplement } from '../fuse';
import { replay } from '../hand/replay';
import type { Method, Refusal } from '../method';
import { weighed } from '../traits/judge';
import { poseCues } from './cues';
import fitted from './fitted.json' with { type: 'json' };
import { agreedSequence } from './sequence';
import { poseSignalOf, type PoseSignal } from './signal';

const LEAST_POSES = 3;
const STRONG_POSES = 6;
/** What is left of a score for each pose that is wrong, missing or extra. One is enough to veto a sign-in. */
const LEFT_AFTER_EDIT = 0.05;

const sequencesOf = (samples: PoseSignal[]): string[] => samples.map(({ sequence }) => sequence);

function refusalOf(sequences: string[]): Refusal | undefined {
  const agreed = agreedSequence(sequences) ?? sequences[0];
  const sample = sequences.findIndex((sequence) => sequence !== agreed);
  if (sample >= 0) {
    const advice =
      'Show the same poses each time. Hold each for half a second, with every finger fully open or closed.';
    return { reason: 'inconsistent', advice, messageId: 'poses-differ', sample };
  }
  if (agreed.length >= LEAST_POSES) return undefined;
  return {
    reason: 'too-simple',
    advice: `Show at least ${LEAST_POSES} poses, starting and ending with an open hand, which does not count.`,
    messageId: 'poses-too-few',
    parameters: { limit: LEAST_POSES },
  };
}

/** A secret sequence of poses of a still hand. */
export const fingerPoses: Method<PoseSignal, PoseSignal[]> = {
  name: 'finger-poses',
  kinds: ['hand'],
  format: 1,
  modelFormat: 1,
  uses: { passcode: { standing: 'supplement', samples: 3 } },
  normalise: poseSignalOf,

  enrol(samples) {
    const sequences = sequencesOf(samples);
    const strength = clamp((agreedSequence(sequences)?.length ?? 0) / STRONG_POSES, 0, 1);
    return { template: samples, strength, refusal: refusalOf(sequences) };
  },

  samplesOf: (samples) => samples,

  matcher(samples) {
    const cuesOf = poseCues(samples);
    // An enrolment that the gate refuses has no secret, and is measured by its manner alone.
    const secret = refusalOf(sequencesOf(samples)) ? undefined : samples[0].sequence;
    return (probe) => {
      const left = secret ? LEFT_AFTER_EDIT ** distance(secret, probe.sequence) : 1;
      const cues = cuesOf(probe);
      const informedScore = left * asSupplement(weighed(cues, fitted.informed));
      return { score: Math.max(informedScore, left * asSupplement(weighed(cues, fitted.guessing))), informedScore };
    };
  },

  replay,
};
