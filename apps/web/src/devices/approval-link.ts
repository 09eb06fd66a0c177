// An app's request is known only to the shared device that shows it. So the link that this device shows says what the app
// demands, and the person's own device asks for that. The server checks it when the app is opened.
import type { Use } from '../api';
import type { Terms } from '../sign-in/sign-in-props';

export function linkWith(link: string, { strictness, supplements = [], needsGesture }: Terms): string {
  const needs = [...(strictness === 'strict' ? ['strict'] : []), ...supplements];
  if (needsGesture && !needs.length) needs.push('gesture');
  return needs.length ? link.replace('#', `?needs=${needs.join()}#`) : link;
}

export function termsOfLink(uses: Use[]): Terms | undefined {
  const needs = new URLSearchParams(location.search).get('needs')?.split(',');
  if (!needs) return undefined;
  return {
    strictness: needs.includes('strict') ? 'strict' : 'standard',
    supplements: uses.flatMap(({ method, standing }) =>
      standing === 'supplement' && needs.includes(method) ? method : [],
    ),
  };
}
