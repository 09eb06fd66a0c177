import { Module } from '@nestjs/common';
import { AuditModule } from '../../audit/audit.module';
import { DirectoryModule } from '../../directory/directory.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { PasswordAuthenticator } from './password.authenticator';

@Module({
  imports: [AuditModule, DirectoryModule, RateLimitsModule],
  providers: [PasswordAuthenticator],
  exports: [PasswordAuthenticator],
})
export class PasswordModule {}
