import { Global, Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { IdempotencyRecordsRepository } from '@paraph/store';
import { Endpoints } from './endpoint';
import { Idempotency } from './idempotency';
import { OpenApiController } from './openapi.controller';

@Global()
@Module({
  controllers: [OpenApiController],
  providers: [...repositories(IdempotencyRecordsRepository), Endpoints, Idempotency],
  exports: [Endpoints, Idempotency],
})
export class HttpModule {}
