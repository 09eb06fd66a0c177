import type { TouchCapture } from '@paraph/contracts';
import { TooLittleData } from '../fitter';
import { accountsIn } from '../folder';

/** One person's drawings of each digit from 0 to 9, the enrolment's first. */
export type DigitWriter = TouchCapture[][];

export const ENROLLED = 3;

/** Each half of the writers must be enough to find a site's styles in. */
const LEAST_WRITERS = 20;

export const PENDIGITS_CREDIT =
  'Derived from Pen-Based Recognition of Handwritten Digits, by E. Alpaydin and F. Alimoglu, UCI Machine Learning Repository, CC BY 4.0';

export function readWriters(folder: string, corpus: 'pen-digits' | 'touch-digits'): DigitWriter[] {
  const writers = new Map<number, DigitWriter>();
  for (const { writer, content, enroll, genuine } of accountsIn(folder, corpus)) {
    const digits = writers.get(writer) ?? [];
    digits[Number(content)] = [...enroll, ...genuine].filter((capture) => capture.kind === 'touch');
    writers.set(writer, digits);
  }
  const complete = [...writers]
    .sort(([a], [b]) => a - b)
    .map(([, digits]) => digits)
    .filter((digits) => digits.filter(({ length }) => length > ENROLLED).length === 10);
  if (complete.length < LEAST_WRITERS)
    throw new TooLittleData(`${corpus} needs ${LEAST_WRITERS} writers who drew each digit more than ${ENROLLED} times`);
  return complete;
}
