import { overlay } from './overlay';
import { usualGapsOf, type SignatureTemplate } from './template';

/**
 * Format 1 lacks the usual gaps. Its centre stays where sign-ins have moved it, but the gaps are measured around the
 * enrolment's own mean: around a moved centre they would be wider than the owner's hand, and let forgers in.
 */
export function upgrade(stored: unknown): { template: SignatureTemplate; lessons: [] } {
  const template = stored as SignatureTemplate;
  return { template: { ...template, usualGaps: usualGapsOf(overlay(template.samples)) }, lessons: [] };
}
