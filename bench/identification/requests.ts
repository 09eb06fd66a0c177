import { median, quantile } from '@paraph/signal';
import { kiosk } from '../../test/site/people';
import type { TestSite } from '../../test/site/site';
import type { Figures } from '../timing';
import type { Probe, Probes } from './generated-ids';

/** A device may fail only so often. */
const ATTEMPTS_PER_DEVICE = 15;

/** The first three befall an enrolled person, and the last two a writer whom the site does not know. */
const OUTCOMES = ['Right', 'NotFound', 'WrongPerson', 'StrangerRefused', 'StrangerAdmitted'] as const;

type Kiosk = Awaited<ReturnType<typeof kiosk>>;

interface Timed {
  outcome: (typeof OUTCOMES)[number];
  durationMs: number;
}

/** Sends one identification from a shared device, and times that request alone. */
async function identify(device: Kiosk, { capture, username }: Probe): Promise<Timed> {
  const { nonce } = await device.challenge();
  const startedMs = performance.now();
  const found = await device.api
    .call('identify', { nonce, gesture: { capture } }, device.identity)
    .catch(unlessUnidentified);
  const durationMs = performance.now() - startedMs;
  if (!username) return { durationMs, outcome: found ? 'StrangerAdmitted' : 'StrangerRefused' };
  if (!found) return { durationMs, outcome: 'NotFound' };
  return { durationMs, outcome: found.username === username ? 'Right' : 'WrongPerson' };
}

function unlessUnidentified(error: unknown): undefined {
  if ((error as { code?: string }).code !== 'unidentified') throw error;
}

async function identifyAll(site: TestSite, probes: Probe[]): Promise<Timed[]> {
  const answers = [];
  for (let from = 0; from < probes.length; from += ATTEMPTS_PER_DEVICE) {
    const device = await kiosk(site);
    for (const probe of probes.slice(from, from + ATTEMPTS_PER_DEVICE)) answers.push(await identify(device, probe));
  }
  return answers;
}

/** The whole identification over HTTP, verification included: how often each outcome occurs, and how long it takes. */
export async function measureRequests(name: string, site: TestSite, { warmUp, timed }: Probes): Promise<Figures> {
  await identifyAll(site, warmUp);
  const answers = await identifyAll(site, timed);
  const timesOf = (some: Timed[]): number[] => some.map(({ durationMs }) => durationMs);
  const figures = { [`${name}Ms`]: median(timesOf(answers)), [`${name}P95Ms`]: quantile(timesOf(answers), 0.95) };
  for (const outcome of OUTCOMES) {
    const times = timesOf(answers.filter((answer) => answer.outcome === outcome));
    figures[`${name}${outcome}`] = times.length;
    if (times.length) figures[`${name}${outcome}Ms`] = median(times);
  }
  return figures;
}
