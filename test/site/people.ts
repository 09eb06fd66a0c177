import {
  Api,
  describeDevice,
  Device,
  generateDeviceKey,
  type Gesture,
  type Request,
  type SignedIn,
} from '@paraph/client';
import type { Capture, NewDevice } from '@paraph/contracts';
import { syntheticWriter } from '@paraph/methods/synthetic';

/** A gateway, and its API with an admin's rights. */
export interface Reachable {
  url: string;
  admin: Api;
}

/** Someone's way of making one gesture. It never repeats itself. */
export class Hand {
  private made = 0;

  constructor(private readonly writer: { sample(n: number): Capture }) {}

  static writing(seed: number, options: Parameters<typeof syntheticWriter>[1] = { kind: 'air' }): Hand {
    return new Hand(syntheticWriter(seed, options));
  }

  /** A forger of `writing(seed)`: the same passcode, written partly in the owner's hand and partly in their own. */
  static imitating(seed: number, { forger = 1, likeness = 0.45 } = {}): Hand {
    const [owner, other] = [syntheticWriter(seed), syntheticWriter(seed + 1000 * forger, { content: seed })];
    return new Hand({
      sample(n) {
        const [theirs, own] = [owner.sample(1000 * forger + n), other.sample(n)];
        const blend = (axis: 'x' | 'y' | 'z') =>
          theirs[axis].map((value, i) => {
            const at = (i * (own.t.length - 1)) / theirs.t.length;
            const [before, after] = own[axis].slice(Math.floor(at));
            return likeness * value + (1 - likeness) * (before + (at % 1) * (after - before));
          });
        return { kind: 'air', t: theirs.t, x: blend('x'), y: blend('y'), z: blend('z') };
      },
    });
  }

  next(): Gesture {
    return { capture: this.writer.sample(this.made++) };
  }

  samples(count = 5): Capture[] {
    return Array.from({ length: count }, () => this.next().capture);
  }
}

/** Makes a key, and binds it as a personal device by whichever call is given. */
export async function bindDevice<Result extends SignedIn | { signedIn: SignedIn }>(
  url: string,
  bind: (device: NewDevice, api: Api) => Promise<Result>,
): Promise<Result & { device: Device; own: Api }> {
  const keys = await generateDeviceKey();
  const result = await bind(await describeDevice('Test device', keys), new Api(url));
  const { deviceId, session } = 'signedIn' in result ? result.signedIn : (result as SignedIn);
  return { ...result, device: new Device(url, { id: deviceId, key: keys.privateKey }), own: new Api(url).as(session) };
}

export interface Member {
  id: string;
  username: string;
  hand: Hand;
  device: Device;
  /** The API with the session that joining gave them. */
  own: Api;
  recoveryCodes: string[];
  gestureId: string;
  signIn(): Promise<SignedIn>;
  signInStrictly(): Promise<SignedIn>;
}

let joined = 0;

/** Creates and invites a person, who enrols a generated passcode on a new personal device. */
export async function join(
  { url, admin }: Reachable,
  options: Partial<Request<'createPerson'>> & {
    hand?: Hand;
    password?: string;
    cohort?: boolean;
    gesture?: Partial<Request<'enrol'>['gestures'][number]>;
  } = {},
): Promise<Member> {
  const {
    hand = Hand.writing(++joined),
    username = `person-${++joined}`,
    password,
    gesture,
    cohort = true,
    ...fields
  } = options;
  const { id } = await admin.call('createPerson', { username, ...fields });
  const { code } = await admin.call('invitePerson', { id });
  const { device, own, recoveryCodes, gestures } = await bindDevice(url, (newDevice, api) =>
    api.call('acceptInvitation', {
      code,
      device: newDevice,
      password,
      consent: true,
      cohort,
      gestures: [{ captures: gesture?.captures ?? hand.samples(), ...gesture }],
    }),
  );
  return {
    id,
    username,
    hand,
    device,
    own,
    recoveryCodes,
    gestureId: gestures[0].id,
    signIn: () => device.signIn({}, hand.next()),
    signInStrictly: () => device.signIn({ strictness: 'strict' }, hand.next()),
  };
}

/** A shared device in a new pool, which is open to everyone unless told otherwise. */
export async function kiosk(
  { url, admin }: Reachable,
  settings: Partial<Request<'createPool'>> = { everyone: true },
): Promise<Device> {
  const { id } = await admin.call('createPool', { name: `Pool ${++joined}`, ...settings });
  return Device.joinPool(url, (await admin.call('issuePoolToken', { id })).poolToken, 'Test kiosk');
}

/** A new site does not. */
export async function offerHandGeometry({ admin }: Reachable): Promise<void> {
  const { methods } = await admin.call('getPolicy');
  await admin.call('setPolicy', { methods: [...new Set([...methods, 'hand-geometry' as const])] });
}
