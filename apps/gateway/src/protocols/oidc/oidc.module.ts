import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { LogoutsRepository } from '@paraph/store';
import { AuditModule } from '../../audit/audit.module';
import { DirectoryModule } from '../../directory/directory.module';
import { AdminModule } from '../../flows/admin/admin.module';
import { SessionsModule } from '../../sessions/sessions.module';
import { BackChannel } from './back-channel';
import { DeclaredClients } from './declared-clients';
import { OidcController } from './oidc.controller';

@Module({
  imports: [AdminModule, AuditModule, DirectoryModule, SessionsModule],
  controllers: [OidcController],
  providers: [...repositories(LogoutsRepository), BackChannel, DeclaredClients],
})
export class OidcModule {}
