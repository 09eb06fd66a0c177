import { verify, type KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, SIGNATURE_HEADER, type Proof } from '@paraph/contracts';
import { ClaimantsRepository, DevicesRepository, type Device, type DeviceKey, type KnownDevice } from '@paraph/store';
import { LRUCache } from 'lru-cache';
import { isSameKey, publicKeyOf, usable } from '../../directory/devices.service';
import { LastSeen } from '../../directory/last-seen';
import type { DeviceCaller } from '../../http/callers';
import { Nonces } from './nonces';

/**
 * What a device's signature proves about a person. A shared device is nobody's, and a paired one shows no more than its
 * pairing code until it is confirmed. RFC 8176 calls a key that software keeps `swk`.
 */
export function proofsOfDevice({ id, poolId, unconfirmed }: Device): Proof[] {
  if (poolId) return [];
  const key = { amr: ['swk'], refs: [id] };
  return [unconfirmed ? { kind: 'pairing-code', ...key, ceiling: 'pairing' } : { kind: 'device-key', ...key }];
}

export function isSignedBy(key: KeyObject, signed: Buffer, base64url: string): boolean {
  const signature = Buffer.from(base64url, 'base64url');
  // WebCrypto gives r and s side by side; Android's and Apple's key stores give DER.
  return verify('sha256', signed, { key, dsaEncoding: signature.length === 64 ? 'ieee-p1363' : 'der' }, signature);
}

interface ImportedKey extends Pick<DeviceKey, 'publicKey'> {
  imported: KeyObject;
}

/** A device with a serial number outlasts its keys, so a wrong signature there is most likely by a former one. */
const wrongKey = ({ serial }: Device): Problem =>
  serial
    ? new Problem(
        'unknown-device',
        "The request is signed with none of the device's keys; if it was replaced, join again",
      )
    : new Problem('bad-signature');

/** Establishes that a request comes from the known device that its nonce was issued to, and from which of its keys. */
@Injectable()
export class DeviceSignatures {
  /** By device. Importing a key costs as much as checking a signature. Whether it still counts is read every time. */
  private readonly keys = new LRUCache<string, ImportedKey[]>({ max: 5000 });

  constructor(
    private readonly devices: DevicesRepository,
    private readonly claimants: ClaimantsRepository,
    private readonly nonces: Nonces,
    private readonly lastSeen: LastSeen,
  ) {}

  async check(nonce: unknown, body: Buffer | undefined, header: string | undefined): Promise<DeviceCaller> {
    const challenge = this.nonces.open(nonce);
    if (!header || !body) throw new Problem('bad-signature', `The ${SIGNATURE_HEADER} header is missing`);
    const { signer, justRead } = await this.signerOf(challenge.deviceId, ({ imported }) =>
      isSignedBy(imported, body, header),
    );

    const startedMs = performance.now();
    const [stored, claimant] = await Promise.all([
      justRead ?? this.devices.find(challenge.deviceId),
      this.claimants.find(challenge, challenge.deviceId),
    ]);
    const device = usable(stored);
    const key = device.keys.find((each) => isSameKey(each, signer));
    if (!key) throw new Problem('unknown-device', 'That key has been replaced or revoked');
    // It is not told that it is unknown, or it would throw away a key that an admin may yet reinstate.
    if (device.isSuspended)
      throw new Problem('forbidden', 'This device is suspended', { messageId: 'device-suspended' });
    this.lastSeen.note(device.id);
    return { device: { keyId: key.id, ...device }, claimant, challenge, startedMs };
  }

  /** It reads the device only if no cached key has signed. */
  private async signerOf(
    deviceId: string,
    hasSigned: (key: ImportedKey) => boolean,
  ): Promise<{ signer: ImportedKey; justRead?: KnownDevice }> {
    const cached = this.keys.get(deviceId) ?? [];
    const known = cached.find(hasSigned);
    if (known) return { signer: known };

    const device = usable(await this.devices.find(deviceId));
    const present = device.keys.map(
      (key) => cached.find((each) => isSameKey(each, key)) ?? { publicKey: key.publicKey, imported: publicKeyOf(key) },
    );
    this.keys.set(deviceId, present);
    const signer = present.filter((key) => !cached.includes(key)).find(hasSigned);
    if (!signer) throw wrongKey(device);
    return { signer, justRead: device };
  }
}
