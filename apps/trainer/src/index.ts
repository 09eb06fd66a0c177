import { Module } from '@nestjs/common';
import { repositories, startOnBus, type RunningService, type Runtime } from '@paraph/service';
import {
  IdsRepository,
  ModelsRepository,
  PopulationsRepository,
  SiteModelsRepository,
  TemplatesRepository,
} from '@paraph/store';
import { AccountTraining } from './account-training';
import { Cohorts } from './cohorts';
import { SiteRuns } from './site-run';
import { SiteTraining } from './site-training';
import { TrainerController } from './trainer.controller';
import { TrainingMetrics } from './training-metrics';

@Module({
  controllers: [TrainerController],
  providers: [
    ...repositories(IdsRepository, ModelsRepository, PopulationsRepository, SiteModelsRepository, TemplatesRepository),
    AccountTraining,
    Cohorts,
    SiteRuns,
    SiteTraining,
    TrainingMetrics,
  ],
})
class TrainerModule {}

export const start = (runtime: Runtime): Promise<RunningService> => startOnBus(TrainerModule, runtime);
