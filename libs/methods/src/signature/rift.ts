import { difference, magnitude, mean, warp } from '@paraph/signal';
import { framesOf } from './fit';
import type { Overlay } from './overlay';

/** The two groups of an enrolment's samples that differ most. */
export interface Rift {
  /** The mean gap in heading between a sample of one group and a sample of the other. Opposite headings lie 2 apart. */
  width: number;
  /** How much wider that is than the mean gap within the groups. */
  excess: number;
  /** The samples of the smaller group, counted from 0. */
  minority: number[];
  /** The widest gap within the larger group. */
  majorityGap: number;
}

/**
 * Samples are compared with each other, since a mean of two different words lies fairly close to both. Headings tell
 * another word from a sloppy repeat better than positions or speeds do.
 */
export function riftOf({ centre, fits }: Overlay): Rift {
  const headings = fits.map(({ tracks, alignment }) => warp(tracks.direction, alignment, framesOf(centre)));
  const gaps = headings.map((ours) =>
    headings.map((theirs) => mean(magnitude(ours.map((column, axis) => difference(column, theirs[axis]))))),
  );
  const gapsBetween = (first: number[], second: number[]): number[] =>
    first.flatMap((i) => second.filter((j) => j !== i).map((j) => gaps[i][j]));

  const all = [...fits.keys()];
  const minorities = [...all.map((i) => [i]), ...all.flatMap((i) => all.slice(0, i).map((j) => [j, i]))];
  return minorities
    .map((minority) => {
      const majority = all.filter((i) => !minority.includes(i));
      const within = gapsBetween(majority, majority);
      // With one or two samples there may be no gap to take the mean of.
      const width = mean(gapsBetween(minority, majority)) || 0;
      const excess = width - mean([...within, ...gapsBetween(minority, minority)]) || 0;
      return { width, excess, minority, majorityGap: Math.max(0, ...within) };
    })
    .reduce((widest, rift) => (rift.width > widest.width ? rift : widest));
}
