import { Controller } from '@nestjs/common';
import type { Input, Output, SiteTraining } from '@paraph/contracts';
import { siteModelFormat } from '@paraph/methods';
import { Bus } from '@paraph/service';
import {
  AuditRepository,
  ModelsRepository,
  PopulationsRepository,
  SiteModelsRepository,
  type Population,
} from '@paraph/store';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';

@Controller()
export class TrainingController {
  constructor(
    private readonly populations: PopulationsRepository,
    private readonly models: ModelsRepository,
    private readonly siteModels: SiteModelsRepository,
    private readonly audit: AuditRepository,
    private readonly bus: Bus,
  ) {}

  @Endpoint('getTraining')
  async status(): Promise<Output<'getTraining'>> {
    const populations = (await this.populations.list()).filter(
      (population) => siteModelFormat(population) !== undefined,
    );
    return {
      accountModels: await this.models.status(),
      siteModels: await Promise.all(populations.map((population) => this.describe(population))),
    };
  }

  @Endpoint('startTraining')
  async start({ id }: Input<'startTraining'>, { actor }: Administrator): Promise<void> {
    await this.bus.request('trainer.start', { populationId: id });
    await this.audit.record({ event: 'model.requested', actor, detail: { id } });
  }

  @Endpoint('rollBackModel')
  async rollBack({ id }: Input<'rollBackModel'>, { actor }: Administrator): Promise<void> {
    await this.bus.request('trainer.roll-back', { populationId: id });
    await this.audit.record({ event: 'model.rolled-back', actor, detail: { id } });
  }

  private async describe(population: Population): Promise<SiteTraining> {
    const { ids, leasedUntil, requested, waitingSince, liveModelId, previousModelId } = population;
    const isTraining = leasedUntil !== null && leasedUntil > new Date();
    const [live = null, previous = null] = await Promise.all(
      [liveModelId, previousModelId].map((id) => this.siteModels.facts(id)),
    );
    return {
      ...population,
      task: ids ? 'identification' : 'matching',
      state: isTraining ? 'training' : requested || waitingSince ? 'waiting' : 'idle',
      progress: isTraining ? population.progress : null,
      live,
      previous,
    };
  }
}
