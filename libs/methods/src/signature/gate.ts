import type { Purpose } from '@paraph/contracts';
import { clamp, derivative, magnitude, sum } from '@paraph/signal';
import type { Advice, Enrolment, Refusal } from '../method';
import type { Overlay } from './overlay';
import { riftOf, type Rift } from './rift';
import { canServeAs, type SignatureSignal } from './signal';
import { GATE } from './tuning';

const ADVICE = {
  sensor: {
    messageId: 'sample-other-sensor',
    advice: 'This sample comes from another kind of sensor than the others. Record them all on one device.',
  },
  odd: {
    messageId: 'sample-unlike-others',
    advice: 'This sample is unlike the others. Write it again, the way you wrote them.',
  },
  scattered: {
    messageId: 'samples-scattered',
    advice:
      'The samples differ too much. Choose something that you write fluently, and write it the same way each time.',
  },
  simple: {
    messageId: 'writing-too-simple',
    advice: 'This is too simple to be safe. Write something longer, such as a word of four or more letters.',
  },
} satisfies Record<string, Advice>;

/** How far the mean gesture's heading turns in all, in about radians. What only some samples do averages out. */
const windingOf = ({ centre }: Overlay): number => sum(magnitude(centre.tracks.direction.map(derivative)));

/** Whether an enrolment is fit to be a credential, and how strong it is. */
export function gate(
  samples: SignatureSignal[],
  overlay: Overlay,
  purpose: Purpose,
): Omit<Enrolment<never>, 'template'> {
  const winding = windingOf(overlay);
  const rift = riftOf(overlay);
  const widest = GATE.widestRift[overlay.source];
  const intricacy = clamp(Math.log(winding / GATE.weakWinding) / Math.log(GATE.strongWinding / GATE.weakWinding), 0, 1);
  const steadiness = clamp(2 * (1 - rift.width / (1.3 * widest)), 0, 1);

  const foreign = samples.findIndex((sample) => !canServeAs(sample, overlay.source));
  let refusal: Refusal | undefined =
    foreign < 0 ? disagreement(rift, widest) : { reason: 'inconsistent', ...ADVICE.sensor, sample: foreign };
  if (!refusal && winding < GATE.leastWinding[purpose === 'id' ? 'id' : 'passcode']) {
    refusal = { reason: 'too-simple', ...ADVICE.simple };
  }
  return { strength: intricacy * steadiness, refusal };
}

/** A sample is named only if the others agree, so that writing it again can help. */
function disagreement({ width, excess, minority, majorityGap }: Rift, widest: number): Refusal | undefined {
  if (width <= widest && excess <= GATE.mostExcessShare * widest) return undefined;
  return majorityGap <= widest
    ? { reason: 'inconsistent', ...ADVICE.odd, sample: minority[0] }
    : { reason: 'inconsistent', ...ADVICE.scattered };
}
