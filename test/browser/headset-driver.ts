import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { AirCapture, HandCapture } from '@paraph/contracts';
import { seededRandom } from '@paraph/signal';
import type { Page } from 'playwright-core';

/** The right index fingertip, or the controller, in mm from between the wearer's eyes, after `afterMs`. */
interface Step {
  at: number[];
  pressed?: boolean;
  lost?: boolean;
  afterMs?: number;
}

interface Wearer {
  input?: 'hand' | 'controller';
  /** Which way they face in the room. */
  yawRadians?: number;
}

const WRITING_AT = [0, -100, -400];

/** Runs in the page. Frames go by a clock of the driver's, so a gesture is quick, and the same on a busy machine. */
function install({ input = 'hand', yawRadians = 0 }: Wearer) {
  const { XRDevice, XRSession, metaQuest3, P_JOINT_SPACE, P_SESSION, P_SPACE } = globalThis.IWER;
  const device = new XRDevice(metaQuest3);
  device.installRuntime({ forceInstall: true });
  device.primaryInputMode = input;
  const { right } = input === 'hand' ? device.hands : device.controllers;
  for (const part of [device, right]) part.quaternion.set(0, Math.sin(yawRadians / 2), 0, Math.cos(yawRadians / 2));

  let clockMs = 0;
  let frameMs = 1000 / 72;
  const { requestAnimationFrame } = XRSession.prototype;
  XRSession.prototype.requestAnimationFrame = function (callback) {
    return requestAnimationFrame.call(this, (_, frame) => {
      if (globalThis.ownHand) reshape(globalThis.ownHand);
      callback((clockMs += frameMs), frame);
    });
  };

  // With no graphics card, pixels cost more than all else. Only the last frame of each play is seen, so only it gets any.
  let painting = false;
  for (const name of ['clear', 'drawArrays']) {
    const paint = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (painting) paint.apply(this, values);
    };
  }

  /** Gives the emulator's hand the next frame of a capture, and leaves its fingertip in place. */
  function reshape(own: HandCapture & { shown: number }) {
    const frame = own.shown++ % own.t.length;
    const spaces = [...right.inputSource.hand.values()];
    const tip = spaces[9][P_SPACE].offsetMatrix.slice(12, 15);
    const metres = (joint: number, axis: number) => own.joints[frame][3 * joint + axis] / 1000;
    spaces.forEach((space, joint) => {
      for (const axis of [0, 1, 2])
        space[P_SPACE].offsetMatrix[12 + axis] = tip[axis] + metres(joint, axis) - metres(9, axis);
      if (own.widths) space[P_JOINT_SPACE].radius = own.widths[frame][Math.floor(joint / 5)] / 2000;
    });
  }

  /** Gives where the fingertip then stands from the input's own origin, in metres. */
  function press(value: number): number[] {
    if (input === 'controller') {
      right.updateButtonValue('trigger', value);
      return [0, 0, 0];
    }
    right.setPinchValueImmediate(value);
    right.updateHandPose();
    return right.inputSource.hand.get('index-finger-tip')[P_SPACE].offsetMatrix.slice(12, 15);
  }

  globalThis.headset = device;
  globalThis.playSteps = (steps: Step[]) => {
    const session = device.activeSession[P_SESSION];
    for (const [i, { at, pressed, lost, afterMs = 1000 / 72 }] of steps.entries()) {
      painting = i === steps.length - 1;
      const tip = press(pressed ? 1 : 0);
      const [x, y, z] = at.map((mm, axis) => mm / 1000 - tip[axis]);
      const [cos, sin, head] = [Math.cos(yawRadians), Math.sin(yawRadians), device.position];
      right.position.set(head.x + x * cos + z * sin, head.y + y, head.z + z * cos - x * sin);
      right.connected = !lost;
      frameMs = afterMs;
      cancelAnimationFrame(session.deviceFrameHandle);
      session.onDeviceFrame();
    }
    painting = false;
    frameMs = 1000 / 72;
  };
}

