import type { Match, Matcher } from '../method';
import { backgroundOf } from './background';
import { cuesOf, studyDigits } from './cues';
import { shapeGap } from './differences';
import { digitEvidence, informedScoreOf, parRise, pooled } from './evidence';
import type { DrawnDigits } from './ink';
import { learntAt, lessonOf } from './learning';
import { pinStrength } from './pin-strength';
import { profileOf } from './profile';
import { readsAsEnrolled, SURE_SHAPE_GAP } from './right-digit';
import { secondOpinionOn } from './siamese/second-opinion';
import type { SiteModel } from './site-model';
import { drawingsAt, placesFor, type DrawnPinLesson, type DrawnPinTemplate } from './template';

export const NO_MATCH: Match = { score: 0, informedScore: 0 };
const SCORE_PER_BIT = 10 * Math.log10(2);

/** What a guesser has to overcome before the handwriting counts at all. */
export const secretScore = ({ mode, text }: DrawnPinTemplate): number =>
  mode === 'pin' ? SCORE_PER_BIT * pinStrength(text).bits : 0;

export function matcher(
  template: DrawnPinTemplate,
  { siteModel }: { siteModel?: SiteModel },
): Matcher<DrawnDigits, DrawnPinLesson> {
  const digits = Array.from(template.text, Number);
  const backgrounds = digits.map((digit) => backgroundOf(digit, siteModel));
  const enrolled = digits.map((_, place) => drawingsAt(template.samples, place));
  const learnt = digits.map((_, place) => learntAt(template, place));
  const own = studyDigits(
    enrolled.map((drawings, place) => ({
      samples: drawings.map(profileOf),
      learnt: learnt[place].map(profileOf),
      styles: backgrounds[place].styles,
    })),
  );
  const pars = backgrounds.map(({ par }, place) => par + parRise(enrolled[place].length, learnt[place].length));
  const withSecondOpinion = secondOpinionOn(enrolled, siteModel?.secondOpinion);
  const secret = secretScore(template);

  return (probe, asked) => {
    const places = placesFor(template, probe, asked);
    if (!places) return NO_MATCH;
    const cues = places.map((place, i) => cuesOf(own[place], profileOf(probe.digits[i])));
    const right = places.map(
      (place, i) =>
        shapeGap(cues[i]) < SURE_SHAPE_GAP || readsAsEnrolled(probe.digits[i], digits[place], enrolled[place]),
    );
    const evidence = withSecondOpinion(
      cues.map((digit) => digitEvidence(digit)),
      probe.digits,
      places,
    );
    if (right.includes(false)) return NO_MATCH;
    const leads = places.map((place, i) => evidence[i] - pars[place]);
    const informedScore = informedScoreOf(pooled(leads, new Set(places.map((place) => digits[place])).size));
    return { score: secret + informedScore, informedScore, lesson: () => lessonOf(template, probe, places) };
  };
}
