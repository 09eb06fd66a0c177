import { jest } from '@jest/globals';
import { methodNamed, normalise } from '@paraph/methods';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { Matchers } from './matchers';
import { ReplayGuard } from './replay-guard';

const MINUTE_MS = 60_000;
const SETTINGS = { PARAPH_VERIFIER_CACHE_MB: 1 };
const method = methodNamed('signature');
const writer = syntheticWriter(1);
const signalOf = (n) => normalise(method, writer.sample(n));
const { template } = method.enrol([0, 1, 2, 3, 4].map(signalOf), { purpose: 'passcode' });
const stored = {
  credentialId: 'first',
  personId: 'ada',
  method: 'signature',
  version: 1,
  record: { template },
  lessons: [],
  sizeBytes: 30_000,
};

let nowMs;
beforeEach(() => {
  nowMs = 1;
  jest.useFakeTimers({ doNotFake: ['performance'] });
  jest.spyOn(performance, 'now').mockImplementation(() => nowMs);
});
afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

function pass(ms) {
  nowMs += ms;
  jest.advanceTimersByTime(ms);
}

/** The table of traces, for one person. */
function guardOver(rows) {
  const traces = {
    since: async (_, from) => ({ entries: rows.filter(({ sequence }) => sequence >= from), untraced: [] }),
    append: async (_, entry) => !rows.some(({ sequence }) => sequence === entry.sequence) && rows.push(entry) > 0,
  };
  const find = async (credentialId) => ({ ...stored, credentialId });
  return new ReplayGuard({ find, get: find }, traces, SETTINGS);
}

const matchersOf = (find) =>
  new Matchers({ find }, { find: async () => undefined }, { for: () => undefined }, SETTINGS);

const open = (matchers, id) => matchers.open({ id: String(id), templateVersion: 1, modelVersion: 0 });

it.each([
  [30_000, 20],
  [300_000, 2],
  [3_000_000, 0],
])('keeps in 1 MiB only as many templates of %i bytes as fit, and matches with all', async (sizeBytes, kept) => {
  const matchers = matchersOf(async (credentialId) => ({ ...stored, credentialId, sizeBytes }));
  for (let id = 0; id < 30; id++) {
    await open(matchers, id);
    expect((await open(matchers, id)).stored.credentialId).toBe(String(id));
  }
  expect(matchers.cache.size).toBe(kept);
});

it('keeps the template of somebody who comes back, while a crowd passes that does not', async () => {
  const find = jest.fn(async (credentialId) => ({ ...stored, credentialId }));
  const matchers = matchersOf(find);
  const crowd = [...Array(200).keys()];
  for (const id of ['regular', 'regular', ...crowd, ...crowd, 'regular']) await open(matchers, id);
  expect(find.mock.calls.filter(([id]) => id === 'regular')).toHaveLength(2);
  expect(matchers.cache.size).toBe(1);
});

it('drops a template after 15 minutes, though nothing asks for it again', async () => {
  const matchers = matchersOf(async () => stored);
  await open(matchers, 'first');
  await open(matchers, 'first');
  pass(14 * MINUTE_MS);
  expect(matchers.cache.size).toBe(1);
  pass(MINUTE_MS + 10);
  expect(matchers.cache.size).toBe(0);
});

it('drops the traces too, however often they were used meanwhile', async () => {
  const guard = guardOver([]);
  await guard.rememberEnrolment('first');
  pass(14 * MINUTE_MS);
  await guard.admit({ method, stored }, signalOf(5));
  expect(guard.cache.size).toBe(1);
  pass(MINUTE_MS + 10);
  expect(guard.cache.size).toBe(0);
});

it('carries no erased trace into a new enrolment, and lets no replica miss a new one', async () => {
  const rows = [];
  const [one, other] = [guardOver(rows), guardOver(rows)];
  await one.rememberEnrolment('first');
  for (const n of [5, 6, 7]) await other.admit({ method, stored }, signalOf(n));
  rows.length = 0;

  const again = { method, stored: { ...stored, credentialId: 'second' } };
  await one.rememberEnrolment('second');
  expect(await one.admit(again, signalOf(8))).toBe(true);
  expect(await other.admit(again, signalOf(8))).toBe(false);
  expect(await other.admit(again, signalOf(5))).toBe(true);
});
