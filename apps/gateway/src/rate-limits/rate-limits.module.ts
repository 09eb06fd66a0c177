import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { AttemptsRepository, SharedTriesRepository } from '@paraph/store';
import { Failures } from './failures';
import { RateLimits } from './rate-limits';

@Module({
  providers: [...repositories(AttemptsRepository, SharedTriesRepository), Failures, RateLimits],
  exports: [AttemptsRepository, Failures, RateLimits],
})
export class RateLimitsModule {}
