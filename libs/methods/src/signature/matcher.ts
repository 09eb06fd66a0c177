import type { Match } from '../method';
import { cuesOf, type Cues, type Measures } from './cues';
import { fit } from './fit';
import fitted from './fitted.json' with { type: 'json' };
import { matchOf, type Fusion } from './fusion';
import { gestureOf } from './gesture';
import { localDistances } from './local-distances';
import { canServeAs, type SignatureSignal, type Source } from './signal';
import { styleOf } from './style';
import { centreOf, type SignatureModel, type SignatureTemplate } from './template';

export const FUSIONS = fitted as unknown as Record<Source, Fusion>;

/** All that was found on the way to a match. */
export interface Comparison extends Measures {
  cues: Cues;
  match: Match;
}

/**
 * Compares a probe with a template, unless it comes from another kind of sensor. The centre is unpacked each time, which
 * costs little and keeps a cached matcher as small as its template.
 */
export function compareSignature(
  template: SignatureTemplate,
  probe: SignatureSignal,
  model: SignatureModel = template.firstModel,
): Comparison | undefined {
  const { source, facing } = template;
  if (!canServeAs(probe, source)) return undefined;
  const centre = centreOf(template);
  const attempt = fit(centre, gestureOf(probe, source, facing));
  const measures = { centre, attempt, ...localDistances(centre, attempt), style: styleOf(attempt.gesture) };
  const cues = cuesOf(template, model, measures);
  return { cues, match: matchOf(cues, FUSIONS[source]), ...measures };
}
