import type { AirCapture, HandCapture, ImuCapture, Sensor, TouchCapture } from '@paraph/contracts';

export type LiveSensor = Exclude<Sensor, 'file'>;

export type LiveCapture = AirCapture | HandCapture | ImuCapture | TouchCapture;
export type LiveKind = LiveCapture['kind'];

export interface Recording<Kind extends LiveKind = LiveKind> {
  /** What the person really used: one surface takes mouse, finger and pen, and one headset hands and controllers. */
  sensor: LiveSensor;
  capture: LiveCapture & { kind: Kind };
}

/** From (0, 0) at the top left of the drawing area to (1, 1) at its bottom right; a point may lie outside. */
export interface InkPoint {
  x: number;
  y: number;
  stroke: number;
}

export interface RecordOptions<Kind extends LiveKind = LiveKind> {
  /** One of the recorder's `kinds`; by default the first. A `hand` capture runs until `finish()`. */
  kind?: Kind;
  /** The pause that ends a gesture. With `Infinity` only `finish()` does, and with 0 each stroke or tap is one. */
  idleMs?: number;
  signal?: AbortSignal;
  /** The sensor is listening. A phone, a webcam and a Leap first wait for a still moment. */
  onReady?: () => void;
  /** The gesture began at this time on the sensor's clock. Its capture counts time from there. */
  onStart?: (atMs: number) => void;
  /** A pointer has ended a stroke. It is not called while the whole gesture is only a tap. */
  onLift?: (soFar: TouchCapture) => void;
  /** What had started was a slip, such as a tap. Wipe its ink; the recorder goes on waiting. */
  onDiscard?: () => void;
  onPoint?: (point: InkPoint) => void;
  /** Each frame in which a tracker sees the hand, as a flat xyz list in mm. */
  onFrame?: (joints: number[]) => void;
  /** A tracker's view of the hand: called at its first frame, and then at each change. */
  onTracking?: (tracked: boolean) => void;
}
