// The generated writers whose IDs are enrolled, and the gestures by which they and some strangers are identified.
import type { Capture } from '@paraph/contracts';
import { methodNamed } from '@paraph/methods';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { seededRandom } from '@paraph/signal';
import { range } from '../timing';
import type { Writer } from '../writers';

/** Generated writers are numbered, and these ranges keep the three groups apart. */
export const FIRST_SEED = { enrolled: 1000, stranger: 500_000, parent: 1_000_000 };

export interface Probe {
  capture: Capture;
  /** Who wrote it. Unset for a stranger. */
  username?: string;
}

export type Probes = Record<'warmUp' | 'timed', Probe[]>;

export const signature = methodNamed('signature');

export const idWriter = (seed: number): Writer => syntheticWriter(seed, { kind: 'air', durationMs: 6000, rateHz: 100 });
export const usernameOf = (key: number): string => `known-${key}`;

export const templateOf = (writer: Writer): unknown =>
  signature.enrol(
    range(5).map((n) => signature.normalise(writer.sample(n))),
    { purpose: 'id' },
  ).template;

/**
 * A quarter of the enrolled people warm the services up. Each of the others is then identified once, as at the start of
 * a shift, and so are a third as many strangers. Each `round` takes fresh gestures.
 */
export function probesOf(enrolled: number, round: number): Probes {
  const quarter = Math.floor(enrolled / 4);
  const ownerOf = (key: number, take: number): Probe => ({
    capture: idWriter(FIRST_SEED.enrolled + key).sample(5 + 2 * round + take),
    username: usernameOf(key),
  });
  const strangers = range(quarter).map((n) => ({ capture: idWriter(FIRST_SEED.stranger + n).sample(round) }));
  const owners = range(enrolled - quarter).map((n) => ownerOf(quarter + n, 0));
  return {
    warmUp: [0, 1].flatMap((take) => range(quarter).map((key) => ownerOf(key, take))),
    timed: seededRandom(round).shuffled([...owners, ...strangers]),
  };
}
