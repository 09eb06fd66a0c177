import { createHash, createPrivateKey, createPublicKey, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import type { Api, AskPasskey, Response } from '@paraph/client';
import type { PasskeyUse } from '@paraph/contracts';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { bindDevice } from './people';

const sha256 = (data: string | Buffer): Buffer => createHash('sha256').update(data).digest();
const FLAG = { present: 0x01, verified: 0x04, synced: 0x18, attested: 0x40 };

export interface Traits {
  /** Whether it asks for a PIN when it is told to. */
  hasPin: boolean;
  isSynced: boolean;
  /** Whether it counts its signatures. */
  counts: boolean;
  /** The page that asks. */
  origin: string;
}

/** A WebAuthn authenticator and its browser, with room for one credential. */
export class SoftwareKey {
  counter = 0;
  private readonly keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  private readonly id = randomBytes(32);
  private userHandle = '';
  private readonly traits: Traits;

  constructor(origin: string, traits: Partial<Traits> = {}) {
    this.traits = { hasPin: true, isSynced: false, counts: true, origin, ...traits };
  }

  /** From what `toJSON` gave. */
  static fromJSON(origin: string, { key, id, ...rest }: ReturnType<SoftwareKey['toJSON']>): SoftwareKey {
    const privateKey = createPrivateKey({ key, format: 'jwk' });
    const keys = { privateKey, publicKey: createPublicKey(privateKey) };
    return Object.assign(new SoftwareKey(origin), { keys, id: Buffer.from(id, 'base64url'), ...rest });
  }

  toJSON() {
    const { keys, id, userHandle, counter } = this;
    return { key: keys.privateKey.export({ format: 'jwk' }), id: id.toString('base64url'), userHandle, counter };
  }

  /** The same credential, which from now on counts for itself. */
  copy(traits: Partial<Traits> = {}): SoftwareKey {
    const { keys, id, userHandle, counter } = this;
    return Object.assign(new SoftwareKey('', { ...this.traits, ...traits }), { keys, id, userHandle, counter });
  }

  create({ challenge, rp, user, authenticatorSelection }: Response<'beginPasskey'>['options']) {
    this.userHandle = user.id;
    const [x, y] = (['x', 'y'] as const).map((name) =>
      Uint8Array.from(Buffer.from(String(this.keys.publicKey.export({ format: 'jwk' })[name]), 'base64url')),
    );
    // RFC 9053: an EC2 key for ES256, on P-256.
    const cose = new Map<number, number | Uint8Array>().set(1, 2).set(3, -7).set(-1, 1).set(-2, x).set(-3, y);
    const head = this.authenticatorData(rp.id, authenticatorSelection.userVerification, FLAG.attested);
    const authData = Buffer.concat([head, Buffer.alloc(16), Buffer.of(0, 32), this.id, isoCBOR.encode(cose)]);
    const object = { fmt: 'none', attStmt: new Map(), authData: Uint8Array.from(authData) };
    return {
      id: this.id.toString('base64url'),
      response: {
        clientDataJSON: this.clientData('webauthn.create', challenge).toString('base64url'),
        attestationObject: Buffer.from(isoCBOR.encode(new Map(Object.entries(object)))).toString('base64url'),
        transports: ['usb'],
      },
    };
  }

  readonly ask: AskPasskey = ({ challenge, rpId, userVerification }) => {
    const [data, client] = [this.authenticatorData(rpId, userVerification), this.clientData('webauthn.get', challenge)];
    return Promise.resolve({
      id: this.id.toString('base64url'),
      response: {
        clientDataJSON: client.toString('base64url'),
        authenticatorData: data.toString('base64url'),
        signature: sign('sha256', Buffer.concat([data, sha256(client)]), this.keys.privateKey).toString('base64url'),
        userHandle: this.userHandle,
      },
    });
  };

  /** Adds it to the account of whoever is signed in. */
  async addTo(own: Api, use: PasskeyUse = 'sign-in', name = 'Test key'): Promise<Response<'addPasskey'>> {
    const { nonce, options } = await own.call('beginPasskey', { use });
    return own.call('addPasskey', { nonce, name, attestation: this.create(options) });
  }

  /** Signs in on a device that the site does not know. */
  bind(url: string) {
    return bindDevice(url, async (device, api) => {
      const { nonce, options } = await api.call('createPasskeyChallenge', { device });
      return api.call('bindWithPasskey', { nonce, assertion: await this.ask(options) });
    });
  }

  private clientData(type: string, challenge: string): Buffer {
    return Buffer.from(JSON.stringify({ type, challenge, origin: this.traits.origin }));
  }

  private authenticatorData(rpId: string, userVerification: string, flags = 0): Buffer {
    const { hasPin, isSynced, counts } = this.traits;
    const isVerified = hasPin && userVerification === 'required';
    const tail = Buffer.alloc(5);
    tail[0] = flags | FLAG.present | (isVerified ? FLAG.verified : 0) | (isSynced ? FLAG.synced : 0);
    tail.writeUInt32BE(counts ? ++this.counter : 0, 1);
    return Buffer.concat([sha256(rpId), tail]);
  }
}
