// When a person is asked to agree again, and what a site may collect.
import type { MethodName } from '@paraph/contracts';
import type { Person, PolicyInForce } from '@paraph/store';

const BUILT_IN_VERSION = 1;

/** Consent to other words than the site's, such as those of 0.1.0, stands until the site publishes a notice of its own. */
export const isOutdated = ({ consentVersion }: Pick<Person, 'consentVersion'>, noticeVersion: number): boolean =>
  consentVersion !== null && Math.max(consentVersion, BUILT_IN_VERSION) < noticeVersion;

/**
 * Laws name hand geometry, so no hand is measured until an admin chooses that. Finger poses measure the bones too, so they
 * need the same choice, or a pool or an app that asks for them. Other methods may be enrolled before they are offered.
 */
export function mayCollect(site: Pick<PolicyInForce, 'methods' | 'supplementsInUse'>, method: MethodName): boolean {
  if (method !== 'hand-geometry' && method !== 'finger-poses') return true;
  return site.methods.includes('hand-geometry') || site.supplementsInUse.includes(method);
}
