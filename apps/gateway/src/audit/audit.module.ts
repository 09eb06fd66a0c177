import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { AuditRepository, SignInCountsRepository } from '@paraph/store';
import { AuditController } from './audit.controller';
import { Refusals } from './refusals';
import { Statistics } from './statistics';

@Module({
  controllers: [AuditController],
  providers: [...repositories(AuditRepository, SignInCountsRepository), Refusals, Statistics],
  exports: [AuditRepository, Refusals, Statistics],
})
export class AuditModule {}
