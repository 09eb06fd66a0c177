import { Module } from '@nestjs/common';
import { AuditModule } from '../../audit/audit.module';
import { TicketsModule } from '../../authenticators/tickets/tickets.module';
import { DirectoryModule } from '../../directory/directory.module';
import { EnrolmentModule } from '../../flows/enrolment/enrolment.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { UpstreamAccounts } from './accounts';
import { UpstreamController } from './upstream.controller';

@Module({
  imports: [AuditModule, DirectoryModule, EnrolmentModule, RateLimitsModule, TicketsModule],
  controllers: [UpstreamController],
  providers: [UpstreamAccounts],
})
export class UpstreamModule {}
