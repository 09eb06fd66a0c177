import { once } from 'node:events';
import { parseCapture } from '@paraph/contracts';
import { WebSocket, WebSocketServer } from 'ws';
import { openLeap } from './leap-recorder';

// Node 20 has no WebSocket of its own.
globalThis.WebSocket = WebSocket;

/** A frame with a straight-fingered hand for each `[id, side, x]`. */
function frame(timeMs, ...hands) {
  const bones = ['carpPosition', 'mcpPosition', 'pipPosition', 'dipPosition', 'btipPosition'];
  return {
    timestamp: 7e9 + 1000 * timeMs,
    hands: hands.map(([id, type, x]) => ({ id, type, palmPosition: [x, 200, 0], wrist: [x, 200, 60] })),
    pointables: hands.flatMap(([handId, , x]) =>
      [0, 1, 2, 3, 4].map((type) => ({
        ...{ id: 10 * handId + type, handId, type, width: 18 },
        ...Object.fromEntries(bones.map((bone, i) => [bone, [x + 20 * (type - 1), 200, 40 - 30 * i]])),
      })),
    ),
  };
}

describe('the Leap recorder', () => {
  let server;
  let client;
  let url;
  let greeting;
  const send = (...messages) => messages.forEach((message) => client.send(JSON.stringify(message)));

  beforeEach(async () => {
    greeting = () => send(frame(0));
    server = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
      client = socket;
      send({ serviceVersion: '2.3.1', version: 6 });
      // Like the real service, it sends frames only to a client that has asked for the focus.
      socket.once('message', (message) => JSON.parse(message).focused && greeting());
    });
    await once(server, 'listening');
    url = `ws://127.0.0.1:${server.address().port}/v6.json`;
  });
  afterEach(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });

  it('follows the writing hand, past another hand and a change of id', async () => {
    const recording = (await openLeap(url)).record();
    for (let t = 0; t < 4000; t += 10) {
      const x = Math.min(200, Math.max(0, (t - 500) / 5));
      const other = t > 700 ? [[9, 'left', -300]] : [];
      const writer = t > 1000 && t < 1100 ? [] : [[t <= 1000 ? 1 : 2, 'right', x]];
      send(frame(t, ...other, ...writer));
    }
    const { sensor, capture } = await recording;
    const { t, x, palmX } = parseCapture(capture);

    expect(sensor).toBe('leap');
    expect([x[0], x.at(-1), Math.min(...palmX)]).toEqual([0, 200, 0]);
    expect(t.at(-1)).toBeCloseTo(1500, -2.5);
  });

  it('records joints and widths, at no more than 100 frames a second', async () => {
    const recorder = await openLeap(url);
    let frames = 0;
    const recording = recorder.record({ kind: 'hand', onFrame: () => ++frames === 40 && recorder.finish() });
    for (let t = 0; t < 200; t += 5) send(frame(t, [1, 'right', 0]));
    const { joints, widths } = parseCapture((await recording).capture);
    expect([joints.length, joints[0].length, widths[0]]).toEqual([20, 75, [18, 18, 18, 18, 18]]);
  });

  it.each([
    ['the controller is unplugged', () => send({ event: { type: 'deviceEvent', state: { streaming: false } } })],
    ['the service stops', () => client.close()],
  ])('closes when %s', async (_, happen) => {
    const recorder = await openLeap(url);
    const recording = recorder.record();
    happen();
    await expect(recording).rejects.toMatchObject({ code: 'disconnected' });
    expect(recorder.closed.aborted).toBe(true);
  });

  it.each([
    ['No connection', () => client.terminate()],
    ['not the Leap Motion service', () => client.send('hello')],
    ['sends no frames', () => undefined],
  ])('does not open, and says "%s"', async (message, answer) => {
    greeting = answer;
    const failure = { code: 'unavailable', message: expect.stringContaining(message) };
    await expect(openLeap(url)).rejects.toMatchObject(failure);
  });
});
