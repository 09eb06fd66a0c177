import { jest } from '@jest/globals';
import { MotionGate } from './motion-gate';
import { Take } from './take';

/** A point on a line, seen 50 times a second. */
function watched(options = {}) {
  const events = [];
  const take = new Take(
    { onReady: () => events.push('ready'), onDiscard: () => events.push('discard'), ...options },
    (samples) => samples,
  );
  const gate = new MotionGate(take, (a, b) => Math.abs(a.x - b.x) > 5);
  let [t, x] = [0, 0];
  const during = (frame) => (durationMs) => {
    for (const endMs = t + durationMs; t < endMs; t += 20) frame();
    return script;
  };
  const script = {
    take,
    events,
    gate,
    rest: during(() => gate.push({ t, x: x + (t % 40) / 10 })),
    move: during(() => gate.push({ t, x: (x += 10) })),
    hide: during(() => gate.miss(t)),
    freeze: during(() => undefined),
  };
  return script;
}

const travel = (samples) => Math.round((samples.at(-1).x - samples[0].x) / 10) * 10;

describe('a gesture between two still moments', () => {
  beforeEach(() => jest.useFakeTimers());

  it('is kept whole, with a little stillness at each end', async () => {
    const samples = await watched().rest(5000).move(2000).rest(2100).take.result;
    expect(travel(samples)).toBe(1000);
    expect(samples[0].t).toBe(0);
    expect(samples.at(-1).t).toBeLessThanOrEqual(2600);
  });

  it('leaves out the raising of the hand', async () => {
    const { take, events, rest } = watched().move(1500);
    expect(events).toEqual([]);
    rest(500).move(1000).rest(2100);
    expect(travel(await take.result)).toBe(500);
  });

  it('outlasts a pause between letters and a few dropped frames', async () => {
    const { take } = watched().rest(500).move(600).rest(1500).move(600).hide(200).move(600).rest(2100);
    expect(travel(await take.result)).toBe(900);
  });

  it('takes a gesture whose hand came to rest and was then put down', async () => {
    const { take } = watched().rest(500).move(1000).rest(1000).hide(600);
    expect(travel(await take.result)).toBe(500);
  });

  it.each([
    ['a bump', (script) => script.move(200).rest(1000)],
    ['a hand that is put down', (script) => script.move(300).hide(1000).rest(500)],
  ])('is still awaited after %s', async (_, slip) => {
    const { take, events } = slip(watched().rest(500)).move(1000).rest(2100);
    expect(events).toContain('discard');
    expect(travel(await take.result)).toBe(500);
  });

  it.each(['hide', 'freeze'])('fails rather than keep a hole (%s)', async (gap) => {
    const { take } = watched().rest(500).move(1500)[gap](600).move(1500).rest(2100);
    await expect(take.result).rejects.toMatchObject({ code: 'tracking-lost' });
  });

  it('fails after a minute, rather than be cut short', async () => {
    await expect(watched().rest(500).move(61_000).take.result).rejects.toMatchObject({ code: 'too-long' });
  });

  it('waits for the page when asked to', async () => {
    const { take } = watched({ idleMs: Infinity }).rest(500).move(1000).rest(5000).move(1000);
    take.finish();
    expect(travel(await take.result)).toBe(1000);
  });

  it('thins a fast sensor, so that it stays within the limit on samples', async () => {
    const { take, gate } = watched().rest(500);
    for (let t = 500; t < 59_000; t++) gate.push({ t, x: t });
    take.finish();
    expect((await take.result).length).toBeLessThanOrEqual(20_000);
  });
});
