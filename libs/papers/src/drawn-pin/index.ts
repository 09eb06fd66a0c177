import type { Method } from '@paraph/methods';
import {
  ALL_DIGITS,
  calibrated,
  drawingsAt,
  drawnPin,
  handOf,
  NO_MATCH,
  placesFor,
  readsAsEnrolled,
  secretScore,
  type Calibration,
  type DrawnDigits,
  type DrawnPinTemplate,
} from '@paraph/methods/internals';
import { mean } from '@paraph/signal';
import { selectFunctions } from './selection';
import { BASELINE_FUNCTIONS, functionsOf, similarity } from './similarity';

/** The paper gives equal error rates and no threshold. These are the similarities that impostors reach on DigiLeTs. */
const CALIBRATION: Calibration = [
  [0.59, 3],
  [0.645, 10],
  [0.68, 20],
  [0.715, 30],
];

/** BioTouchPass's best system: the digits are read, then compared by DTW on functions that SFFS chose for each. */
export const paperDrawnPin: Method<DrawnDigits, DrawnPinTemplate, never, number[][]> = {
  ...drawnPin,
  learning: undefined,
  trainSite(writers) {
    const hands = writers.map(handOf);
    return Promise.resolve(Array.from(ALL_DIGITS, (digit) => selectFunctions(hands, Number(digit))));
  },
  matcher(template, { siteModel }) {
    const digits = Array.from(template.text, Number);
    const enrolled = digits.map((_, place) => drawingsAt(template.samples, place));
    const references = enrolled.map((drawings) => drawings.map(functionsOf));
    const secret = secretScore(template);
    return (probe, asked) => {
      const places = placesFor(template, probe, asked);
      if (!places?.every((place, i) => readsAsEnrolled(probe.digits[i], digits[place], enrolled[place])))
        return NO_MATCH;
      const similarities = places.flatMap((place, i) => {
        const [functions, chosen] = [functionsOf(probe.digits[i]), siteModel?.[digits[place]] ?? BASELINE_FUNCTIONS];
        return references[place].map((reference) => similarity(reference, functions, chosen));
      });
      const informedScore = calibrated(mean(similarities), CALIBRATION);
      return { score: secret + informedScore, informedScore };
    };
  },
};
