import { Module } from '@nestjs/common';
import { AuditModule } from '../../audit/audit.module';
import { DirectoryModule } from '../../directory/directory.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { SessionsModule } from '../../sessions/sessions.module';
import { TicketsModule } from '../tickets/tickets.module';
import { OwnDeviceAuthenticator } from './own-device.authenticator';
import { SignInCodesController } from './sign-in-codes.controller';

@Module({
  imports: [AuditModule, DirectoryModule, RateLimitsModule, SessionsModule, TicketsModule],
  controllers: [SignInCodesController],
  providers: [OwnDeviceAuthenticator],
  exports: [OwnDeviceAuthenticator],
})
export class OwnDeviceModule {}
