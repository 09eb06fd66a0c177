import { Problem } from '@paraph/client';
import { COOKIE_PATH, type ProblemDocument } from '@paraph/contracts';

async function send(request: RequestInit): Promise<void> {
  const response = await fetch(COOKIE_PATH, request).catch(() => undefined);
  if (response?.ok) return;
  const isProblem = response?.headers.get('content-type')?.startsWith('application/problem+json');
  throw isProblem ? Problem.fromJSON((await response?.json()) as ProblemDocument) : new Problem('unavailable');
}

/** Has apps open as this sign-in's person. A sign-in on a shared device only ends the cookie from before. */
export const setCookie = (session: string): Promise<void> =>
  send({ method: 'POST', headers: { authorization: `Bearer ${session}` } });

export const endCookie = (): Promise<void> => send({ method: 'DELETE' });