const hold = (step: Step, frames: number, afterMs?: number): Step[] => Array(frames).fill({ ...step, afterMs });

/** The middle of a key, as the recorder lays them out before the wearer. */
function keyAt(key: string): number[] {
  const index = '123456789<0>'.indexOf(key);
  return [60 * ((index % 3) - 1), -170 + 60 * (1 - Math.floor(index / 3)), -400];
}

/** Makes a page a Quest 3, with Meta's emulator. Call it before `goto`. The page's `headset` is the `XRDevice`. */
export async function emulateHeadset(page: Page, wearer: Wearer = {}) {
  const iwer = await readFile(createRequire(import.meta.url).resolve('iwer/build/iwer.min.js'), 'utf8');
  await page.addInitScript(`${iwer}\n;(${install})(${JSON.stringify(wearer)})`);

  async function play(steps: Step[]): Promise<void> {
    await page.waitForFunction(() => globalThis.headset.activeSession?.renderState.baseLayer, null, { polling: 50 });
    await page.evaluate((all) => globalThis.playSteps(all), steps);
  }

  return {
    play,

    /** Replaces the emulator's one standard hand with a person's, of 25 joints, whose frames then repeat. */
    async useHand(hand: HandCapture): Promise<void> {
      await page.evaluate((own) => void (globalThis.ownHand = { ...own, shown: 0 }), hand);
    },

    /** Makes a hand's movement once, in its own time, and keeps its last pose. */
    async perform(hand: HandCapture): Promise<void> {
      const { t, joints, widths } = hand;
      // The emulator places a hand by its fingertip, so that must move as it did, or the hand would lose its sway.
      const tipAt = (i: number) => WRITING_AT.map((at, axis) => at + joints[i][27 + axis] - joints[0][27 + axis]);
      const steps = t.map((time, i) => ({ at: tipAt(i), afterMs: i === 0 ? undefined : time - t[i - 1] }));
      const still = { t: [0], joints: joints.slice(-1), widths: widths?.slice(-1), shown: 0 };
      await play([]);
      await page.evaluate(
        ([moving, all, last]) => {
          globalThis.ownHand = moving;
          globalThis.playSteps(all);
          globalThis.ownHand = last;
        },
        [{ ...hand, shown: 0 }, steps, still],
      );
    },

    /** Pinches or pulls the trigger, writes a capture, lets go and waits. The page must already be recording. */
    write({ t, x, y, z }: AirCapture): Promise<void> {
      const middle = [x, y, z].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
      const steps = t.map((time, i) => ({
        at: [x[i], y[i], z[i]].map((value, axis) => value - middle[axis] + WRITING_AT[axis]),
        pressed: true,
        afterMs: i === 0 ? undefined : time - t[i - 1],
      }));
      const [first, last] = [steps[0], steps[steps.length - 1]];
      return play([...hold({ at: first.at }, 2), ...steps, ...hold({ at: last.at }, 12, 200)]);
    },

    /** Types on the keypad, on which `<` erases, and then presses its last key. Each `take` moves a little differently. */
    typePin(pin: string, take = 0): Promise<void> {
      const random = seededRandom(take);
      const press = (key: string): Step[] => {
        const [x, y, z] = keyAt(key);
        const pressing = wearer.input === 'controller' ? { at: [x, y, z + 50], pressed: true } : { at: [x, y, z - 5] };
        const hovering = { at: [x + random.uniform(-25, 25), y + random.uniform(-25, 25), z + random.uniform(50, 90)] };
        return [
          ...hold(hovering, 3 + random.below(9), 30),
          ...hold({ at: [x, y, z + 50] }, 3, 30),
          ...hold(pressing, 5, 30),
        ];
      };
      return play([...pin, '>'].flatMap(press));
    },
  };
}
