import { Module } from '@nestjs/common';
import { repositories } from '@paraph/service';
import { RecoveryCodesRepository } from '@paraph/store';
import { AuditModule } from '../../audit/audit.module';
import { RecoveryCodeAuthenticator } from './recovery-code.authenticator';

const providers = [...repositories(RecoveryCodesRepository), RecoveryCodeAuthenticator];

@Module({ imports: [AuditModule], providers, exports: providers })
export class RecoveryCodeModule {}
