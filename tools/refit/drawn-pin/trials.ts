import type { TouchCapture } from '@paraph/contracts';
import { cuesOf, inkOf, profileOf, studyDigits, type Profile, type Styles } from '@paraph/methods/internals';
import { seededRandom } from '@paraph/signal';
import { onAnotherDay } from '../disturb';
import { ENROLLED, type DigitWriter } from './writers';

/** One person draws all ten digits against one account. */
export interface Trial {
  genuine: boolean;
  /** Whether the drawings are as they were recorded, and not changed as on another day. */
  asRecorded: boolean;
  /** For each digit from 0 to 9. */
  cues: number[][];
}

const PROBES = 2;

const profile = (capture: TouchCapture): Profile => profileOf(inkOf(capture, 0));

/** Every writer against every account. The styles must come from other writers. */
export function trialsAmong(writers: DigitWriter[], styles: Styles[]): Trial[] {
  const probes = writers.flatMap((writer, n) =>
    Array.from({ length: PROBES }, (_, take) => writer.map((captures) => captures[captures.length - 1 - take])).flatMap(
      (captures, take) => {
        // One seed for all ten digits: a day's pace and size are shared by everything drawn on it.
        const later = captures.map((capture) => onAnotherDay(capture, seededRandom(n, take)) as TouchCapture);
        return [
          { writer, asRecorded: true, digits: captures.map(profile) },
          { writer, asRecorded: false, digits: later.map(profile) },
        ];
      },
    ),
  );
  return writers.flatMap((owner) => {
    const own = studyDigits(
      owner.map((captures, digit) => ({ samples: captures.slice(0, ENROLLED).map(profile), styles: styles[digit] })),
    );
    return probes.map(({ writer, asRecorded, digits }) => ({
      genuine: writer === owner,
      asRecorded,
      cues: digits.map((probe, digit) => cuesOf(own[digit], probe)),
    }));
  });
}
