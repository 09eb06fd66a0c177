import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { DirectoryRepository } from '@paraph/store';
import { DirectoryModule } from '../../directory/directory.module';
import { AccessModule } from '../../flows/access/access.module';
import { Administrators } from '../../flows/access/administrators';
import { AdminModule } from '../../flows/admin/admin.module';
import { Site } from '../../site/site';
import { Groups } from './groups';
import { scimRouter } from './router';
import { Users } from './users';

export const ROUTER = Symbol('SCIM router');

@Module({
  imports: [AccessModule, AdminModule, DirectoryModule],
  providers: [
    ...repositories(DirectoryRepository),
    Groups,
    Users,
    { provide: ROUTER, inject: [Users, Groups, Administrators, Site], useFactory: scimRouter },
  ],
})
export class ScimRouterModule {}
