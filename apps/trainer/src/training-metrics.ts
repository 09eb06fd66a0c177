import { Inject, Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { siteModelFormat } from '@paraph/methods';
import { Chore, SETTINGS, type Settings } from '@paraph/service';
import { populationName, ModelsRepository, PopulationsRepository, SiteModelsRepository } from '@paraph/store';
import { Gauge } from 'prom-client';

/** Counting the backlog reads every template's row, which is too much for each scrape. */
const MEASURE_MS = 60_000;

const backlog = new Gauge({
  name: 'paraph_training_backlog',
  help: 'Templates that are newer than their model',
  labelNames: ['method'],
});
const modelAge = new Gauge({
  name: 'paraph_model_age_seconds',
  help: "Age of a method's newest account model, or of a population's live model",
  labelNames: ['model'],
});
const runFailed = new Gauge({
  name: 'paraph_site_training_failed',
  help: "Whether a population's last training run failed",
  labelNames: ['model'],
});

const secondsSince = (date: Date): number => (Date.now() - date.getTime()) / 1000;

@Injectable()
export class TrainingMetrics implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private chore?: Chore;

  constructor(
    private readonly models: ModelsRepository,
    private readonly populations: PopulationsRepository,
    private readonly siteModels: SiteModelsRepository,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.PARAPH_METRICS_PORT === undefined) return;
    this.chore = new Chore('Measuring training', MEASURE_MS, () => this.measure());
    this.chore.wake();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.chore?.stop();
  }

  private async measure(): Promise<void> {
    const { models, populations, siteModels } = this;
    const accounts = await models.status();
    const shared = (await populations.list()).filter((population) => siteModelFormat(population) !== undefined);
    const live = await Promise.all(shared.map(({ liveModelId }) => siteModels.facts(liveModelId)));

    for (const gauge of [backlog, modelAge, runFailed]) gauge.reset();
    for (const { method, waiting, lastTrainedAt } of accounts) {
      backlog.set({ method }, waiting);
      if (lastTrainedAt) modelAge.set({ model: `accounts/${method}` }, secondsSince(lastTrainedAt));
    }
    shared.forEach((population, i) => {
      const model = `${population.ids ? 'ids' : 'site'}/${populationName(population)}`;
      runFailed.set({ model }, Number(population.lastRun?.outcome === 'failed'));
      if (live[i]) modelAge.set({ model }, secondsSince(live[i].trainedAt));
    });
  }
}
