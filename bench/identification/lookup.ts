import type { Embedder, EmbeddingIndex } from '@paraph/methods';
import { typicalMs, type Figures } from '../timing';
import { signature, usernameOf, type Probe } from './generated-ids';

/** How many accounts the identifier proposes. */
export const CANDIDATES = 5;
const EXHAUSTIVE_PROBES = 15;

/**
 * The index alone, in process: from a preprocessed gesture to its candidates, with no verification. That is the step
 * for which FMCode reports under 1 ms. The key of an enrolled ID is its place among the templates.
 */
export async function measureLookup(
  name: string,
  embedder: Embedder,
  index: EmbeddingIndex,
  probes: Probe[],
): Promise<Figures> {
  const signals = probes.map(({ capture }) => signature.normalise(capture));
  const views = signals.map((signal) => embedder.probe(signal));
  const missed = probes.filter(
    ({ username }, i) => username && !index.search(views[i], CANDIDATES).map(usernameOf).includes(username),
  );
  return {
    [`${name}Ms`]: await typicalMs(signals, (signal) => index.search(embedder.probe(signal), CANDIDATES)),
    [`${name}SearchMs`]: await typicalMs(views, (view) => index.search(view, CANDIDATES)),
    [`${name}Missed`]: missed.length,
  };
}

/** The matcher on every account, with no index, in process. That is the search for which FMCode reports over 1 s. */
export function exhaustiveMs(templates: unknown[], probes: Probe[]): Promise<number> {
  const matchers = templates.map((template) => signature.matcher(template, {}));
  const signals = probes.slice(0, EXHAUSTIVE_PROBES).map(({ capture }) => signature.normalise(capture));
  return typicalMs(signals, (signal) => matchers.map((match) => match(signal)));
}
