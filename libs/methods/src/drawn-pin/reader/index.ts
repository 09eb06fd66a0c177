import type { DrawnDigits, Ink } from '../ink';
import { restore } from '../quantised';
import { glyphOf } from './glyph';
import { classify, type Perceptron } from './perceptron';
import weights from './weights.json' with { type: 'json' };

let network: Perceptron | undefined;

/** The chance that the ink is a 0, a 1 and so on, whoever drew it. */
export function digitChances(ink: Ink): Float32Array {
  network ??= { hidden: restore(weights.hidden), output: restore(weights.output) };
  return classify(glyphOf(ink), network).chances;
}

const likeliest = (chances: Float32Array): number => chances.indexOf(Math.max(...chances));

export const read = ({ digits }: DrawnDigits): string => digits.map((ink) => likeliest(digitChances(ink))).join('');

/** What several equally long drawings of one text spell, by their summed chances. */
export function readTogether(samples: DrawnDigits[]): string {
  const summed = samples[0].digits.map((_, place) =>
    samples
      .map(({ digits }) => digitChances(digits[place]))
      .reduce((total, next) => total.map((sum, i) => sum + next[i])),
  );
  return summed.map(likeliest).join('');
}
