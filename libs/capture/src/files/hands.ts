import type { AirCapture, HandCapture } from '@paraph/contracts';
import { groups, least, sort } from 'd3-array';
import type { Point } from '../skeletons/joints';
import type { ReadOptions } from './options';
import { Unreadable } from './unreadable';

type Side = 'left' | 'right';

export interface SeenHand {
  side?: Side;
  /** A controller stands in for the hand that holds it. */
  controller?: boolean;
  indexTip: Point;
  palm?: Point;
  joints?: number[];
  widths?: number[];
}

export interface HandFrame {
  timeMs: number;
  hands: SeenHand[];
}

type Sighting = SeenHand & { timeMs: number };

/** Less than this is a tracker's jitter. */
const SMALLEST_MOVE_MM = 10;

/** A hand rests if it travels less than this share of what the other does. */
const RESTING_SHARE = 0.25;

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function travelMm(track: Sighting[]): number {
  let travel = 0;
  let anchor = track[0].indexTip;
  for (const { indexTip } of track) {
    const move = distance(anchor, indexTip);
    if (move < SMALLEST_MOVE_MM) continue;
    travel += move;
    anchor = indexTip;
  }
  return travel;
}

/** Of two hands, one label names both. Where the labels are missing or equal, their places do. */
function toldApart(pair: SeenHand[]): SeenHand[] {
  const [left, right] = sort(pair, (hand) => hand.indexTip[0]);
  const crossed = left.side !== right.side && (left.side === 'right' || right.side === 'left');
  return [
    { ...left, side: crossed ? 'right' : 'left' },
    { ...right, side: crossed ? 'left' : 'right' },
  ];
}

/** A lone hand with no label is the one that was last seen nearest to it. */
function sightingsIn(frames: HandFrame[]): Sighting[] {
  const lastSeen = new Map<Side, Point>();
  return frames.flatMap(({ timeMs, hands }) => {
    const bare = hands.filter((hand) => !hand.controller);
    if (bare.length > 2) throw new Unreadable('shows more than two hands at once');
    return [...(bare.length === 2 ? toldApart(bare) : bare), ...hands.filter((hand) => hand.controller)].map((hand) => {
      const side = hand.side ?? least(lastSeen, ([, tip]) => distance(tip, hand.indexTip))?.[0];
      if (side) lastSeen.set(side, hand.indexTip);
      return { ...hand, side, timeMs };
    });
  });
}

function writingHand(frames: HandFrame[], { hand, onNote }: ReadOptions): Sighting[] {
  const sightings = sightingsIn(frames).filter(({ side }) => !hand || !side || side === hand);
  if (!sightings.length) throw new Unreadable(`shows no ${hand ? `${hand} hand` : 'hand with an index finger'}`);

  const tracks = groups(sightings, ({ side, controller }) => `${side ?? hand ?? ''} ${controller ? 'held' : 'bare'}`);
  const [busiest, ...others] = sort(
    tracks.map(([, track]) => ({ track, side: track[0].side ?? hand, travel: travelMm(track) })),
    ({ travel }) => -travel,
    ({ track }) => -track.length,
  );
  const rival = others.find(({ side }) => side !== busiest.side);
  if (rival && rival.travel >= RESTING_SHARE * busiest.travel) {
    const how = busiest.travel ? 'that both move' : 'at rest';
    throw new Unreadable(`shows two hands ${how}`, ['hand']);
  }
  if (rival) onNote?.(`took the ${busiest.side ?? 'moving'} hand, since the other rests`, 'hand');
  return busiest.track;
}

function skeletonOf(track: Sighting[]): HandCapture {
  const whole = track.flatMap(({ timeMs, joints, widths }) => (joints ? { timeMs, joints, widths } : []));
  if (!whole.length)
    throw new Unreadable("lacks some of the joints of a hand, so it can only give a fingertip's path", ['kind']);
  const widths = whole.flatMap((frame) => (frame.widths ? [frame.widths] : []));
  return {
    kind: 'hand',
    t: whole.map(({ timeMs }) => timeMs),
    joints: whole.map(({ joints }) => joints),
    ...(widths.length === whole.length && { widths }),
  };
}

function fingertipOf(track: Sighting[]): AirCapture {
  const axes = (points: Point[]): number[][] => [0, 1, 2].map((axis) => points.map((point) => point[axis]));
  const [x, y, z] = axes(track.map(({ indexTip }) => indexTip));
  const [palmX, palmY, palmZ] = axes(track.flatMap(({ palm }) => (palm ? [palm] : [])));
  const t = track.map(({ timeMs }) => timeMs);
  return { kind: 'air', t, x, y, z, ...(palmX.length === t.length && { palmX, palmY, palmZ }) };
}

/** Follows the hand that writes. Frames without it become gaps. */
export function handCapture(frames: HandFrame[], options: ReadOptions): AirCapture | HandCapture {
  const track = writingHand(frames, options);
  return options.kind === 'hand' ? skeletonOf(track) : fingertipOf(track);
}
