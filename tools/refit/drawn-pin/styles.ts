import { findStyles, inkOf, profileOf, quantiseStyles, type Styles } from '@paraph/methods/internals';
import type { Fitter } from '../fitter';
import { ENROLLED, PENDIGITS_CREDIT, readWriters, type DigitWriter } from './writers';

export const stylesAmong = (writers: DigitWriter[]): Styles[] =>
  writers[0].map((_, digit) =>
    findStyles(
      writers.map((writer) => writer[digit].slice(0, ENROLLED).map((capture) => profileOf(inkOf(capture, 0)))),
    ),
  );

/** Finds the built-in styles. They ship, so they come from Pendigits alone, whose licence allows that. */
export const digitStyles: Fitter = {
  file: 'libs/methods/src/drawn-pin/built-in-styles.json',
  fit: (folder) => ({
    credit: PENDIGITS_CREDIT,
    digits: stylesAmong(readWriters(folder, 'pen-digits')).map(quantiseStyles),
  }),
};
