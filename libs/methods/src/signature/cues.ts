import { mean } from '@paraph/signal';
import { marginOf } from './ensemble';
import type { Centre, Fit } from './fit';
import { gapRowsOf, rowOf, type LocalDistances } from './local-distances';
import { TRAITS, type Trait } from './style';
import type { SignatureModel, SignatureTemplate } from './template';
import { TRACKS, type TrackName } from './tracks';
import { BLUR, CUES, SIMPLICITY, TIME_LINE } from './tuning';

/** What is measured of one attempt. */
export interface Measures extends LocalDistances {
  centre: Centre;
  attempt: Fit;
  style: Float32Array;
}

/** The tables hold roots. The floor keeps a track that is always zero, such as an unlifted pen's, from ruling the sum. */
const logDistance = (root: number): number => Math.log(root * root + 0.01);

/** The evidence about one attempt. But for the first two, more of a cue always speaks against it. */
export function cuesOf(template: SignatureTemplate, model: SignatureModel, measures: Measures) {
  const { source, usualDistances, usualGaps, style, styleSpread } = template;
  const { centre, attempt, distances, gaps } = measures;
  const distance = (name: TrackName): number =>
    logDistance(steadyMean(rowOf(distances, name), rowOf(usualDistances, name)));
  const ratio = (name: TrackName): number =>
    logRatio(gapRowsOf(gaps, centre, name), gapRowsOf(usualGaps, centre, name));

  const changes = measures.style.map((value, i) => value - style[i]);
  const surprises = changes.map(
    (change, i) => Math.abs(change) / (styleSpread[i] + (i < TRAITS.length ? CUES.traitSpread : CUES.octaveSpread)),
  );
  const surprise = (trait: Trait): number => Math.log1p(surprises[TRAITS.indexOf(trait)]);
  const ownWinding = Math.exp(style[TRAITS.indexOf('winding')]);
  const unsteadiness = mean(TRACKS.map((name) => logDistance(mean(rowOf(usualDistances, name)))));

  return {
    margin: marginOf(model, distances),
    /** An unsteady writer is allowed more. */
    unsteadiness,
    position: distance('position'),
    velocity: distance('velocity'),
    direction: distance('direction'),
    extra: distance('extra'),
    acceleration: distance('acceleration'),
    bend: distance('bend'),
    curl: distance('curl'),
    detail: distance('detail'),
    /** These set each channel's gap against what is usual for this owner at that moment. */
    positionRatio: ratio('position'),
    velocityRatio: ratio('velocity'),
    extraRatio: ratio('extra'),
    accelerationRatio: ratio('acceleration'),
    curlRatio: ratio('curl'),
    detailRatio: ratio('detail'),
    /** A template that has learnt lies closer to impostors too, which this makes up for. */
    learnt: template.learnt,
    untrained: model.generatedShare,
    /** Others write something like a simple gesture by chance. */
    simplicity: SIMPLICITY[source].weight * Math.max(0, Math.log(SIMPLICITY[source].belowWinding / ownWinding)),
    blur: BLUR.weight * Math.max(0, unsteadiness - BLUR.aboveUnsteadiness[source]),
    /** The share that was cut away. A simple gesture also turns up inside others, so there it counts for more. */
    cut: Math.min(CUES.mostCutFactor, CUES.usualWinding / ownWinding) * (1 - attempt.part.to + attempt.part.from),
    turn: Math.min(attempt.angle, CUES.mostAngle),
    spectrum: Math.log(mean(surprises.subarray(TRAITS.length)) + 0.1),
    /** A forger draws more slowly and smoothly than the owner writes. */
    smoothness: Math.max(0, -changes[TRAITS.indexOf('roughness')]),
    duration: surprise('duration'),
    size: surprise('size'),
    winding: surprise('winding'),
    length: surprise('length'),
    extraAmount: surprise('extra'),
  };
}

export type Cues = ReturnType<typeof cuesOf>;

function logRatio(gaps: Float32Array, usual: Float32Array): number {
  const { windows } = TIME_LINE;
  let total = 0;
  for (let row = 0; row < gaps.length; row += windows) {
    const prior = CUES.gapPrior * mean(usual.subarray(row, row + windows)) + CUES.leastGap;
    for (let i = row; i < row + windows; i++) total += gaps[i] / (usual[i] + prior);
  }
  return Math.log(total / gaps.length + 0.05);
}

/** The mean over the windows, in which those count most where the owner is steadiest. */
function steadyMean(distances: Float32Array, usual: Float32Array): number {
  const prior = CUES.steadinessPrior * mean(usual) + 1e-3;
  let [total, weights] = [0, 0];
  for (let window = 0; window < distances.length; window++) {
    total += distances[window] / (usual[window] + prior);
    weights += 1 / (usual[window] + prior);
  }
  return total / weights;
}
