import { angleOf, dtw, type Alignment } from '@paraph/signal';
import { cut, rotated, WHOLE, type Gesture, type Part } from './gesture';
import { search, sketchOf } from './search';
import { channelsOf, courseOf, tracksOf, type Course, type Tracks } from './tracks';
import { ALIGNMENT, SEARCH } from './tuning';

/** What gestures are fitted to: the mean of an owner's samples. */
export interface Centre {
  durationMs: number;
  tracks: Tracks;
}

/** A gesture laid over a centre. In the alignment, `a` is the centre and `b` the gesture. */
export interface Fit {
  gesture: Gesture;
  tracks: Tracks;
  alignment: Alignment;
  /** The part that was kept, and how far it was turned, in radians. */
  part: Part;
  angle: number;
}

export const framesOf = ({ tracks }: Centre): number => tracks.speed[0].length;

type Candidate = Omit<Fit, 'tracks'> & { course: Course };

function tryPart(centre: Centre, whole: Gesture, part: Part, angle: number): Candidate {
  const gesture = cut(whole, part, framesOf(centre));
  const course = courseOf(gesture);
  const alignment = dtw(channelsOf(centre.tracks, gesture.source), channelsOf(course, gesture.source), ALIGNMENT);
  return { gesture, course, alignment, part, angle };
}

const completed = ({ course, ...candidate }: Candidate): Fit => ({
  tracks: tracksOf(course, candidate.gesture.source),
  ...candidate,
});

/** Aligns a gesture as it was recorded. */
export const align = (centre: Centre, gesture: Gesture): Fit => completed(tryPart(centre, gesture, WHOLE, 0));

/** Aligns a gesture as it was recorded, or else cut out of stray movement and turned, if that is clearly closer. */
export function fit(centre: Centre, gesture: Gesture): Fit {
  const asRecorded = tryPart(centre, gesture, WHOLE, 0);
  const { part, rotation } = search(sketchOf(centre.tracks.velocity, centre.durationMs), gesture);
  const angle = angleOf(rotation);
  if (angle < SEARCH.leastAngle && part.to - part.from > 1 - SEARCH.leastCut) return completed(asRecorded);
  const adjusted = tryPart(centre, rotated(gesture, rotation), part, angle);
  const helps = adjusted.alignment.distance < (1 - SEARCH.leastGain) * asRecorded.alignment.distance;
  return completed(helps ? adjusted : asRecorded);
}
