import { createPublicKey, type KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, type NewDevice } from '@paraph/contracts';
import { AuditRepository, DevicesRepository, Transactions, type Device, type DeviceOwner } from '@paraph/store';
import { DAY_MS } from '../site/durations';

/** Longer than a school's summer, so that only a device which nobody misses expires. */
const LONGEST_IDLE_MS = 180 * DAY_MS;

const expiryOf = ({ idleSince }: Device): Date => new Date(idleSince.getTime() + LONGEST_IDLE_MS);

export const withExpiry = <Found extends Device>(device: Found): Found & { expiresAt: Date } => ({
  ...device,
  expiresAt: expiryOf(device),
});

/** An expired device stays in its owner's list, but is as unknown to a sign-in as a revoked one. */
export function usable<Found extends Device>(device: Found | undefined): Found {
  if (!device) throw new Problem('unknown-device');
  if (expiryOf(device).getTime() > Date.now()) return device;
  throw new Problem('unknown-device', 'This device has expired, because nobody has signed in on it for half a year', {
    messageId: 'device-expired',
  });
}

export function publicKeyOf({ publicKey }: NewDevice): KeyObject {
  try {
    return createPublicKey({ key: publicKey, format: 'jwk' });
  } catch {
    throw new Problem('bad-request', 'device.publicKey: is not a point on P-256');
  }
}

@Injectable()
export class DevicesService {
  constructor(
    private readonly devices: DevicesRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
  ) {}

  /** `by` says what vouched for a personal device, and `actor` who added a shared one. */
  add(newDevice: NewDevice, owner: DeviceOwner, { by, actor }: { by?: string; actor?: string }): Promise<Device> {
    publicKeyOf(newDevice);
    return this.transactions.run(async () => {
      const device = await this.devices.add(newDevice, owner);
      const { id: deviceId, personId, poolId } = device;
      const [event, detail] = poolId ? (['device.shared', { poolId }] as const) : (['device.bound', { by }] as const);
      await this.audit.record({ event, personId, deviceId, actor, detail });
      return device;
    });
  }

  async rename(device: Device, name: string, actor?: string): Promise<void> {
    const { id, personId } = device;
    if (name === device.name) return;
    await this.transactions.together(
      this.devices.rename(id, name),
      this.audit.record({ event: 'device.renamed', personId, deviceId: id, actor }),
    );
  }

  /** Its session and its codes go with it. */
  remove({ id, personId }: Device, actor?: string): Promise<void> {
    return this.transactions.together(
      this.devices.remove(id),
      this.audit.record({ event: 'device.revoked', personId, deviceId: id, actor }),
    );
  }
}
