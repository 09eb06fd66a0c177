import { EmbeddingIndex, embeddingOf, methodNamed, taught, type Embedder } from '@paraph/methods';
import type { IdCursor, IdSource, IdsRepository, Population, SiteModelsRepository } from '@paraph/store';
import { LRUCache } from 'lru-cache';

/** The IDs that a pool's devices may search. */
interface Audience {
  version: string;
  keys: Set<number>;
}

/** In keys, over all pools: about 30 MB. */
const AUDIENCES_SIZE = 1_000_000;

/** One population's IDs under one model, in memory. Every search first reads what has changed, so none is stale. */
export class Gallery {
  private readonly index = new EmbeddingIndex();
  private readonly audiences = new LRUCache<string, Audience>({
    maxSize: AUDIENCES_SIZE,
    sizeCalculation: ({ keys }) => keys.size + 100,
  });
  /** The last change to this population that has been read, and the site's revision just before that reading. */
  private cursor?: IdCursor;
  private revision?: number;
  private latestTurn: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly ids: IdsRepository,
    private readonly embedder: Embedder,
    private readonly source: IdSource,
    /** The population's live model when this was opened, even if it could not be read. */
    readonly liveModelId: number | null,
  ) {}

  /** It is empty until it has caught up. */
  static async open(
    ids: IdsRepository,
    siteModels: SiteModelsRepository,
    { id, method, liveModelId }: Population,
  ): Promise<Gallery> {
    const embedding = embeddingOf(method);
    const model = await siteModels.open(liveModelId, embedding.format);
    const embedder = embedding.embedder(model);
    const source = {
      populationId: id,
      modelId: model ? liveModelId : null,
      format: embedding.format,
      taught: (template: unknown, lessons: unknown[]) => taught(methodNamed(method), template, lessons),
      embed: (templates: unknown[]) => templates.map((template) => embedder.account(template)),
    };
    return new Gallery(ids, embedder, source, liveModelId);
  }

  async catchUp(stopping?: AbortSignal): Promise<void> {
    await this.reach((await this.ids.state()).revision, stopping);
  }

  /** The keys of the likeliest IDs, best first, among the people whom the pool is open to, or else among all. */
  async search(
    signal: unknown,
    count: number,
    { poolId, closeOnly }: { poolId?: string; closeOnly: boolean },
  ): Promise<number[]> {
    const { revision, everyone, poolVersion } = await this.ids.state(poolId);
    await this.reach(revision);
    const among = poolId && !everyone ? await this.audience(poolId, poolVersion) : undefined;
    return this.index.search(this.embedder.probe(signal), count, { among, closeOnly });
  }

  private reach(revision: number, stopping?: AbortSignal): Promise<void> {
    return this.inTurn(async () => {
      if (revision === this.revision) return;
      await this.applyChanges(stopping);
      if (!stopping?.aborted) this.revision = revision;
    });
  }

  private audience(poolId: string, version: string): Promise<Set<number>> {
    return this.inTurn(async () => {
      const known = this.audiences.get(poolId);
      if (known?.version === version) return known.keys;
      const keys = new Set(await this.ids.keysIn(poolId, this.source.populationId));
      this.audiences.set(poolId, { version, keys });
      return keys;
    });
  }

  private async applyChanges(stopping?: AbortSignal): Promise<void> {
    const audiences = new Map(this.audiences.entries());
    for await (const changes of this.ids.changes(this.source, this.cursor, [...audiences.keys()])) {
      for (const { revision, key, embedding, poolIds } of changes) {
        if (embedding) this.index.set(key, embedding);
        else this.index.delete(key);
        for (const { keys } of audiences.values()) keys.delete(key);
        for (const poolId of poolIds) audiences.get(poolId)?.keys.add(key);
        this.cursor = { revision, key };
      }
      if (stopping?.aborted) return;
    }
  }

  /** One at a time, or an older state could be applied over a newer. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.latestTurn.then(work);
    this.latestTurn = turn.catch(() => undefined);
    return turn;
  }
}
