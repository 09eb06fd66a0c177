import type { TouchCapture } from '@paraph/contracts';
import { cuesOf, drawnPin, inkOf, profileOf, studyDigits, type Profile, type Styles } from '@paraph/methods/internals';
import { seededRandom } from '@paraph/signal';
import { onAnotherDay } from '../disturb';
import { ENROLLED, type DigitWriter } from './writers';

/** One person draws all ten digits against one account. */
export interface Trial {
  genuine: boolean;
  /** The account's place among the writers. */
  owner: number;
  /** How many later drawings of each digit the account has learnt. */
  learnt: number;
  /** Whether the drawings are as they were recorded, and not changed as on another day. */
  asRecorded: boolean;
  /** For each digit from 0 to 9. */
  cues: number[][];
}

const PROBES = 2;

const profile = (capture: TouchCapture): Profile => profileOf(inkOf(capture, 0));

/**
 * Every writer against every account. The styles must come from other writers. With `learns`, accounts have learnt
 * all of their owner's later drawings that they can hold, but for the last, with which they are tried.
 */
export function trialsAmong(writers: DigitWriter[], styles: Styles[], learns = false): Trial[] {
  const probes = writers.flatMap((writer, n) =>
    Array.from({ length: learns ? 1 : PROBES }, (_, take) =>
      writer.map((captures) => captures[captures.length - 1 - take]),
    ).flatMap((captures, take) => {
      // One seed for all ten digits: a day's pace and size are shared by everything drawn on it.
      const later = captures.map((capture) => onAnotherDay(capture, seededRandom(n, take)) as TouchCapture);
      return [
        { writer, asRecorded: true, digits: captures.map(profile) },
        { writer, asRecorded: false, digits: later.map(profile) },
      ];
    }),
  );
  return writers.flatMap((owner, place) => {
    const spare = Math.min(...owner.map(({ length }) => length - ENROLLED - 1));
    const learnt = learns ? Math.min(spare, drawnPin.learning?.capacity ?? 0) : 0;
    const own = studyDigits(
      owner.map((captures, digit) => ({
        samples: captures.slice(0, ENROLLED).map(profile),
        learnt: captures.slice(ENROLLED, ENROLLED + learnt).map(profile),
        styles: styles[digit],
      })),
    );
    return probes.map(({ writer, asRecorded, digits }) => ({
      genuine: writer === owner,
      owner: place,
      learnt,
      asRecorded,
      cues: digits.map((probe, digit) => cuesOf(own[digit], probe)),
    }));
  });
}
