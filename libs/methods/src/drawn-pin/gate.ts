import { clamp, mean } from '@paraph/signal';
import type { Advice, Context, Enrolment, Refusal } from '../method';
import { leastDifferences } from './cues';
import { shapeGap } from './differences';
import type { DrawnDigits } from './ink';
import { ALL_DIGITS } from './passwords';
import { pinStrength } from './pin-strength';
import { profileOf } from './profile';
import { readTogether } from './reader';
import { couldBe } from './right-digit';
import { drawingsAt, templateOf, type DrawnPinTemplate } from './template';

/** Further than this from its fellows, a drawing has another shape altogether. */
const STRAY_SHAPE_GAP = -0.9;
/** The shape gap of a very steady writer. */
const STEADY_SHAPE_GAP = -1.9;
/** The share of the digits that may be drawn in a way that the reader doesn't know. */
const UNREADABLE_SHARE = 0.25;
const FULL_STRENGTH_BITS = 12;

/** For each sample and place, the shape gap to the nearest other sample. */
function shapeGaps({ samples }: DrawnPinTemplate): number[][] {
  const profiles = samples.map(({ digits }) => digits.map(profileOf));
  return profiles.map((own) => {
    const others = profiles.filter((other) => other !== own);
    return own.map((profile, place) =>
      others.length
        ? shapeGap(
            leastDifferences(
              others.map((other) => other[place]),
              profile,
            ),
          )
        : STEADY_SHAPE_GAP,
    );
  });
}

const inconsistent = (advice: Advice, sample?: number): Refusal => ({ reason: 'inconsistent', ...advice, sample });

function wrongLength(samples: DrawnDigits[], text: string): Refusal | undefined {
  const sample = samples.findIndex(({ digits }) => digits.length !== text.length);
  if (sample < 0) return undefined;
  const advice = `Draw all ${text.length} digits each time, one at a time.`;
  return inconsistent({ advice, messageId: 'digits-missing', parameters: { count: text.length } }, sample);
}

function tooSimple({ mode, text, samples }: DrawnPinTemplate): Refusal | undefined {
  const complete = Array.from(ALL_DIGITS).every((digit) => text.includes(digit));
  const codeFault = complete
    ? undefined
    : ({ advice: 'Draw every digit from 0 to 9.', messageId: 'digits-not-all-ten' } as const);
  // What is really drawn is what a guesser has to hit, whatever the text says.
  const advice = mode === 'code' ? codeFault : (pinStrength(text).fault ?? pinStrength(readTogether(samples)).fault);
  return advice === undefined ? undefined : { reason: 'too-simple', ...advice };
}

function strayDrawing({ text, samples }: DrawnPinTemplate, gaps: number[][]): Refusal | undefined {
  for (const [sample, { digits }] of samples.entries()) {
    const place = digits.findIndex((ink, at) => gaps[sample][at] > STRAY_SHAPE_GAP && !couldBe(ink, Number(text[at])));
    if (place < 0) continue;
    const advice = `Digit ${place + 1} is not like the other times. Draw it again.`;
    return inconsistent({ advice, messageId: 'digit-unlike-others', parameters: { place: place + 1 } }, sample);
  }
  const means = gaps.map(mean);
  const worst = Math.max(...means);
  if (worst <= STRAY_SHAPE_GAP) return undefined;
  const advice = 'Draw each digit the same way every time, as you usually write it.';
  return inconsistent({ advice, messageId: 'digits-unsteady' }, means.indexOf(worst));
}

function unreadable({ text, samples }: DrawnPinTemplate): Refusal | undefined {
  const places = Array.from(text).filter(
    (digit, place) => !drawingsAt(samples, place).some((ink) => couldBe(ink, Number(digit))),
  );
  if (places.length <= UNREADABLE_SHARE * text.length) return undefined;
  const advice = 'The drawings do not read as the digits that were chosen. Draw them clearly, in order.';
  return inconsistent({ advice, messageId: 'digits-unreadable' });
}

export function enrol(samples: DrawnDigits[], context: Context): Enrolment<DrawnPinTemplate> {
  const template = templateOf(samples, context);
  const gaps = shapeGaps(template);
  const steadiness = (STRAY_SHAPE_GAP - mean(gaps.flat())) / (STRAY_SHAPE_GAP - STEADY_SHAPE_GAP);
  const secrecy = template.mode === 'code' ? 1 : pinStrength(template.text).bits / FULL_STRENGTH_BITS;
  return {
    template,
    strength: clamp(steadiness, 0, 1) * Math.min(1, secrecy),
    refusal:
      wrongLength(samples, context.text ?? template.text) ??
      strayDrawing(template, gaps) ??
      unreadable(template) ??
      tooSimple(template),
  };
}
