import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { DevicesRepository, type Device } from '@paraph/store';
import { DevicesService, withExpiry } from '../../directory/devices.service';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { found } from '../../http/found';
import { DeviceRevocation } from '../devices/revocation';
import { PeopleAdministration } from './people-administration';

@Controller()
export class AdminDevicesController {
  constructor(
    private readonly stored: DevicesRepository,
    private readonly devices: DevicesService,
    private readonly revocation: DeviceRevocation,
    private readonly people: PeopleAdministration,
  ) {}

  @Endpoint('listDevices')
  async list(filter: Input<'listDevices'>): Promise<Output<'listDevices'>> {
    const page = await this.stored.list(filter);
    return { ...page, items: page.items.map(withExpiry) };
  }

  @Endpoint('renameDevice')
  rename({ id, name }: Input<'renameDevice'>, administrator: Administrator): Promise<void> {
    return this.changing(id, administrator, (device) => this.devices.rename(device, name, administrator.actor));
  }

  @Endpoint('revokeDevice')
  revoke({ id }: Input<'revokeDevice'>, administrator: Administrator): Promise<void> {
    return this.changing(id, administrator, (device) => this.revocation.revoke(device, administrator.actor));
  }

  /** Changing a personal device takes rights over its owner. */
  private async changing(
    id: string,
    administrator: Administrator,
    change: (device: Device) => Promise<void>,
  ): Promise<void> {
    const device = found(await this.stored.find(id), 'device');
    await (device.personId
      ? this.people.changing(device.personId, administrator, () => change(device))
      : change(device));
  }
}
