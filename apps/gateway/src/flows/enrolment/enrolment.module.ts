import { Module } from '@nestjs/common';
import { AuditModule } from '../../audit/audit.module';
import { AuthenticatorsModule } from '../../authenticators/authenticators.module';
import { DirectoryModule } from '../../directory/directory.module';
import { NoticesModule } from '../../notices/notices.module';
import { RateLimitsModule } from '../../rate-limits/rate-limits.module';
import { SessionsModule } from '../../sessions/sessions.module';
import { AccessModule } from '../access/access.module';
import { DevicesModule } from '../devices/devices.module';
import { EnrolmentCodesController } from './enrolment-codes.controller';
import { EnrolmentController } from './enrolment.controller';
import { EnrolmentFlow } from './enrolment.flow';
import { FirstAdmin } from './first-admin';
import { InvitationAcceptance } from './invitation-acceptance';
import { Invitations } from './invitations';
import { OwnDeviceAcceptanceController } from './own-device-acceptance.controller';
import { SharedDeviceAcceptanceController } from './shared-device-acceptance.controller';
import { Vouching } from './vouching';

@Module({
  imports: [
    AccessModule,
    AuditModule,
    AuthenticatorsModule,
    DevicesModule,
    DirectoryModule,
    NoticesModule,
    RateLimitsModule,
    SessionsModule,
  ],
  controllers: [
    EnrolmentCodesController,
    EnrolmentController,
    OwnDeviceAcceptanceController,
    SharedDeviceAcceptanceController,
  ],
  providers: [EnrolmentFlow, FirstAdmin, InvitationAcceptance, Invitations, Vouching],
  exports: [FirstAdmin, Vouching],
})
export class EnrolmentModule {}
