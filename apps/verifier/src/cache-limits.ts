import type { Settings } from '@paraph/service';

/** How a verifier divides its cache. An account's matcher is about three times as large as its replay memory. */
const SHARES = { matchers: 0.75, replayMemories: 0.25 };

/** This is also how long erased data can linger, unusable, in a verifier's memory. */
const KEPT_MS = 15 * 60_000;

/** About what an object, such as a typed array, takes beside its contents. */
export const OBJECT_BYTES = 200;

export const cacheLimits = ({ PARAPH_VERIFIER_CACHE_MB }: Settings, cache: keyof typeof SHARES) => ({
  maxSize: Math.floor(SHARES[cache] * PARAPH_VERIFIER_CACHE_MB * 2 ** 20),
  ttl: KEPT_MS,
  ttlAutopurge: true,
});
