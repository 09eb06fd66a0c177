import { setTimeout as sleep } from 'node:timers/promises';
import type { TouchCapture } from '@paraph/contracts';
import type { Locator } from 'playwright-core';

type Pointer = 'mouse' | 'finger' | 'pen';
export interface DrawOptions {
  pointer?: Pointer;
  paced?: boolean;
}
type Phase = 'down' | 'move' | 'up';

const MOUSE_EVENTS = { down: 'mousePressed', move: 'mouseMoved', up: 'mouseReleased' } as const;
const TOUCH_EVENTS = { down: 'touchStart', move: 'touchMove', up: 'touchEnd' } as const;

/** A capture's points, scaled to fill the middle of a box. */
export function placed(capture: TouchCapture, box: Record<'x' | 'y' | 'width' | 'height', number>) {
  const [across, down] = [capture.x, capture.y].map((values) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, span: most - least || 1 };
  });
  const scale = 0.8 * Math.min(box.width / across.span, box.height / down.span);
  return capture.x.map((x, i) => ({
    x: box.x + box.width / 2 + (x - across.middle) * scale,
    y: box.y + box.height / 2 + (capture.y[i] - down.middle) * scale,
  }));
}

/**
 * Draws a capture in the middle of `surface`, through the browser's own input pipeline. The events carry the capture's
 * times. They are sent at once, or with `paced` at those times. A finger needs `hasTouch`.
 */
export async function draw(
  surface: Locator,
  capture: TouchCapture,
  { pointer = 'mouse', paced = false }: DrawOptions = {},
): Promise<void> {
  await surface.scrollIntoViewIfNeeded();
  // A person cannot touch what has not been painted, and Chromium routes touches by the last painted frame.
  await surface.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const box = await surface.boundingBox();
  if (!box) throw new Error('The surface is not visible');
  const cdp = await surface.page().context().newCDPSession(surface.page());

  const points = placed(capture, box);
  const startMs = Date.now();

  function send(phase: Phase, i: number) {
    const { x, y } = points[i];
    const timestamp = (startMs + capture.t[i]) / 1000;
    if (pointer === 'finger') {
      const touchPoints = phase === 'up' ? [] : [{ x, y }];
      return cdp.send('Input.dispatchTouchEvent', { type: TOUCH_EVENTS[phase], touchPoints, timestamp });
    }
    const force = pointer === 'pen' && capture.pressure ? capture.pressure[i] / Math.max(...capture.pressure) : 0.5;
    const held = { button: 'left', buttons: phase === 'up' ? 0 : 1, force, pointerType: pointer } as const;
    return cdp.send('Input.dispatchMouseEvent', { type: MOUSE_EVENTS[phase], x, y, timestamp, ...held });
  }

  const { stroke } = capture;
  const sent: Promise<unknown>[] = [];
  // Chromium learns anew at each touch that the surface forbids scrolling, and scrolls if events overtake that.
  const settled = () => pointer === 'finger' && Promise.all(sent);
  for (const [i, current] of stroke.entries()) {
    if (paced) await sleep(Math.max(0, startMs + capture.t[i] - Date.now()));
    const isFirst = current !== stroke[i - 1];
    sent.push(send(isFirst ? 'down' : 'move', i));
    if (isFirst) await settled();
    if (current === stroke[i + 1]) continue;
    await settled();
    sent.push(send('up', i));
    await settled();
  }
  await Promise.all(sent);
  await cdp.detach();
}
