import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { methodNamed, normalise } from '@paraph/methods';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser, syntheticWriter } from '@paraph/methods/synthetic';
import { Encoder } from 'cbor-x';
import { cacheLimits } from './cache-limits';
import { Matchers } from './matchers';

const SETTINGS = { PARAPH_VERIFIER_CACHE_MB: 8 };
const PIN = '583920';
const CAPTURES = {
  signature: (n) => syntheticWriter(1).sample(n),
  'drawn-pin': (n) => syntheticDigitWriter(1).draw(PIN, n),
  'hand-geometry': (n) => syntheticHand(1).typing(PIN, n),
  'finger-poses': (n) => syntheticHand(1).posing(['01000', '01100', '10001', '01110'], n),
  sliders: (n) => syntheticSliderUser(1).sample(n),
};

const cbor = new Encoder({ useRecords: false });

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function liveBytes() {
  // Array buffers are freed in the background, which the next collection waits for.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

describe.each(Object.keys(CAPTURES))('%s', (name) => {
  const method = methodNamed(name);
  const signalOf = (n) => normalise(method, CAPTURES[name](n));

  it('fills the cache with no more than about the memory that the site has set', async () => {
    const samples = Array.from({ length: method.uses.passcode.samples }, (_, n) => signalOf(n));
    const plain = cbor.encode({ template: method.enrol(samples, { purpose: 'passcode', text: PIN }).template });
    const find = async () => ({
      method: name,
      version: 1,
      record: cbor.decode(new Uint8Array(plain)),
      lessons: [],
      sizeBytes: plain.length,
    });
    const matchers = new Matchers({ find }, { find: async () => undefined }, { for: () => undefined }, SETTINGS);
    for (let id = 0; matchers.cache.size === id; id++)
      await matchers.open({ id: String(id), templateVersion: 1, modelVersion: 0 });

    const fullBytes = liveBytes();
    matchers.cache.clear();
    expect((fullBytes - liveBytes()) / cacheLimits(SETTINGS, 'matchers').maxSize).toBeLessThan(2);
  });

  it('leaves a trace that keeps no bus message in memory', () => {
    const signal = cbor.decode(cbor.encode(signalOf(0)));
    for (const path of method.replay.traceOf(signal)) expect(path.buffer.byteLength).toBe(path.length);
  });
});
