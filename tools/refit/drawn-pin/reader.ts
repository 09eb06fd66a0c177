import { classify, GLYPH_INPUTS, glyphOf, inkOf, quantise, type Perceptron } from '@paraph/methods/internals';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import { seededRandom, tabulate } from '@paraph/signal';
import type { Fitter } from '../fitter';
import { variedDigit } from './vary-digit';
import { PENDIGITS_CREDIT, readWriters } from './writers';

const UNITS = 96;
const DIGITS = '0123456789';
/** Made-up writers bring the forms that the corpus lacks, such as a 7 with no bar or a 9 with a straight stem. */
const MADE_UP_WRITERS = 700;
const VARIANTS = 4;
const EPOCHS = 4;
const FIRST_RATE = 0.03;
/** The share of each label that is spread over all digits, so that the chances are never quite sure. */
const SMOOTHING = 0.01;

/** One step of gradient descent on a dense layer. */
function descend(weights: Float32Array, input: Float32Array, error: Float32Array, rate: number): void {
  for (let i = 0; i <= input.length; i++) {
    const step = rate * (i < input.length ? input[i] : 1);
    if (step === 0) continue;
    for (let unit = 0, at = i * error.length; unit < error.length; unit++) weights[at + unit] -= step * error[unit];
  }
}

function learn(network: Perceptron, glyph: Float32Array, digit: number, rate: number): void {
  const { units, chances } = classify(glyph, network);
  const error = chances.map((chance, i) => chance - SMOOTHING / DIGITS.length - (i === digit ? 1 - SMOOTHING : 0));
  const blame = new Float32Array(UNITS);
  for (let unit = 0; unit < UNITS; unit++) {
    if (units[unit] === 0) continue;
    for (let i = 0; i < error.length; i++) blame[unit] += error[i] * network.output[unit * error.length + i];
  }
  descend(network.output, units, error, rate);
  descend(network.hidden, glyph, blame, rate);
}

/** Trains the reader of digits. Its weights ship, so it sees no recordings but Pendigits, whose licence allows that. */
export const digitReader: Fitter = {
  file: 'libs/methods/src/drawn-pin/reader/weights.json',
  fit(folder) {
    const random = seededRandom(1);
    const madeUp = Array.from({ length: MADE_UP_WRITERS }, (_, seed) =>
      syntheticDigitWriter(seed)
        .draw(DIGITS, 0)
        .digits.map((capture) => [capture]),
    );
    const examples = [...readWriters(folder, 'pen-digits'), ...madeUp]
      .flatMap((writer) => writer.flatMap((captures, digit) => captures.map((capture) => ({ capture, digit }))))
      .flatMap(({ capture, digit }) =>
        Array.from({ length: VARIANTS }, () => ({ glyph: glyphOf(inkOf(variedDigit(capture, random), 0)), digit })),
      );
    const network = {
      hidden: tabulate((GLYPH_INPUTS + 1) * UNITS, () => random.normal(0.1)),
      output: tabulate((UNITS + 1) * DIGITS.length, () => random.normal(0.1)),
    };
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      random.shuffled(examples).forEach(({ glyph, digit }, i) => {
        learn(network, glyph, digit, FIRST_RATE * (1 - (epoch + i / examples.length) / EPOCHS));
      });
    }
    return { credit: PENDIGITS_CREDIT, hidden: quantise(network.hidden), output: quantise(network.output) };
  },
};
