import { Module, type DynamicModule } from '@nestjs/common';
import { AccessModule } from './flows/access/access.module';
import { AccountModule } from './flows/account/account.module';
import { AdminModule } from './flows/admin/admin.module';
import { ApprovalModule } from './flows/approval/approval.module';
import { AppsModule } from './flows/apps/apps.module';
import { ConfigurationModule } from './flows/configuration/configuration.module';
import { ConsentModule } from './flows/consent/consent.module';
import { DevicesModule } from './flows/devices/devices.module';
import { EnrolmentModule } from './flows/enrolment/enrolment.module';
import { DisputesModule } from './flows/notices/disputes.module';
import { PasskeysModule } from './flows/passkeys/passkeys.module';
import { RosterModule } from './flows/roster/roster.module';
import { SignInModule } from './flows/sign-in/sign-in.module';
import { SupervisionModule } from './flows/supervision/supervision.module';
import { UpkeepModule } from './flows/upkeep/upkeep.module';
import { HttpModule } from './http/http.module';
import { PROTOCOLS } from './protocols/registry';
import type { Site } from './site/site';
import { SiteModule } from './site/site.module';

const FLOWS = [
  AccessModule,
  AccountModule,
  AdminModule,
  ApprovalModule,
  AppsModule,
  ConfigurationModule,
  ConsentModule,
  DevicesModule,
  DisputesModule,
  EnrolmentModule,
  PasskeysModule,
  RosterModule,
  SignInModule,
  SupervisionModule,
  UpkeepModule,
];

@Module({ imports: [...FLOWS, ...PROTOCOLS, HttpModule] })
export class GatewayModule {
  static of(site: Site): DynamicModule {
    return { module: GatewayModule, imports: [SiteModule.of(site)] };
  }
}
