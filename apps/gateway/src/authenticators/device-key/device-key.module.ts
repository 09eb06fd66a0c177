import { Module } from '@nestjs/common';
import { DirectoryModule } from '../../directory/directory.module';
import { DeviceSignatures } from './device-signatures';
import { Nonces } from './nonces';

/** A device's key says where a request comes from. It signs nobody in, so it is not in the registry. */
@Module({ imports: [DirectoryModule], providers: [DeviceSignatures, Nonces], exports: [DeviceSignatures, Nonces] })
export class DeviceKeyModule {}
