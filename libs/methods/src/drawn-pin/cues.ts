import { mean } from '@paraph/signal';
import { differences, DIFFERENCES, FORM_DIFFERENCES } from './differences';
import type { Profile } from './profile';
import { nearestStyle, type Styles } from './styles';

/** What an enrolment says about one of its digits. */
export interface OwnDigit {
  references: Profile[];
  styles: Styles;
  /** The cues that no probe changes: how steady this digit is, how steady its writer is, and how unusual it is. */
  traits: number[];
}

/** The differences between a typical writer's repeats, assumed where a single sample shows none. */
const USUAL_SPREAD = [-1.6, -1.6, -2.3, -1.6, -0.5, -1.5, -1.5];
/** A careless enrolment may widen what is accepted only this far beyond the usual. */
const MOST_EXTRA_SPREAD = 0.6;

const meanOfEach = (rows: number[][]): number[] => rows[0].map((_, cue) => mean(rows.map((row) => row[cue])));

function spreadOf(samples: Profile[]): number[] {
  const pairs = samples.flatMap((sample, i) => samples.slice(0, i).map((earlier) => differences(earlier, sample)));
  if (!pairs.length) return USUAL_SPREAD;
  return meanOfEach(pairs).map((spread, cue) => Math.min(spread, USUAL_SPREAD[cue] + MOST_EXTRA_SPREAD));
}

const oddness = (profile: Profile, styles: Styles): number[] =>
  differences(nearestStyle(profile, styles), profile).slice(0, FORM_DIFFERENCES);

/** Takes, for each digit of one account, its enrolled and learnt drawings, and the styles in which other people draw it. */
export function studyDigits(digits: { samples: Profile[]; learnt?: Profile[]; styles: Styles }[]): OwnDigit[] {
  const spreads = digits.map(({ samples }) => spreadOf(samples));
  const writerSpread = meanOfEach(spreads);
  return digits.map(({ samples, learnt, styles }, place) => ({
    references: learnt ? [...samples, ...learnt] : samples,
    styles,
    traits: [...spreads[place], ...writerSpread, ...meanOfEach(samples.map((sample) => oddness(sample, styles)))],
  }));
}

/** The least of each difference between a drawing and any of the references. */
export function leastDifferences(references: Profile[], probe: Profile): number[] {
  const least = DIFFERENCES.map(() => Infinity);
  for (const reference of references) {
    differences(reference, probe).forEach((difference, cue) => (least[cue] = Math.min(least[cue], difference)));
  }
  return least;
}

/**
 * All that is weighed about one drawn digit. Being close to the owner counts for more when it also means being far from
 * how most people draw that digit.
 */
export const cuesOf = ({ references, styles, traits }: OwnDigit, probe: Profile): number[] =>
  leastDifferences(references, probe).concat(oddness(probe, styles), traits);
