import { overlayOf, usualGapsOf, type SignatureTemplate } from './template';

/** Format 1 lacks the usual gaps. They are measured against its centre as it stands, so it keeps what it has learnt. */
export function upgrade(stored: unknown): { template: SignatureTemplate; lessons: [] } {
  const template = stored as SignatureTemplate;
  return { template: { ...template, usualGaps: usualGapsOf(overlayOf(template)) }, lessons: [] };
}
