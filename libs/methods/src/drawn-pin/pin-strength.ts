import type { Advice } from '../method';

export const SHORTEST_PIN = 4;

export interface PinStrength {
  /** What the PIN is credited with against someone who tries the likeliest first. */
  bits: number;
  /** Why it may not be used, in words for the person. */
  fault?: Advice;
}

/** People choose PINs far from evenly (Bonneau, Preibusch and Anderson, 2012), so no digit earns its full 3.3 bits. */
const BITS = { digit: 2, foreseeableDigit: 0.5, commonPin: 3, year: 5, dayAndMonth: 6, date: 9 };

/** Lines and shapes on a keypad, and counting in twos. Any part of one is common, in either direction. */
const PATTERNS = [
  '2580',
  '147258369',
  '1470',
  '3690',
  '1379',
  '1397',
  '159357',
  '159753',
  '789456123',
  '024680',
  '13579',
];
const YEAR = /^(19[4-9]|20[0-3])\d$/;
const [DAY, MONTH, ANY_YEAR] = ['(0[1-9]|[12]\\d|3[01])', '(0[1-9]|1[0-2])', '(19|20)?\\d\\d'];
const DAY_AND_MONTH = new RegExp(`^(${DAY}${MONTH}|${MONTH}${DAY})$`);
const DATE = new RegExp(`^((${DAY}${MONTH}|${MONTH}${DAY})${ANY_YEAR}|${ANY_YEAR}${MONTH}${DAY})$`);

/** Whether a digit repeats the last, goes on counting, or completes a pair that has come before. */
function isForeseeable(pin: string, place: number): boolean {
  if (place === 0) return false;
  const stepTo = (at: number): number => (Number(pin[at]) - Number(pin[at - 1]) + 10) % 10;
  const step = stepTo(place);
  const counts = place > 1 && (step === 1 || step === 9) && stepTo(place - 1) === step;
  return step === 0 || counts || pin.slice(0, place).includes(pin.slice(place - 1, place + 1));
}

export function pinStrength(pin: string): PinStrength {
  if (pin.length < SHORTEST_PIN)
    return {
      bits: 0,
      fault: {
        advice: `Choose a PIN of ${SHORTEST_PIN} digits or more.`,
        messageId: 'pin-too-short',
        parameters: { limit: SHORTEST_PIN },
      },
    };
  const digits = Array.from(pin);
  const foreseeable = digits.filter((_, place) => isForeseeable(pin, place)).length;
  const backwards = digits.toReversed().join('');
  const isPattern = PATTERNS.some((pattern) => pattern.includes(pin) || pattern.includes(backwards));
  if (isPattern || 2 * foreseeable >= pin.length || new Set(digits).size < 3) {
    return {
      bits: BITS.commonPin,
      fault: {
        advice: 'That PIN is among the first that anyone would try. Avoid runs and repeats.',
        messageId: 'pin-common',
      },
    };
  }
  if (YEAR.test(pin))
    return {
      bits: BITS.year,
      fault: { advice: 'A year is easy to guess. Choose other digits.', messageId: 'pin-year' },
    };
  const bits = BITS.digit * (pin.length - foreseeable) + BITS.foreseeableDigit * foreseeable;
  if (DAY_AND_MONTH.test(pin)) return { bits: Math.min(bits, BITS.dayAndMonth) };
  return { bits: DATE.test(pin) ? Math.min(bits, BITS.date) : bits };
}
