import { Global, Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { IdempotencyRecordsRepository } from '@paraph/store';
import { OpenApiController } from './openapi.controller';

const providers = repositories(IdempotencyRecordsRepository);

/** Global, because Nest builds an endpoint's interceptor within that endpoint's own module. */
@Global()
@Module({ controllers: [OpenApiController], providers, exports: providers })
export class HttpModule {}
