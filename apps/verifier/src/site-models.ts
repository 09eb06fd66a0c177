import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { siteModelFormat } from '@paraph/methods';
import { Chore } from '@paraph/service';
import { populationName, PopulationsRepository, SiteModelsRepository, type PopulationName } from '@paraph/store';

const POLL_MS = 15_000;

/** The live models that `Method.trainSite` has made, kept in memory so that no sign-in waits for one. */
@Injectable()
export class SiteModels implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly chore = new Chore('Loading site models', POLL_MS, () => this.load());

  private readonly live = new Map<string, { id: number | null; model: unknown }>();

  constructor(
    private readonly populations: PopulationsRepository,
    private readonly siteModels: SiteModelsRepository,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.load();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.chore.stop();
  }

  /** The same object for as long as it is live. */
  for(credential: PopulationName): unknown {
    return this.live.get(populationName(credential))?.model;
  }

  private async load(): Promise<void> {
    for (const population of await this.populations.list()) {
      const [name, id, format] = [populationName(population), population.liveModelId, siteModelFormat(population)];
      if (population.ids || format === undefined || this.live.get(name)?.id === id) continue;
      this.live.set(name, { id, model: await this.siteModels.open(id, format) });
    }
  }
}
