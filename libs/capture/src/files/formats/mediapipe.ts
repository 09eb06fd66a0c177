import { median } from 'd3-array';
import { indexTipOf, palmOf } from '../../skeletons/joints';
import { imageWidthMm, mediaPipeJoints, spread } from '../../skeletons/mediapipe';
import { evenTimes, inMilliseconds } from '../clock';
import { handCapture } from '../hands';
import { isRecord, type JsonRecord } from '../json';
import type { ReadOptions } from '../options';
import type { Draft } from '../reading';
import { dateTimeMs } from '../table/cells';
import { headingOf } from '../table/heading';
import { Unreadable } from '../unreadable';
import { handsIn, resultsIn, settingIn, timeKeyOf, type LabelledHand } from './mediapipe-log';

/** What browsers and OpenCV ask of a webcam by default. */
const USUAL_ASPECT = 4 / 3;

export const isMediaPipeResult = (frame: unknown): boolean => resultsIn(frame).length > 0;

/** A still has two hands at most, and they have no times of their own. A log may keep its frames under the same keys. */
export function isMediaPipeStill(json: unknown): boolean {
  const results = resultsIn(json);
  return [1, 2].includes(results.length) && results.every((result) => result === json || !timeKeyOf(result));
}

function timesOf(frames: unknown[], wrapper: JsonRecord, options: ReadOptions): number[] {
  const key = timeKeyOf(frames[0]);
  if (!key) return evenTimes(frames.length, settingIn(wrapper, /^(fps|frame_?rate)$/i) ?? options.rate);
  const stamps = frames.map((frame) => isRecord(frame) && frame[key]);
  const times = stamps.map((stamp, index) => {
    const time = typeof stamp === 'string' ? dateTimeMs(stamp) : stamp;
    if (typeof time !== 'number') throw new Unreadable(`the ${key} of frame ${index} is not a number`);
    return time;
  });
  return typeof stamps[0] === 'string' ? times : inMilliseconds(times, headingOf(key).unit, options);
}

/** Landmarks are fractions of the image's sides. The hand's shape in metres tells how those compare. */
function aspectOf(hands: LabelledHand[], wrappers: unknown[], options: ReadOptions): number {
  if (options.aspect) return options.aspect;
  for (const wrapper of wrappers) {
    const width = settingIn(wrapper, /^(image|video|frame)?_?width$/i);
    const height = settingIn(wrapper, /^(image|video|frame)?_?height$/i);
    if (width && height) return width / height;
  }
  const measured = median(hands, ({ landmarks: image, worldLandmarks: world }) =>
    world ? spread(world, 'x') / spread(image, 'x') / (spread(world, 'y') / spread(image, 'y')) : undefined,
  );
  const source = measured ? `${measured.toFixed(2)}:1, as the hand suggests` : "4:3, a webcam's usual one";
  if (hands.length) options.onNote?.(`the image's shape is not stored; took ${source}`, 'aspect');
  return measured ?? USUAL_ASPECT;
}

/** Reads a log of MediaPipe's hand landmarks, in whatever wrapper its author chose. */
export function readMediaPipe(logged: unknown[], wrapper: JsonRecord, options: ReadOptions): Draft {
  const frames = logged.filter((frame) => isMediaPipeResult(frame) || timeKeyOf(frame));
  const timed = frames.some(timeKeyOf) ? frames : logged;
  const times = timesOf(timed, wrapper, options);
  const seen = timed.map(handsIn);
  const aspect = aspectOf(seen.flat(), [wrapper, logged[0]], options);
  // A fingertip's path would inherit the jitter of each frame's scale, whereas bones keep their length only by it.
  const steadyWidthMm = options.kind === 'hand' ? undefined : median(seen.flat(), (hand) => imageWidthMm(hand, aspect));
  // The label of a lone hand flickers between left and right.
  const trustsLabels = seen.some((hands) => hands.length > 1);

  const seenHand = (hand: LabelledHand) => {
    const flip = (value: number, index: number): number => (options.mirrored && index % 3 === 0 ? -value : value);
    const joints = mediaPipeJoints(hand, aspect, steadyWidthMm).map(flip);
    return { side: trustsLabels ? hand.side : undefined, indexTip: indexTipOf(joints), palm: palmOf(joints), joints };
  };
  return handCapture(
    seen.map((hands, index) => ({ timeMs: times[index], hands: hands.map(seenHand) })),
    options,
  );
}
