import type { LIMITS } from '@paraph/contracts';
import { RecorderError } from './recorder-error';
import type { RecordOptions, Recording } from './recording';

// Repeated here to keep the schemas out of the page; the types hold the values equal.
const MAX_DURATION_MS: typeof LIMITS.captureMs = 60_000;
const MAX_SAMPLES: typeof LIMITS.captureSamples = 20_000;

/** Samples this far apart cannot reach the limit on their number before the limit on time. */
export const MIN_INTERVAL_MS = MAX_DURATION_MS / MAX_SAMPLES;

/** Trackers drop frames now and then. A longer gap means that part of the gesture was missed. */
export const MAX_GAP_MS = 400;

/** The pause that ends a gesture by default. Writers often stop for a second in mid-word, and seldom for two. */
export const IDLE_MS = 2000;

/** A shorter pause is enough to tell that what came before was only a tap or a bump. */
export const REST_MS = 900;

export interface Timed {
  t: number;
}

/** One gesture, from waiting for it to handing it over. */
export class Take<Sample extends Timed> {
  readonly result: Promise<Recording>;
  private kept: Sample[] = [];
  private tracked?: boolean;
  private overrun?: ReturnType<typeof setTimeout>;
  private resolve!: (recording: Recording) => void;
  private reject!: (error: RecorderError) => void;
  private readonly ended = new AbortController();
  /** Aborts when the take is over, however it ends. Sensors tie their listeners to it. */
  readonly over = this.ended.signal;

  constructor(
    readonly options: RecordOptions,
    private readonly assemble: (samples: Sample[]) => Recording,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  get samples(): readonly Sample[] {
    return this.kept;
  }

  add(sample: Sample): void {
    if (this.over.aborted) return;
    const tooLong = () => this.fail(new RecorderError('too-long', 'The gesture passed 60 s or 20,000 samples'));
    const { length } = this.kept;
    if (length === MAX_SAMPLES || (length > 0 && sample.t - this.kept[0].t > MAX_DURATION_MS)) {
      tooLong();
      return;
    }
    this.kept.push(sample);
    if (length > 0) return;
    // A pen held still sends nothing, so the limit needs a clock of its own.
    this.overrun = setTimeout(tooLong, MAX_DURATION_MS);
    this.options.onStart?.(sample.t);
  }

  discard(): void {
    if (this.over.aborted || this.kept.length === 0) return;
    clearTimeout(this.overrun);
    this.kept = [];
    this.options.onDiscard?.();
  }

  track(tracked: boolean): void {
    if (this.over.aborted || tracked === this.tracked) return;
    this.tracked = tracked;
    this.options.onTracking?.(tracked);
  }

  /** Hands over the samples up to `untilMs`, on the sensor's clock. */
  finish(untilMs = Infinity): void {
    if (this.over.aborted) return;
    const samples = this.kept.filter(({ t }) => t <= untilMs);
    if (samples.length === 0) {
      this.fail(new RecorderError('tracking-lost', 'The sensor saw nothing'));
      return;
    }
    const startMs = samples[0].t;
    this.resolve(this.assemble(samples.map((sample) => ({ ...sample, t: sample.t - startMs }))));
    this.end();
  }

  fail(error: RecorderError): void {
    this.reject(error);
    this.end();
  }

  private end(): void {
    clearTimeout(this.overrun);
    this.ended.abort();
  }
}
