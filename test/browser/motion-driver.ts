import { setTimeout as sleep } from 'node:timers/promises';
import type { ImuCapture } from '@paraph/contracts';
import type { Page } from 'playwright-core';

type Vector = Record<'x' | 'y' | 'z', number>;
interface Reading {
  t: number;
  acceleration: Vector;
  turn: Vector;
}

/** The options of a page that looks like a phone. */
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const NONE = { x: 0, y: 0, z: 0 };
const STILL_MS = 2600;

/** A capture's readings, between two still moments. */
function readingsOf({ t, ax, ay, az, gx, gy, gz }: ImuCapture): Reading[] {
  const moving = t.map((time, i) => ({
    t: STILL_MS + time - t[0],
    acceleration: { x: ax[i], y: ay[i], z: az[i] },
    turn: gx && gy && gz ? { x: gx[i], y: gy[i], z: gz[i] } : NONE,
  }));
  const still = ({ acceleration }: Reading, fromMs: number) =>
    Array.from({ length: STILL_MS / 20 - 1 }, (_, i) => ({ t: fromMs + 20 * (i + 1), acceleration, turn: NONE }));
  const last = moving[moving.length - 1];
  return [...still(moving[0], 0), ...moving, ...still(last, last.t)];
}

/** Gives a page Chromium's emulated motion sensors, at rest. Call it before the page opens its recorder. */
export async function emulatePhone(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  const set = (type: 'accelerometer' | 'linear-acceleration' | 'gyroscope', xyz: Vector) =>
    cdp.send('Emulation.setSensorOverrideReadings', { type, reading: { xyz } });
  for (const type of ['accelerometer', 'linear-acceleration', 'gyroscope'] as const) {
    await cdp.send('Emulation.setSensorOverrideEnabled', { enabled: true, type });
    await set(type, type === 'accelerometer' ? { ...NONE, z: 9.8 } : NONE);
  }

  return {
    /** Plays a capture through the emulated sensors, in real time. A busy machine drops some of it. */
    async wave(capture: ImuCapture): Promise<void> {
      const startMs = performance.now();
      for (const { t, acceleration, turn } of readingsOf(capture)) {
        const waitMs = startMs + t - performance.now();
        if (waitMs < -20) continue;
        await sleep(Math.max(0, waitMs));
        await Promise.all([set('accelerometer', acceleration), set('gyroscope', turn)]);
      }
    },

    /** Sends a capture as scripted events that carry its times: quick, and the same on a busy machine. */
    async waveAtOnce(capture: ImuCapture): Promise<void> {
      await page.evaluate((readings) => {
        const startMs = performance.now() - readings[readings.length - 1].t;
        for (const { t, acceleration, turn } of readings) {
          const [alpha, beta, gamma] = [turn.x, turn.y, turn.z].map((radians) => (radians * 180) / Math.PI);
          const values = { accelerationIncludingGravity: acceleration, rotationRate: { alpha, beta, gamma } };
          const event = new DeviceMotionEvent('devicemotion', values);
          dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: startMs + t }));
        }
      }, readingsOf(capture));
    },
  };
}
