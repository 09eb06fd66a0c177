import { RecorderError } from './recorder-error';
import { IDLE_MS, MAX_GAP_MS, MIN_INTERVAL_MS, REST_MS, type Take, type Timed } from './take';

/** Still means that nothing has changed for this long. A gesture keeps that much stillness at each end. */
const WINDOW_MS = 300;
/** Shorter movements are bumps, or a hand being put down. */
const MIN_MOVEMENT_MS = 400;

/**
 * Finds a gesture between two still moments, for sensors with no button. The first still moment keeps the raising of
 * the hand, or the tap that began the recording, out of the gesture.
 */
export class MotionGate<Sample extends Timed> {
  private recent: Sample[] = [];
  private ready = false;
  private movedAtMs = 0;

  constructor(
    private readonly take: Take<Sample>,
    /** Whether two samples are further apart than a still hand's tremor. */
    private readonly differ: (earlier: Sample, later: Sample) => boolean,
  ) {}

  push(sample: Sample): void {
    const sinceLastMs = sample.t - (this.recent.at(-1)?.t ?? -Infinity);
    if (sinceLastMs < MIN_INTERVAL_MS && sinceLastMs >= 0) return;
    if (Math.abs(sinceLastMs) > MAX_GAP_MS) this.lose();

    this.recent.push(sample);
    while (this.recent.length > 1 && sample.t - this.recent[1].t >= WINDOW_MS) this.recent.shift();
    const moving = this.recent.some((earlier) => this.differ(earlier, sample));
    if (moving) this.movedAtMs = sample.t;

    if (this.take.samples.length > 0) this.follow(sample);
    else if (this.ready && moving) for (const leadIn of this.recent) this.take.add(leadIn);
    else if (!this.ready && !moving && sample.t - this.recent[0].t >= WINDOW_MS) this.arm();
  }

  /** The sensor saw nothing at `t`. A short gap is bridged. */
  miss(t: number): void {
    if (t - (this.recent.at(-1)?.t ?? t) > MAX_GAP_MS) this.lose();
  }

  /** A gesture with a hole in it would spend one of the person's attempts, so it fails unless it had come to rest. */
  lose(): void {
    if (this.isSlip()) this.take.discard();
    else if (this.hasRested(REST_MS) && this.take.options.idleMs !== Infinity) this.take.finish(this.movedAtMs);
    else this.take.fail(new RecorderError('tracking-lost', 'The sensor lost the gesture before it came to rest'));
    this.recent = [];
    this.ready = false;
  }

  private arm(): void {
    this.ready = true;
    if (!this.take.over.aborted) this.take.options.onReady?.();
  }

  private follow(sample: Sample): void {
    const { idleMs = IDLE_MS } = this.take.options;
    this.take.add(sample);
    if (this.isSlip()) {
      if (this.hasRested(Math.min(idleMs, REST_MS))) this.take.discard();
    } else if (this.hasRested(idleMs)) this.take.finish(this.movedAtMs);
  }

  private hasRested(forMs: number): boolean {
    const sinceMovingMs = (this.take.samples.at(-1)?.t ?? this.movedAtMs) - this.movedAtMs;
    return sinceMovingMs > 0 && sinceMovingMs + WINDOW_MS >= forMs;
  }

  private isSlip(): boolean {
    const first = this.take.samples.at(0);
    return !first || this.movedAtMs - first.t < MIN_MOVEMENT_MS + 2 * WINDOW_MS;
  }
}
