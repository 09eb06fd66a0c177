export interface NamedBytes {
  /** With its folders, if it has any. */
  name: string;
  bytes: Uint8Array;
}

/** What a file may leave open. */
export interface ReadOptions {
  /** By default a hand gives `air`. For a table with bare axes and no units, it says what they are. */
  kind?: 'air' | 'hand' | 'imu' | 'touch';
  hand?: 'left' | 'right';
  timeUnit?: string;
  /** Of position or acceleration. */
  unit?: string;
  gyroUnit?: string;
  /** Samples a second, for a recording with no time. */
  rate?: number;
  /** A camera image's width over its height. */
  aspect?: number;
  /** Whether a camera image was flipped like a mirror's before the hand was tracked. */
  mirrored?: boolean;
  /** A table's header for each column that Paraph does not recognise, such as `{ t: 'Zeit' }`. */
  columns?: Record<string, string>;
  /** Hears of each assumption that was made, and of the option that would have settled it. */
  onNote?: (note: string, settledBy?: OpenOption) => void;
}

export type OpenOption = Exclude<keyof ReadOptions, 'onNote' | 'mirrored'>;
