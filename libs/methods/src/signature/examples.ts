import { mean, rescale } from '@paraph/signal';
import type { Examples } from './ensemble';
import { align } from './fit';
import { gestureOf } from './gesture';
import { localDistances } from './local-distances';
import type { Overlay } from './overlay';
import type { SignatureSignal } from './signal';

/** A cohort may hold this very gesture, under another account. Taught as an impostor, it would shut the owner out. */
const SAME_GESTURE = 1.1;

/** What the ensemble learns from: the owner's samples and other people's, aligned with the owner's centre. */
export function examplesFor({ source, centre, fits }: Overlay, cohort: SignatureSignal[]): Examples {
  // A sample lies closer to a mean that it is part of than a new attempt would, by (n - 1) / n. The tables hold roots.
  const correction = Math.sqrt(fits.length / Math.max(1, fits.length - 1));
  const own = fits.map((sample) => rescale(localDistances(centre, sample).distances, correction));
  const tables = cohort.map((signal) => localDistances(centre, align(centre, gestureOf(signal, source))).distances);
  const nearest = SAME_GESTURE * mean(own.map(mean));
  const others = tables.filter((table) => mean(table) > nearest);
  return { own, others: others.length ? others : tables };
}
