import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { siteModelFormat, TRAINING_ACCOUNTS } from '@paraph/methods';
import { Bus, Chore, log } from '@paraph/service';
import { populationName, PopulationsRepository, SiteModelsRepository, Transactions, type Lease } from '@paraph/store';
import { SiteRuns, type Prepared, type SitePlan } from './site-run';
import { isDue, mustStartAfresh, restAfter } from './site-schedule';
import { SiteWorker } from './site-worker';

const POLL_MS = 5000;
/** How long a killed trainer's job waits for another. */
const LEASE_MS = 30_000;
const RENEWAL_MS = 1000;

/** Trains the models that a population shares. All its state is in the database, so any trainer can take over. */
@Injectable()
export class SiteTraining implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly chore = new Chore('Training site models', POLL_MS, (stopping) => this.trainWhatIsDue(stopping));

  constructor(
    private readonly siteModels: SiteModelsRepository,
    private readonly populations: PopulationsRepository,
    private readonly transactions: Transactions,
    private readonly runs: SiteRuns,
    private readonly bus: Bus,
  ) {}

  onApplicationBootstrap(): void {
    this.chore.wake();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.chore.stop();
  }

  async start(populationId: string): Promise<void> {
    const population = await this.populations.find(populationId);
    if (!population || siteModelFormat(population) === undefined)
      throw new Problem('not-found', 'There is no such site model');
    await this.populations.request(populationId);
    this.chore.wake();
  }

  async rollBack(populationId: string): Promise<void> {
    await this.transactions.run(async () => {
      const { siteModels } = this;
      if (!(await siteModels.rollBack(populationId)))
        throw new Problem('not-found', 'There is no live model to roll back');
      await siteModels.prune(populationId);
    });
    this.bus.emit('model.updated', {});
  }

  private async trainWhatIsDue(stopping: AbortSignal): Promise<void> {
    const { populations } = this;
    for (const listed of await populations.list()) {
      const format = siteModelFormat(listed);
      if (format === undefined || stopping.aborted) continue;
      const sample = await populations.sample(listed, TRAINING_ACCOUNTS);
      await populations.observe(listed.id, sample);
      const population = (await populations.find(listed.id)) ?? listed;
      const afresh = mustStartAfresh(await this.siteModels.facts(population.liveModelId), format);
      const lease = isDue(population, afresh) && (await populations.claim(population, LEASE_MS));
      if (lease) await this.run({ population, sample, format, afresh }, lease, stopping);
    }
  }

  private async run(plan: SitePlan, lease: Lease, stopping: AbortSignal): Promise<void> {
    const { populations } = this;
    const startedMs = performance.now();
    const lost = new AbortController();
    const cancelled = AbortSignal.any([stopping, lost.signal]);
    let progress = 0;
    const renewal = new Chore('Renewing a lease', RENEWAL_MS, async () => {
      if (!(await populations.renew(lease, LEASE_MS, progress))) lost.abort();
    });
    const worker = new SiteWorker(cancelled);

    const prepared = await this.runs
      .prepareModel(worker, plan, (share) => (progress = share))
      .catch((err: unknown): Prepared => {
        if (!cancelled.aborted)
          log.error({ err, population: populationName(plan.population) }, 'A site model was not trained');
        return { outcome: 'failed' };
      });
    worker.stop();
    await renewal.stop();
    if (cancelled.aborted) await populations.release(lease);
    else await this.conclude(plan, lease, prepared, Math.round(performance.now() - startedMs));
  }

  /** A run afresh ends its predecessors even if it has nothing to put in their place. */
  private async conclude(
    { population, sample, afresh }: SitePlan,
    lease: Lease,
    { modelId, ...result }: Prepared,
    durationMs: number,
  ): Promise<void> {
    const run = { ...result, afresh, durationMs, endedAt: new Date().toISOString() };
    const digest = result.outcome === 'failed' ? undefined : sample.digest;
    await this.transactions.run(async () => {
      const { populations, siteModels } = this;
      if (!(await populations.finish(lease, run, { digest, restMs: restAfter(durationMs) }))) return;
      if (modelId || afresh) await siteModels.promote(population.id, modelId ?? null, { keepPrevious: !afresh });
      await siteModels.prune(population.id);
    });
    log.info({ population: populationName(population), modelId, ...run }, 'A training run has ended');
    this.bus.emit('model.updated', {});
  }
}
