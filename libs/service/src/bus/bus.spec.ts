import { jest } from '@jest/globals';
import { Controller, Module } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { log } from '../log';
import { startOnBus } from '../runtime';
import { Bus } from './bus';
import { codec } from './codec';
import { Answer, Hear } from './handlers';
import { InProcessConnection } from './in-process';

const MESSAGE = { populationId: '7b0c1f0e-5d0a-4c57-9d53-0f6f2f0f4a11' };
const [onRequest, onEvent] = [jest.fn(), jest.fn()];

@Controller()
class TestController {
  @Answer('trainer.start')
  start(message, trace) {
    return onRequest(message, trace);
  }

  @Hear('model.updated')
  hear(event) {
    return onEvent(event);
  }
}

@Module({ controllers: [TestController] })
class TestModule {}

let bus, service;
beforeEach(async () => {
  log.level = 'silent';
  jest.resetAllMocks();
  bus = new Bus(new InProcessConnection());
  service = await startOnBus(TestModule, { settings: {}, bus });
});
afterEach(() => service.close());

it("answers a request with its handler's reply, within the caller's trace", async () => {
  const traceId = 'a'.repeat(32);
  onRequest.mockResolvedValue({ started: true });
  expect(await bus.request('trainer.start', MESSAGE, `00-${traceId}-${'b'.repeat(16)}-01`)).toEqual({ started: true });
  expect(onRequest).toHaveBeenCalledWith(MESSAGE, expect.stringContaining(traceId));
});

it('passes a problem on whole, and hides the text of any other error', async () => {
  onRequest.mockRejectedValueOnce(new Problem('not-found', 'No such model', { gesture: 1 }));
  await expect(bus.request('trainer.start', MESSAGE)).rejects.toMatchObject({
    code: 'not-found',
    message: 'No such model',
    facts: { gesture: 1 },
  });
  onRequest.mockRejectedValueOnce(new Error('a secret'));
  await expect(bus.request('trainer.start', MESSAGE)).rejects.toMatchObject({
    code: 'internal',
    message: expect.not.stringContaining('secret'),
  });
});

it.each([
  ['is not CBOR', Buffer.from('9affffffff', 'hex')],
  ['is null', codec.encode(null)],
  ['breaks its schema', codec.encode({ populationId: 7 })],
])('refuses a request that %s', async (_, bytes) => {
  const { data } = await bus.connection.request('trainer.start', bytes, { timeout: 10_000 });
  expect(codec.decode(data).err.code).toBe('bad-request');
  expect(onRequest).not.toHaveBeenCalled();
});

it('goes on hearing events after a malformed one, and after a handler has failed', async () => {
  onEvent.mockRejectedValueOnce(new Error('failed'));
  bus.connection.publish('model.updated', codec.encode(7));
  bus.emit('model.updated', {});
  bus.emit('model.updated', {});
  await bus.connection.flush();
  expect(onEvent.mock.calls).toEqual([[{}], [{}]]);
});

it('takes no more requests once it is closing, and closes only when those under way are answered', async () => {
  let finish;
  onRequest.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  const underWay = bus.request('trainer.start', MESSAGE);
  const onClosed = jest.fn();
  const closing = service.close().then(onClosed);
  for (let turn = 0; turn < 10; turn++) await bus.connection.flush();

  await expect(bus.request('trainer.start', MESSAGE)).rejects.toMatchObject({ code: 'unavailable' });
  expect(onClosed).not.toHaveBeenCalled();
  finish({});
  await closing;
  expect(await underWay).toEqual({});
});
