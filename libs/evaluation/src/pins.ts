import type { Capture } from '@paraph/contracts';
import { groups, min, range } from 'd3-array';
import type { Account } from './corpus';

/** Each digit twice, so that no digit's strength or weakness tilts the result. */
export const PINS = ['4071', '8352', '9614', '2780', '5936'];

/** Gives every writer of single digits the same PINs. The nth take of a PIN is the nth take of each of its digits. */
export function pinAccounts(digitAccounts: Account[]): Account[] {
  return groups(digitAccounts, ({ writer }) => writer).flatMap(([writer, own]) =>
    PINS.map((text) => {
      const drawn = (role: 'enroll' | 'genuine' | 'forgery'): Capture[] => {
        const takes = Array.from(text, (digit) => own.find(({ content }) => content === digit)?.[role] ?? []);
        return range(min(takes, ({ length }) => length) ?? 0).map((n) => ({
          kind: 'digits',
          digits: takes.map((captures) => captures[n]).filter((capture) => capture.kind === 'touch'),
        }));
      };
      const captures = { enroll: drawn('enroll'), genuine: drawn('genuine'), forgery: drawn('forgery') };
      const inFirstSitting = min(own, (digit) => digit.inFirstSitting);
      return { name: `${writer}/${text}`, writer, content: text, text, ...captures, inFirstSitting };
    }),
  );
}
