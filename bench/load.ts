import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '@paraph/signal';
import type { Answer, Crowd, Prepared } from './crowd';
import { range } from './timing';

export interface LoadResult {
  elapsedMs: number;
  /** Each is timed from when its sign-in was due to begin. */
  answers: (Answer & { waitedMs: number })[];
}

const AT_ONCE = 32;

async function timed(crowd: Crowd, signIn: Prepared, dueMs: number): Promise<LoadResult['answers'][number]> {
  return { ...(await crowd.signIn(signIn)), waitedMs: performance.now() - dueMs };
}

/** Open loop: sign-ins begin on schedule, whether or not earlier ones have ended. */
export async function offerLoad(crowd: Crowd, perSecond: number, seconds: number): Promise<LoadResult> {
  const signIns = crowd.prepare(Math.round(perSecond * seconds));
  const startedMs = performance.now();
  const underWay = [];
  for (const [i, signIn] of signIns.entries()) {
    const dueMs = startedMs + (1000 * i) / perSecond;
    if (dueMs > performance.now()) await sleep(dueMs - performance.now());
    underWay.push(timed(crowd, signIn, dueMs));
  }
  return { answers: await Promise.all(underWay), elapsedMs: 1000 * seconds };
}

/** Closed loop: the next so many people sign in as fast as the server lets them. */
export async function saturate(crowd: Crowd, count: number): Promise<LoadResult> {
  const waiting = crowd.prepare(count).values();
  const answers: LoadResult['answers'] = [];
  const startedMs = performance.now();
  const work = async (): Promise<void> => {
    for (const signIn of waiting) answers.push(await timed(crowd, signIn, performance.now()));
  };
  await Promise.all(range(AT_ONCE).map(work));
  return { elapsedMs: performance.now() - startedMs, answers };
}

/** Of the accepted sign-ins. A refusal is held back on purpose, so that its time tells nothing. */
export const waitedMs = (answers: LoadResult['answers'], share: number): number =>
  quantile(
    answers.filter(({ outcome }) => outcome === 'accepted').map((answer) => answer.waitedMs),
    share,
  );
