import type { Hand } from '../cohort';
import { cuesOf, studyDigits } from '../cues';
import { digitEvidence, parOf } from '../evidence';
import { misordering } from '../misordering';
import { profileOf } from '../profile';
import type { Styles } from '../styles';
import type { Siamese } from './network';
import { blend, consult, type SecondOpinion } from './second-opinion';

/** What the matcher and the network each make of one drawn digit. */
export interface Opinions {
  genuine: boolean;
  evidence: number;
  odds: number;
}

const IMPOSTORS = 10;
const SHARES = [0.1, 0.2, 0.3, 0.5];
/** The network has to remove this share of the errors, so that luck on a small trial doesn't bring it in. */
const LEAST_GAIN = 0.1;

/** Each person's first drawing of a digit is tried against their own other drawings, and against other people's. */
export function gatherOpinions(network: Siamese, hands: Hand[], styles: Styles[]): Opinions[] {
  return hands.flatMap((owner, n) => {
    const digits = [...owner.keys()].filter((digit) => owner[digit].length > 1 && styles[digit].length);
    if (!digits.length) return [];
    const enrolled = digits.map((digit) => owner[digit].slice(1));
    const own = studyDigits(
      digits.map((digit, place) => ({ samples: enrolled[place].map(profileOf), styles: styles[digit] })),
    );
    const oddsOf = consult(network, enrolled);
    const ownerFirst = [...hands.slice(n), ...hands.slice(0, n)];
    return digits.flatMap((digit, place) => {
      const drawings = ownerFirst.flatMap((hand) => hand[digit].slice(0, 1)).slice(0, 1 + IMPOSTORS);
      return oddsOf(
        drawings,
        drawings.map(() => place),
      ).map((odds, i) => ({
        genuine: i === 0,
        evidence: digitEvidence(cuesOf(own[place], profileOf(drawings[i]))),
        odds,
      }));
    });
  });
}

const blended = (opinions: Opinions[], genuine: boolean, share: number): number[] =>
  opinions.filter((opinion) => opinion.genuine === genuine).map(({ evidence, odds }) => blend(evidence, odds, share));

export const errorAt = (opinions: Opinions[], share: number): number =>
  misordering(blended(opinions, true, share), blended(opinions, false, share));

/** The say that the network has earned on people whom it wasn't trained on, if any. */
export function earnedSay(opinions: Opinions[]): Omit<SecondOpinion, 'network'> | undefined {
  const errors = SHARES.map((share) => errorAt(opinions, share));
  const least = Math.min(...errors);
  if (!(least < (1 - LEAST_GAIN) * errorAt(opinions, 0))) return undefined;
  const share = SHARES[errors.indexOf(least)];
  return { share, parShift: parOf(blended(opinions, false, share)) - parOf(blended(opinions, false, 0)) };
}
