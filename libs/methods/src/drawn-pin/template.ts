import { Problem } from '@paraph/contracts';
import type { Context, Writer } from '../method';
import type { DrawnDigits, Ink } from './ink';
import { readTogether } from './reader';

export interface DrawnPinTemplate {
  /** A PIN is drawn as it was enrolled; a code is any digits that the server asks for. */
  mode: 'pin' | 'code';
  text: string;
  /** The enrolment, which never changes. Each sample spells `text`. */
  samples: DrawnDigits[];
  /** Oldest first. They are stored apart, and join the template for matching. */
  lessons?: DrawnPinLesson[];
}

/** For each place in the text, its drawing in one later sign-in. A code draws only some of them. */
export type DrawnPinLesson = (Ink | null)[];

export function templateOf(samples: DrawnDigits[], { purpose, text }: Context): DrawnPinTemplate {
  if (text !== undefined && !/^\d+$/.test(text)) throw new Problem('bad-request', 'The text must be digits alone');
  return { mode: purpose === 'code' ? 'code' : 'pin', ...spelling({ samples, text }) };
}

/** What a writer's samples spell, and those of them that are as long as that. It is read if it isn't given or can't be. */
export function spelling({ samples, text }: Writer<DrawnDigits>): { text: string; samples: DrawnDigits[] } {
  const ofLength = (length: number): DrawnDigits[] => samples.filter(({ digits }) => digits.length === length);
  if (text !== undefined && ofLength(text.length).length) return { text, samples: ofLength(text.length) };
  const [commonest] = samples.map(({ digits }) => ofLength(digits.length)).sort((a, b) => b.length - a.length);
  return { text: readTogether(commonest), samples: commonest };
}

export const drawingsAt = (samples: DrawnDigits[], place: number): Ink[] => samples.map(({ digits }) => digits[place]);

/** The place in the enrolment with which each digit of a probe is compared; none if the probe cannot be the right one. */
export function placesFor({ mode, text }: DrawnPinTemplate, probe: DrawnDigits, asked?: string): number[] | undefined {
  const places =
    mode === 'pin' ? Array.from(text, (_, place) => place) : Array.from(asked ?? '', (digit) => text.indexOf(digit));
  return places.length === probe.digits.length && !places.includes(-1) ? places : undefined;
}
