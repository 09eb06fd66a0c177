import {
  describeDevice,
  Device,
  generateDeviceKey,
  type Api,
  type Gesture,
  type Request,
  type SignedIn,
} from '@paraph/client';
import { syntheticWriter } from '@paraph/methods/synthetic';

const SAMPLES = 5;

let writers = 0;

/** A new way of writing in the air. Each call of the result gives another honest repeat of it. */
function newHandwriting(): () => Gesture {
  const writer = syntheticWriter(++writers, { kind: 'air' });
  let written = 0;
  return () => ({ capture: writer.sample(written++) });
}

/** Someone with an enrolled passcode and a personal device. Their gestures are generated, and go through the real matcher. */
export class GeneratedPerson {
  private constructor(
    readonly id: string,
    readonly username: string,
    readonly device: Device,
    /** Their passcode, never twice the same. */
    readonly gesture: () => Gesture,
  ) {}

  /** `admin` needs the scope `people`. */
  static async enrol(admin: Api, fields: Partial<Request<'createPerson'>> = {}): Promise<GeneratedPerson> {
    const { id, username } = await admin.call('createPerson', { username: `person-${crypto.randomUUID()}`, ...fields });
    const { code } = await admin.call('invitePerson', { id });
    const keys = await generateDeviceKey();
    const device = await describeDevice('Generated device', keys);
    const gesture = newHandwriting();
    const gestures = [{ captures: Array.from({ length: SAMPLES }, () => gesture().capture) }];
    const { signedIn } = await admin.call('acceptInvitation', { code, device, gestures, consent: true });
    const identity = { id: signedIn.deviceId, key: keys.privateKey };
    return new GeneratedPerson(id, username, new Device(admin.url, identity), gesture);
  }

  signIn(): Promise<SignedIn> {
    return this.device.signIn({}, this.gesture());
  }

  /** Somebody else's writing. */
  wrongGesture(): Gesture {
    return newHandwriting()();
  }
}
