import { columns } from '../columns';
import { Recorder } from '../recorder';
import { RecorderError } from '../recorder-error';
import type { RecordOptions, Recording } from '../recording';
import { IDLE_MS, MIN_INTERVAL_MS, REST_MS, Take } from '../take';

/** Anything smaller is a tap. */
const MIN_EXTENT_PX = 8;

interface PointerSample {
  t: number;
  x: number;
  y: number;
  stroke: number;
  pressure: number;
  sensor: 'mouse' | 'finger' | 'pen';
}

const sensorOf = ({ pointerType }: PointerEvent): PointerSample['sensor'] =>
  pointerType === 'touch' ? 'finger' : pointerType === 'pen' ? 'pen' : 'mouse';

function assemble(samples: readonly PointerSample[]): Recording<'touch'> {
  // Hardware without pressure reports a constant (Pointer Events, `pressure`).
  const sensed = samples.some(({ pressure }) => pressure !== samples[0].pressure);
  const path = columns(samples, 't', 'x', 'y', 'stroke');
  return {
    sensor: samples[0].sensor,
    capture: { kind: 'touch', ...path, ...(sensed && columns(samples, 'pressure')) },
  };
}

/** Form controls on the surface, such as sliders, need their touches. */
function keepFromScrolling(event: TouchEvent): void {
  if (event.cancelable && !(event.target instanceof HTMLInputElement)) event.preventDefault();
}

function watch(surface: HTMLElement, options: RecordOptions): Take<PointerSample> {
  const take = new Take(options, assemble);
  const { idleMs = IDLE_MS } = options;
  let down: { pointerId: number; stroke: number; box: DOMRect } | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;
  const isTap = () =>
    take.samples.every(({ x, y }, _, [first]) => Math.hypot(x - first.x, y - first.y) < MIN_EXTENT_PX);

  function after(pauseMs: number, end: () => void): void {
    // Even a timer of 0 ms can be overtaken by the next press.
    if (pauseMs === 0) end();
    else if (pauseMs < Infinity) idle = setTimeout(end, pauseMs);
  }

  function add(event: PointerEvent): void {
    if (!down) return;
    const { stroke, box } = down;
    const last = take.samples.at(-1);
    if (last?.stroke === stroke && event.timeStamp - last.t < MIN_INTERVAL_MS) return;
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    take.add({ t: event.timeStamp, x, y, stroke, pressure: event.pressure, sensor: sensorOf(event) });
    options.onPoint?.({ x: x / box.width, y: y / box.height, stroke });
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const sensor = sensorOf(event);
    const drawing = take.samples.at(0)?.sensor ?? sensor;
    // A palm lands before the pen that it holds. Any other second pointer is ignored.
    if (sensor === 'pen' && drawing === 'finger') take.discard();
    else if (down || sensor !== drawing) return;
    clearTimeout(idle);
    const stroke = (take.samples.at(-1)?.stroke ?? -1) + 1;
    down = { pointerId: event.pointerId, stroke, box: surface.getBoundingClientRect() };
    add(event);
  }

  function lift(event: PointerEvent): void {
    if (event.pointerId !== down?.pointerId) return;
    down = undefined;
    if (idleMs > 0 && isTap()) {
      after(Math.min(idleMs, REST_MS), () => take.discard());
      return;
    }
    after(idleMs, () => take.finish());
    options.onLift?.(assemble(take.samples).capture);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== down?.pointerId) return;
    // With another button held, letting go of the first is only a move (Pointer Events, chorded buttons).
    if (!(event.buttons & 1)) {
      lift(event);
      return;
    }
    // The method is missing from insecure pages and from Safari before 18.2.
    const coalesced = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
    for (const sample of coalesced.length > 0 ? coalesced : [event]) add(sample);
  }

  function cancel(event: PointerEvent): void {
    if (event.pointerId !== down?.pointerId) return;
    down = undefined;
    if (isTap()) take.discard();
    else take.fail(new RecorderError('tracking-lost', 'The browser took the pointer in the middle of a stroke'));
  }

  // Listening on the document follows a stroke off the surface without capturing the pointer from controls within it.
  const listening = { signal: take.over, capture: true };
  surface.addEventListener('pointerdown', press, listening);
  surface.ownerDocument.addEventListener('pointermove', move, listening);
  surface.ownerDocument.addEventListener('pointerup', lift, listening);
  surface.ownerDocument.addEventListener('pointercancel', cancel, listening);
  for (const type of ['contextmenu', 'selectstart', 'dragstart']) {
    surface.addEventListener(type, (event) => event.preventDefault(), listening);
  }
  // `touch-action` alone fails when a touch arrives before the browser's scrolling thread has learnt of the surface.
  surface.addEventListener('touchmove', keepFromScrolling, { ...listening, passive: false });
  take.over.addEventListener('abort', () => clearTimeout(idle));
  options.onReady?.();
  return take;
}

/** Records what a mouse, a finger or a pen draws on `surface`, in CSS pixels. */
export function openPointer(surface: HTMLElement): Recorder {
  const { touchAction } = surface.style;
  surface.style.touchAction = 'none';
  return new Recorder({
    kinds: ['touch'],
    begin: (options) => watch(surface, options),
    release: () => (surface.style.touchAction = touchAction),
  });
}
