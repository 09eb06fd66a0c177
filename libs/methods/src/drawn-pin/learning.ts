import type { Learning } from '../method';
import type { DrawnDigits, Ink } from './ink';
import type { DrawnPinLesson, DrawnPinTemplate } from './template';

/** With the three of the enrolment, a digit is compared with seven drawings at most. */
const CAPACITY = 4;

export const learning: Learning<DrawnPinTemplate, DrawnPinLesson> = {
  capacity: CAPACITY,
  taught: (template, lessons) => ({ ...template, lessons }),
};

/** `places` says where in the text each of the probe's digits belongs. */
export const lessonOf = ({ text }: DrawnPinTemplate, { digits }: DrawnDigits, places: number[]): DrawnPinLesson =>
  Array.from(text, (_, place) => (places.includes(place) ? digits[places.lastIndexOf(place)] : null));

export const learntAt = ({ lessons = [] }: DrawnPinTemplate, place: number): Ink[] =>
  lessons.flatMap((lesson) => lesson[place] ?? []);

/** Format 1 kept the latest drawing of each place in the template itself. */
export function upgrade(stored: unknown): { template: DrawnPinTemplate; lessons: DrawnPinLesson[] } {
  const { recent, ...template } = stored as DrawnPinTemplate & { recent: DrawnPinLesson };
  return { template, lessons: recent.some(Boolean) ? [recent] : [] };
}
