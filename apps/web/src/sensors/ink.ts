import type { InkPoint } from '@paraph/capture';

/** A secret's ink is gone this long after it is drawn: enough to steer by, too little to read. */
const SECRET_MS = 380;
const WIPE_MS = 260;
const WIDTH_PX = 4;

interface Dab extends InkPoint {
  /** When it will have faded. */
  goneAtMs: number;
  fadeMs: number;
}

/** Live ink on a canvas, in the canvas's CSS colour. */
export class Ink {
  canvas: HTMLCanvasElement | null = null;
  private dabs: Dab[] = [];
  private gesture = 0;
  private painting = false;

  constructor(private readonly secret: boolean) {}

  add({ x, y, stroke }: InkPoint): void {
    const goneAtMs = this.secret ? performance.now() + SECRET_MS : Infinity;
    this.dabs.push({ x, y, stroke: this.gesture + stroke, goneAtMs, fadeMs: SECRET_MS });
    this.schedule();
  }

  /** Keeps the next recording's ink from being joined to this one's. */
  lift(): void {
    this.gesture = (this.dabs.at(-1)?.stroke ?? 0) + 1;
  }

  wipe(): void {
    const goneAtMs = performance.now() + WIPE_MS;
    this.lift();
    this.dabs = this.dabs.map((dab) => (dab.goneAtMs > goneAtMs ? { ...dab, goneAtMs, fadeMs: WIPE_MS } : dab));
    this.schedule();
  }

  private schedule(): void {
    if (this.painting) return;
    this.painting = true;
    requestAnimationFrame(() => {
      this.painting = false;
      const nowMs = performance.now();
      this.dabs = this.dabs.filter(({ goneAtMs }) => goneAtMs > nowMs);
      if (this.canvas) this.paint(this.canvas, nowMs);
      if (this.dabs.some(({ goneAtMs }) => goneAtMs < Infinity)) this.schedule();
    });
  }

  /** Ink fades by thinning: translucent segments would show beads where they overlap. */
  private paint(canvas: HTMLCanvasElement, nowMs: number): void {
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const pen = canvas.getContext('2d');
    if (!pen) return;
    pen.strokeStyle = getComputedStyle(canvas).color;
    pen.lineCap = 'round';
    this.dabs.forEach((dab, i, dabs) => {
      const [before, after] = [dabs[Math.max(0, i - 1)], dabs.at(i + 1)].map((other) =>
        other?.stroke === dab.stroke ? other : dab,
      );
      pen.lineWidth = WIDTH_PX * devicePixelRatio * Math.min(1, (dab.goneAtMs - nowMs) / dab.fadeMs);
      pen.beginPath();
      pen.moveTo((width * (before.x + dab.x)) / 2, (height * (before.y + dab.y)) / 2);
      pen.quadraticCurveTo(
        width * dab.x,
        height * dab.y,
        (width * (dab.x + after.x)) / 2,
        (height * (dab.y + after.y)) / 2,
      );
      pen.stroke();
    });
  }
}
