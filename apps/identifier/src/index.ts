import { Module } from '@nestjs/common';
import { repositories, startOnBus, type RunningService, type Runtime } from '@paraph/service';
import { IdsRepository, PopulationsRepository, SiteModelsRepository } from '@paraph/store';
import { Galleries } from './galleries';
import { Identification } from './identification';
import { IdentifierController } from './identifier.controller';

@Module({
  controllers: [IdentifierController],
  providers: [...repositories(IdsRepository, PopulationsRepository, SiteModelsRepository), Galleries, Identification],
})
class IdentifierModule {}

export const start = (runtime: Runtime): Promise<RunningService> => startOnBus(IdentifierModule, runtime);
