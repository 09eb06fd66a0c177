import { Module } from '@nestjs/common';
import { DeviceKeyModule } from '../../authenticators/device-key/device-key.module';
import { PasskeyModule } from '../../authenticators/passkey/passkey.module';
import { TicketsModule } from '../../authenticators/tickets/tickets.module';
import { DirectoryModule } from '../../directory/directory.module';
import { SessionsModule } from '../../sessions/sessions.module';
import { AccessGuard } from './access-guard';
import { Administrators } from './administrators';
import { ApiRouter } from './api-router';
import { AppCredentials } from './app-credentials';
import { Authority } from './authority';
import { Senders } from './senders';
import { Sponsors } from './sponsors';

@Module({
  imports: [DeviceKeyModule, DirectoryModule, PasskeyModule, SessionsModule, TicketsModule],
  providers: [AccessGuard, Administrators, ApiRouter, AppCredentials, Authority, Senders, Sponsors],
  exports: [Administrators, Authority, Sponsors],
})
export class AccessModule {}
