import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { MaintenanceRepository, RevocationsRepository } from '@paraph/store';
import { AuditModule } from '../../audit/audit.module';
import { AuthenticatorsModule } from '../../authenticators/authenticators.module';
import { DirectoryModule } from '../../directory/directory.module';
import { MailModule } from '../../mail/mail.module';
import { ExpiryReminders } from './expiry-reminders';
import { GestureExpiry } from './gesture-expiry';
import { HealthController } from './health.controller';
import { Retention } from './retention';
import { RevocationRecord } from './revocation-record';
import { Timekeeping } from './timekeeping';

@Module({
  imports: [AuditModule, AuthenticatorsModule, DirectoryModule, MailModule],
  controllers: [HealthController],
  providers: [
    ...repositories(MaintenanceRepository, RevocationsRepository),
    ExpiryReminders,
    GestureExpiry,
    Retention,
    RevocationRecord,
    Timekeeping,
  ],
})
export class UpkeepModule {}
