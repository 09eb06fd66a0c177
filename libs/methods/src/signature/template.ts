import { mean, median, pack, sum, tabulate, unpack, type Packed } from '@paraph/signal';
import { builtInCohort } from './cohort';
import { trainEnsemble } from './ensemble';
import { examplesFor } from './examples';
import { fit, type Centre } from './fit';
import { gestureOf } from './gesture';
import { localDistances } from './local-distances';
import type { Overlay } from './overlay';
import { canServeAs, type SignatureSignal, type Source } from './signal';
import { styleOf, TRAITS } from './style';
import type { Hyperplane } from './svm';
import { mapTracks, type Tracks } from './tracks';

/** It weighs windows of the centre's time line, which learning keeps, so it needs no training again. */
export interface SignatureModel extends Hyperplane {
  /** The share of its negatives that were generated. They are easier to tell from the owner than real people are. */
  generatedShare: number;
}

export interface SignatureTemplate {
  /** The enrolment, which learning never changes. Matching needs only what follows. */
  samples: SignatureSignal[];
  source: Source;
  /** The facing from which the centre is seen. */
  facing: number;
  centre: Tracks<Packed>;
  /** The share of the centre that has come from later sign-ins. */
  learnt: number;
  /** The local distances to expect of the owner. */
  usualDistances: Float32Array;
  /** The same for each single channel: the mean gap to expect in each window. */
  usualGaps: Float32Array;
  style: Float32Array;
  /** How far each measure of style strays among the samples. */
  styleSpread: Float32Array;
  /** Trained against the built-in cohort, and used until the trainer has made a better one. */
  firstModel: SignatureModel;
}

export const packTracks = (tracks: Tracks): Tracks<Packed> => mapTracks((name) => pack(tracks[name]));

export const centreOf = ({ centre, style }: SignatureTemplate): Centre => ({
  durationMs: Math.exp(style[TRAITS.indexOf('duration')]),
  tracks: mapTracks((name) => unpack(centre[name])),
});

export function usualGapsOf({ centre, fits }: Overlay): Float32Array {
  const tables = fits.map((sample) => localDistances(centre, sample).gaps);
  // A sample lies closer to a mean that it is part of than a new attempt would, by (n - 1) / n.
  return tabulate(tables[0].length, (i) => sum(tables.map((table) => table[i])) / Math.max(1, fits.length - 1));
}

export function buildTemplate(samples: SignatureSignal[], overlay: Overlay): SignatureTemplate {
  const { source, facing, centre, fits } = overlay;
  const examples = examplesFor(overlay, builtInCohort(source));
  const styles = fits.map(({ gesture }) => styleOf(gesture));
  const style = tabulate(styles[0].length, (i) => median(styles.map((other) => other[i])));
  return {
    samples,
    source,
    facing,
    centre: packTracks(centre.tracks),
    learnt: 0,
    usualDistances: tabulate(examples.own[0].length, (i) => mean(examples.own.map((table) => table[i]))),
    usualGaps: usualGapsOf(overlay),
    style,
    styleSpread: style.map((usual, i) => mean(styles.map((other) => Math.abs(other[i] - usual)))),
    firstModel: { ...trainEnsemble(examples), generatedShare: 1 },
  };
}

/** The enrolment's samples, laid over the centre as it is now. */
export function overlayOf(template: SignatureTemplate): Overlay {
  const { samples, source, facing } = template;
  const centre = centreOf(template);
  const usable = samples.filter((sample) => canServeAs(sample, source));
  return { source, facing, centre, fits: usable.map((sample) => fit(centre, gestureOf(sample, source, facing))) };
}
