import { Problem } from '@paraph/client';
import type { ProblemDocument, SsoView } from '@paraph/contracts';
import { dropRequest, renewRequest } from './waiting-request';

export type View<Page extends SsoView['page']> = Extract<SsoView, { page: Page }>;

/** Answers the app's request that this page is for, which a cookie ties to this browser. */
async function post<Answer>(action: string, session?: string, mayRenew = true): Promise<Answer> {
  const headers = { 'content-type': 'application/json', ...(session && { authorization: `Bearer ${session}` }) };
  const response = await fetch(`${location.pathname}/${action}`, { method: 'POST', headers, body: '{}' }).catch(() => {
    throw new Problem('unavailable');
  });
  if (response.ok) return response.json() as Promise<Answer>;
  const problem = Problem.fromJSON((await response.json()) as ProblemDocument);
  if (problem.code === 'request-expired' && mayRenew && (await renewRequest())) return post(action, session, false);
  throw problem;
}

/** Leaves no entry in the history, since Back would only lead to a spent request. */
export async function finish(action: 'sign-in' | 'consent' | 'cancel', session?: string): Promise<void> {
  const answer = await post<{ location: string }>(action, session);
  dropRequest();
  location.replace(answer.location);
}

export const askForInvitation = async (): Promise<string> => (await post<{ code: string }>('enrol')).code;

/** Posts one of the provider's own forms, and follows its answer. */
export function submit({ action, xsrf }: View<'sign-out'>['form'], fields: Record<string, string>): void {
  const form = Object.assign(document.createElement('form'), { method: 'post', action, hidden: true });
  for (const [name, value] of Object.entries({ xsrf, ...fields })) {
    form.append(Object.assign(document.createElement('input'), { name, value }));
  }
  document.body.appendChild(form).submit();
}
