import { Module } from '@nestjs/common';
import { DirectoryModule } from '../../directory/directory.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { TicketsModule } from '../tickets/tickets.module';
import { OwnDeviceAuthenticator } from './own-device.authenticator';

@Module({
  imports: [DirectoryModule, RateLimitsModule, TicketsModule],
  providers: [OwnDeviceAuthenticator],
  exports: [OwnDeviceAuthenticator],
})
export class OwnDeviceModule {}
