import { blendPacked, pack, stretch, sum, unpack, warp, type Packed } from '@paraph/signal';
import type { Learning } from '../method';
import type { Measures } from './cues';
import { framesOf } from './fit';
import type { SignatureTemplate } from './template';
import { mapTracks, TRACKS, type Tracks } from './tracks';
import { LEARNING } from './tuning';

/** A later sample on the template's time line, and how it differed from what the account expected on that day. */
export interface SignatureLesson {
  tracks: Tracks<Packed>;
  distances: Packed;
  gaps: Packed;
  style: Float32Array;
  styleChange: Float32Array;
}

/** The match has aligned and measured the sample already, so a lesson takes no further alignment, now or later. */
export function lessonOf(template: SignatureTemplate, measures: Measures): SignatureLesson {
  const { centre, attempt, distances, gaps, style } = measures;
  const channels = sum(TRACKS.map((name) => centre.tracks[name].length));
  const keptFrames = Math.min(framesOf(centre), Math.floor(LEARNING.mostValues / channels));
  return {
    tracks: mapTracks((name) => {
      const aligned = warp(attempt.tracks[name], attempt.alignment, framesOf(centre));
      return pack(
        aligned.map((column) => stretch(column, keptFrames)),
        8,
      );
    }),
    distances: pack([distances], 8),
    gaps: pack([gaps], 8),
    style,
    styleChange: style.map((value, i) => LEARNING.styleChangeShare * Math.abs(value - template.style[i])),
  };
}

/**
 * Each part of the template becomes a weighted mean of the enrolment and the lessons. So the centre follows the owner,
 * and the tolerance widens only where they have been seen to vary. The enrolment always keeps its weight.
 */
function taught(template: SignatureTemplate, lessons: SignatureLesson[]): SignatureTemplate {
  const weights = [template.samples.length, ...lessons.map((_, i) => 1 + LEARNING.recency * (i + 1))];
  const shares = weights.map((weight) => weight / sum(weights));
  const blend = (enrolled: Float32Array, partOf: (lesson: SignatureLesson) => Float32Array): Float32Array =>
    weightedSum([enrolled, ...lessons.map(partOf)], shares);

  return {
    ...template,
    centre: mapTracks((name) =>
      blendPacked(
        template.centre[name],
        lessons.map(({ tracks }) => tracks[name]),
        shares,
      ),
    ),
    learnt: 1 - shares[0] * (1 - template.learnt),
    usualDistances: blend(template.usualDistances, ({ distances }) => unpack(distances)[0]),
    usualGaps: blend(template.usualGaps, ({ gaps }) => unpack(gaps)[0]),
    style: blend(template.style, ({ style }) => style),
    styleSpread: blend(template.styleSpread, ({ styleChange }) => styleChange),
  };
}

function weightedSum(columns: Float32Array[], shares: number[]): Float32Array {
  // It is kept with the matcher, so it must not hold on to a slab.
  const total = new Float32Array(columns[0].length);
  columns.forEach((column, k) => {
    const share = shares[k];
    for (let i = 0; i < total.length; i++) total[i] += share * column[i];
  });
  return total;
}

export const learning: Learning<SignatureTemplate, SignatureLesson> = { capacity: LEARNING.capacity, taught };
