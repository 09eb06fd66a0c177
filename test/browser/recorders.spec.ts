import { parseCapture } from '@paraph/contracts';
import { syntheticHand, syntheticWriter } from '@paraph/methods/synthetic';
import { describeInChromium } from './chromium';
import { emulateHeadset } from './headset-driver';
import { emulatePhone, PHONE } from './motion-driver';
import { draw } from './pointer-driver';
import { open, record, serveRecorderPage } from './recorder-page';
import { showPaintedHand } from './webcam-driver';

const span = (values) => Math.max(...values) - Math.min(...values);
const fromFirst = (values) => values.map((value) => value - values[0]);
const worstGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const sensorsOf = (page) => page.evaluate(() => globalThis.capture.availableSensors());

describeInChromium('the recorders', (newPage) => {
  let site;
  let page;
  beforeAll(async () => (site = await serveRecorderPage()));
  afterAll(() => site.close());
  afterEach(() => page.close());

  async function visit(options = {}, emulate = (_page) => undefined) {
    page = await newPage({ viewport: { width: 400, height: 300 }, ...options });
    const device = await emulate(page);
    await page.goto(site.url);
    return device;
  }

  describe('on a surface', () => {
    const line = (stroke) => Array.from({ length: 20 }, (_, i) => ({ x: 10 * i, y: 40 * stroke + (i % 5), stroke }));
    const points = [...line(0), ...line(1)];
    const twoLines = {
      kind: 'touch',
      t: points.map(({ stroke }, i) => 8 * i + 5000 * stroke),
      x: points.map(({ x }) => x),
      y: points.map(({ y }) => y),
      stroke: points.map(({ stroke }) => stroke),
      pressure: points.map((_, i) => 1 + (i % 4)),
    };

    it.each(['mouse', 'finger', 'pen'])('keeps every sample and stroke of a %s, and names it', async (pointer) => {
      await visit({ hasTouch: pointer === 'finger' });
      await open(page, 'mouse');
      const ended = await record(page);
      await draw(page.locator('canvas'), twoLines, { pointer });
      const { sensor, capture, points: ink } = await ended();

      expect(sensor).toBe(pointer);
      expect(parseCapture(capture).stroke).toEqual(twoLines.stroke);
      expect(worstGap(capture.t, twoLines.t)).toBeLessThan(2);
      expect(span(capture.x)).toBeCloseTo(0.8 * 360, -0.5);
      expect('pressure' in capture).toBe(pointer === 'pen');
      expect(span(ink.map(({ x }) => x))).toBeCloseTo(0.8, 1);
    });

    it('takes a click for a slip, and follows a stroke off the surface', async () => {
      await visit();
      await open(page, 'mouse');
      const ended = await record(page, { idleMs: 50 });
      await page.mouse.click(50, 50);
      await page.waitForFunction(() => globalThis.told.events.includes('discard'), null, { polling: 20 });
      await page.mouse.down();
      await page.mouse.move(390, 290);
      await page.mouse.up();
      const { events, points: ink } = await ended();
      expect(events).toEqual(['start', 'discard', 'start']);
      expect(ink.at(-1).x).toBeGreaterThan(1);
    });

    it('lets a pen take over from the palm that landed first', async () => {
      await visit({ hasTouch: true });
      await open(page, 'pen');
      const ended = await record(page);
      const cdp = await page.context().newCDPSession(page);
      await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 300, y: 200 }] });
      await draw(page.locator('canvas'), twoLines, { pointer: 'pen' });
      expect(await ended()).toMatchObject({ sensor: 'pen', capture: { stroke: twoLines.stroke } });
    });
  });

  describe('on a phone', () => {
    it('reads the emulated sensors on the right axes, in radians', async () => {
      const phone = await visit(PHONE, emulatePhone);
      expect(await sensorsOf(page)).toEqual(expect.arrayContaining(['finger', 'phone']));
      expect(await open(page, 'phone')).toBe('open');
      const ended = await record(page);
      const t = Array.from({ length: 30 }, (_, i) => 50 * i);
      const all = (value) => t.map(() => value);
      const turning = { ax: all(1), ay: all(2), az: all(9.5), gx: all(1), gy: all(-2), gz: all(3) };
      await phone.wave({ kind: 'imu', t, ...turning });
      const { sensor, capture } = await ended();

      expect(sensor).toBe('phone');
      const during = capture.gz.findLastIndex((value) => value > 1) - 2;
      for (const [name, [value]] of Object.entries(turning)) expect(capture[name][during]).toBeCloseTo(value, 1);
    });

    it("puts an iPhone's signs right", async () => {
      const userAgent = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)';
      const phone = await visit({ ...PHONE, userAgent }, emulatePhone);
      await open(page, 'phone');
      const ended = await record(page);
      const written = syntheticWriter(1, { kind: 'imu' }).sample(0);
      await phone.waveAtOnce(written);
      const { capture } = await ended();
      expect(Math.max(...capture.az)).toBeCloseTo(-Math.min(...written.az), 2);
      expect(Math.max(...capture.gx)).toBeCloseTo(Math.max(...written.gx), 2);
    });

    it.each([
      ['a phone that could go in a Cardboard viewer', 'Android 10; K) Chrome/140.0 Mobile Safari/537.36', 'finger'],
      ['a headset that runs Android', 'Android 12; Quest 3) Chrome/140.0 Mobile VR Safari/537.36', 'xr-controller'],
    ])('tells what %s writes with', async (_, agent, expected) => {
      await visit({ ...PHONE, userAgent: `Mozilla/5.0 (Linux; ${agent}` });
      await page.evaluate(() => void (navigator.xr.isSessionSupported = async () => true));
      expect((await sensorsOf(page)).find((sensor) => sensor !== 'xr-hand')).toBe(expected);
    });

    it('says when permission is refused, and when a computer has no sensors', async () => {
      await visit();
      expect(await sensorsOf(page)).toEqual(['mouse', 'webcam']);
      expect(await open(page, 'phone')).toMatch(/unavailable|permission-denied/);
      await page.evaluate(() => (DeviceMotionEvent.requestPermission = async () => 'denied'));
      expect(await open(page, 'phone')).toBe('permission-denied');
    });
  });

  describe('in a headset', () => {
    const written = syntheticWriter(1, { durationMs: 1500 }).sample(0);
    const wear = async (wearer) => {
      const headset = await visit({}, (blank) => emulateHeadset(blank, wearer));
      expect(await open(page, 'xr-hand')).toBe('open');
      return headset;
    };
    const askPin = () =>
      page.evaluate(() => {
        const asked = globalThis.recorder.headset.askPin({ labels: { erase: 'Erase', done: 'Done' } });
        globalThis.pin = asked.catch((error) => error.code);
      });

    it.each(['hand', 'controller'])('records a %s in the frame of a wearer who has turned round', async (input) => {
      const headset = await wear({ input, yawRadians: 2 });
      expect((await sensorsOf(page)).slice(0, 2)).toEqual(['xr-hand', 'xr-controller']);
      const ended = await record(page);
      await headset.write(written);
      const { sensor, capture } = await ended();

      expect(sensor).toBe(`xr-${input}`);
      expect('palmX' in parseCapture(capture)).toBe(input === 'hand');
      for (const column of ['t', 'x', 'y', 'z']) {
        expect(worstGap(fromFirst(written[column]), fromFirst(capture[column]))).toBeLessThan(0.1);
      }
    });

    it('fails when the writing hand is lost', async () => {
      const headset = await wear();
      const ended = await record(page);
      const at = [0, 0, -400];
      await headset.play([{ at }, { at, pressed: true }, { at, lost: true }, { at, lost: true, afterMs: 500 }]);
      expect(await ended()).toMatchObject({ error: 'tracking-lost' });
    });

    it('records the hand that types a PIN', async () => {
      const headset = await wear({ yawRadians: -1 });
      const own = syntheticHand(1).typing('2059', 0);
      await headset.useHand(own);
      await headset.play([{ at: [0, -150, -300] }]);
      const ended = await record(page, { kind: 'hand' });
      await askPin();
      await headset.typePin('207<59');
      expect(await page.evaluate(() => globalThis.pin)).toBe('2059');
      await page.evaluate(() => globalThis.recorder.finish());
      const { capture, frames } = await ended();

      expect(parseCapture(capture).joints[0]).toHaveLength(75);
      expect(capture.widths[0].every((widthMm) => widthMm > 10 && widthMm < 30)).toBe(true);
      const thumbBoneMm = ([joints]) => Math.hypot(...[6, 7, 8].map((i) => joints[i] - joints[i + 3]));
      expect(thumbBoneMm(capture.joints)).toBeCloseTo(thumbBoneMm(own.joints), -0.7);
      expect(frames.length).toBeGreaterThan(100);
    });

    it('takes a PIN from a controller, and says when the wearer leaves', async () => {
      const headset = await wear({ input: 'controller' });
      await askPin();
      await headset.typePin('1380');
      expect(await page.evaluate(() => globalThis.pin)).toBe('1380');

      const ended = await record(page);
      await askPin();
      await page.evaluate(() => globalThis.headset.activeSession.end());
      expect(await ended()).toMatchObject({ error: 'disconnected' });
      expect(await page.evaluate(() => globalThis.pin)).toBe('disconnected');
    });

    it('draws the prompt and the ink before the wearer', async () => {
      await wear();
      await record(page);
      const [bare, prompted, inked] = await page.evaluate(() => {
        const brightPixelsAfter = (steps) => {
          globalThis.playSteps(steps);
          // A session has no layer before its first frame.
          const gl = globalThis.headset.activeSession.renderState.baseLayer.context;
          const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
          gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
          return pixels.filter((value, i) => i % 4 === 2 && value > 100).length;
        };
        const [left, right] = [{ at: [-200, -100, -400] }, { at: [200, -100, -400] }];
        const counts = [brightPixelsAfter([right, right, right])];
        globalThis.recorder.headset.show('Pinch, and write your passcode');
        counts.push(brightPixelsAfter([right]));
        counts.push(brightPixelsAfter([{ ...left, pressed: true }, { ...right, pressed: true }, right, right]));
        return counts;
      });
      expect(prompted).toBeGreaterThan(bare + 50);
      expect(inked).toBeGreaterThan(prompted + 100);
    });
  });

  it('gives a code for a Leap address that the browser will not even try', async () => {
    await visit();
    expect(await open(page, 'leap', { leapUrl: 'ftp://127.0.0.1/' })).toBe('unavailable');
  });

  describe('with a webcam', () => {
    it('finds a hand with MediaPipe, loaded on opening and only from our origin', async () => {
      await visit({}, showPaintedHand);
      expect(await page.evaluate(() => 'Hands' in globalThis)).toBe(false);
      await page.evaluate(() => {
        globalThis.blocked = [];
        addEventListener('securitypolicyviolation', ({ blockedURI }) => globalThis.blocked.push(blockedURI));
      });
      expect(await open(page, 'webcam')).toBe('open');
      const ended = await record(page, { kind: 'hand' });
      await page.waitForFunction(() => globalThis.told.frames.length >= 3, null, { polling: 50 });
      await page.evaluate(() => globalThis.recorder.finish());
      const [joints] = parseCapture((await ended()).capture).joints;

      const [wrist, thumbTip, middleTip] = [0, 4, 12].map((joint) => joints.slice(3 * joint, 3 * joint + 3));
      expect(middleTip[1] - wrist[1]).toBeGreaterThan(120);
      expect(thumbTip[0] - wrist[0]).toBeGreaterThan(40);
      expect(await page.evaluate(() => globalThis.blocked)).toEqual([]);
      await page.evaluate(() => globalThis.recorder.close());
      expect(await page.evaluate(() => globalThis.camera.active)).toBe(false);
    });

    it('says when the camera is refused, and when MediaPipe is not served', async () => {
      await visit({ permissions: [] });
      expect(await open(page, 'webcam')).toBe('permission-denied');
      await page.context().grantPermissions(['camera']);
      expect(await open(page, 'webcam', { mediapipeUrl: '/nowhere' })).toBe('unavailable');
    });
  });
});
