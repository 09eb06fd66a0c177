// A pairing code works once, so a page that is loaded again while it waits for confirmation must go on waiting.
import type { SignedIn } from '@paraph/client';
import { storedSession } from '../session/stored-session';
import type { Question } from './arrival-questions';

/** A sign-in, and what is still to be settled about it. */
export interface Unsettled {
  signedIn: SignedIn;
  questions: Question[];
}

const KEY = 'awaited-pairing';

export function noteAwaited(unsettled?: Unsettled): void {
  const questions = unsettled?.questions.filter(({ about }) => about === 'confirmation');
  if (questions?.length)
    sessionStorage.setItem(KEY, JSON.stringify({ ...unsettled, questions, path: location.pathname }));
  else sessionStorage.removeItem(KEY);
}

export function awaitedHere(): Unsettled | undefined {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as (Unsettled & { path: string }) | null;
  return kept?.path === location.pathname && kept.signedIn.deviceId === storedSession()?.deviceId ? kept : undefined;
}
