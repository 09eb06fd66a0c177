import type { Purpose } from '@paraph/contracts';
import { SHARED_TRIES } from './budget';
import type { Finding, Matcher, Method } from './method';
import { outcomeOf } from './outcome';

/** Lessons teach most when they come from different days. This is less than a day, since shifts start at uneven times. */
const LESSON_INTERVAL_MS = 16 * 3600_000;

/** One guesser in a thousand reaches this score. */
const SURELY_SAME_PASSCODE = 30;

/** The template as it is matched. Of the lessons, oldest first, the latest count. */
export const taught = ({ learning }: Method, template: unknown, lessons: unknown[]): unknown =>
  learning && lessons.length ? learning.taught(template, lessons.slice(-learning.capacity)) : template;

export const isLessonDue = (sinceLastLessonMs: number): boolean => sinceLastLessonMs >= LESSON_INTERVAL_MS;

/** What an accepted gesture teaches: nothing, unless it is the day's first that would also open a shared device. */
export function lessonsOfSignIn(finding: Finding, purpose: Purpose, sinceLastLessonMs: number): unknown[] {
  if (!finding.lesson || !isLessonDue(sinceLastLessonMs)) return [];
  // An ID is offered only after its owner's passcode, which has shown who wrote it.
  const bar = { purpose, strictness: 'standard', sharedDevice: purpose !== 'id' } as const;
  return outcomeOf([finding], bar) === 'accepted' ? [finding.lesson()] : [];
}

/**
 * What refused tries teach once their owner has confirmed them. All are judged by the account as it was before, so that
 * one cannot prepare the way for the next.
 */
export function confirmedLessons(
  method: Method,
  match: Matcher<unknown>,
  signals: unknown[],
): { signal: unknown; lesson: unknown }[] {
  // A try comes without the PIN that was typed, so nothing shows that it was the same passcode.
  if (method.uses.passcode?.typedPin) return [];
  return signals.slice(-SHARED_TRIES).flatMap((signal) => {
    const { score, lesson } = match(signal);
    return lesson && score >= SURELY_SAME_PASSCODE ? [{ signal, lesson: lesson() }] : [];
  });
}
