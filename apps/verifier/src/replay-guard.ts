import { Inject, Injectable } from '@nestjs/common';
import { isCopy, methodNamed } from '@paraph/methods';
import { SETTINGS, type Settings } from '@paraph/service';
import { REMEMBERED_SIGN_INS, TracesRepository, type MemoryKey, type Traced } from '@paraph/store';
import { LRUCache } from 'lru-cache';
import { cacheLimits, OBJECT_BYTES } from './cache-limits';
import type { OpenCredential } from './matchers';
import { Templates } from './templates';

const cacheKeyOf = ({ personId, method }: MemoryKey): string => `${personId}/${method}`;

function sizeOf(entries: Traced[]): number {
  let bytes = OBJECT_BYTES;
  for (const { traces } of entries)
    for (const trace of traces) for (const path of trace) bytes += path.length + OBJECT_BYTES;
  return bytes;
}

const nextSequence = (entries: Traced[]): number => (entries.at(-1)?.sequence ?? -1) + 1;

/**
 * Keeps each person's memory of their enrolments and latest sign-ins. An entry is written under the next number, which
 * one writer alone can take: whoever loses that race, on this replica or another, catches up and checks again. So a
 * replica may cache a memory, and never accepts on the strength of a stale one.
 */
@Injectable()
export class ReplayGuard {
  /** The entries that this replica knows of, oldest first. Use does not prolong them, or an erased one could stay for ever. */
  private readonly cache: LRUCache<string, Traced[]>;

  constructor(
    private readonly templates: Templates,
    private readonly traces: TracesRepository,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.cache = new LRUCache({
      ...cacheLimits(settings, 'replayMemories'),
      sizeCalculation: sizeOf,
      noUpdateTTL: true,
    });
  }

  /** Refuses a signal that copies an enrolment sample or a recent sign-in, and otherwise remembers it. */
  async admit({ method, stored }: OpenCredential, signal: unknown): Promise<boolean> {
    const trace = method.replay.traceOf(signal);
    this.forgetUnlessKnown(stored);
    for (;;) {
      const entries = await this.recall(stored);
      const earlier = entries.flatMap(({ traces }) => traces);
      if (isCopy(method, trace, earlier)) return false;
      if (await this.append(stored, entries, { traces: [trace] })) return true;
    }
  }

  /** Reads a memory that `admit` will probably need. */
  async preload(key: MemoryKey): Promise<void> {
    await this.recall(key);
  }

  /** Remembers the samples of a new credential, and of any that it will replace. */
  async rememberEnrolment(credentialId: string): Promise<void> {
    const stored = await this.templates.get(credentialId);
    this.forgetUnlessKnown(stored);
    await this.recall(stored);
    await this.pin(credentialId);
  }

  /** A memory that was cached before this enrolment may have been erased since, and begun again from 0. */
  private forgetUnlessKnown(stored: MemoryKey & { credentialId: string }): void {
    const key = cacheKeyOf(stored);
    if (!this.cache.get(key)?.some(({ credentialId }) => credentialId === stored.credentialId)) this.cache.delete(key);
  }

  private async recall(key: MemoryKey): Promise<Traced[]> {
    const cached = this.cache.get(cacheKeyOf(key));
    if (cached) return cached;
    const { entries, untraced } = await this.traces.since(key, 0);
    this.cache.set(cacheKeyOf(key), entries);
    for (const credentialId of untraced) await this.pin(credentialId);
    return untraced.length ? this.recall(key) : entries;
  }

  /** Gives an enrolment its entry, unless it has one. */
  private async pin(credentialId: string): Promise<void> {
    const stored = await this.templates.find(credentialId);
    if (!stored) return;
    const method = methodNamed(stored.method);
    const traces = method.samplesOf(stored.record.template).map((sample) => method.replay.traceOf(sample));
    for (;;) {
      const entries = await this.recall(stored);
      if (entries.some((entry) => entry.credentialId === credentialId)) return;
      if (await this.append(stored, entries, { traces, credentialId })) return;
    }
  }

  /** Writes the entry that follows those that the caller has seen. Either way, the cache is then up to date. */
  private async append(key: MemoryKey, seen: Traced[], entry: Omit<Traced, 'sequence'>): Promise<boolean> {
    const sequence = nextSequence(seen);
    const numbered = { sequence, ...entry };
    const isWritten = await this.traces.append(key, numbered);
    const news = isWritten ? [numbered] : (await this.traces.since(key, sequence)).entries;
    if (!news.length) throw new Error(`Entry ${sequence} of a replay memory can be neither written nor read`);
    const oldest = nextSequence(news) - REMEMBERED_SIGN_INS;
    const kept = [...seen, ...news].filter((each) => each.credentialId ?? each.sequence >= oldest);
    this.cache.set(cacheKeyOf(key), kept);
    return isWritten;
  }
}
