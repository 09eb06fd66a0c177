import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { TicketsRepository } from '@paraph/store';
import { AuditModule } from '../../audit/audit.module';
import { DirectoryModule } from '../../directory/directory.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { ShownCodes } from './shown-codes';
import { Tickets } from './tickets';

const providers = [...repositories(TicketsRepository), ShownCodes, Tickets];

@Module({ imports: [AuditModule, DirectoryModule, RateLimitsModule], providers, exports: providers })
export class TicketsModule {}
