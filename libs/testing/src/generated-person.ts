import {
  describeDevice,
  Device,
  generateDeviceKey,
  Problem,
  type Api,
  type Gesture,
  type Request,
  type SignedIn,
} from '@paraph/client';
import { syntheticWriter } from '@paraph/methods/synthetic';

const SAMPLES = 5;
/** Like a real person, a generated one is now and then refused, and tries again. */
const TRIES = 3;

let writers = 0;

/** A new way of writing in the air. Each call of the result gives another honest repeat of it. */
function newHandwriting(): () => Gesture {
  const writer = syntheticWriter(++writers, { kind: 'air' });
  let written = 0;
  return () => ({ capture: writer.sample(written++) });
}

async function insist<Result>(refusal: Problem['code'], act: () => Promise<Result>, tries = TRIES): Promise<Result> {
  try {
    return await act();
  } catch (error) {
    if (tries > 1 && error instanceof Problem && error.code === refusal) return insist(refusal, act, tries - 1);
    throw error;
  }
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
    return insist('enrolment-refused', async () => {
      const gesture = newHandwriting();
      const gestures = [{ captures: Array.from({ length: SAMPLES }, () => gesture().capture) }];
      const { signedIn } = await admin.call('acceptInvitation', { code, device, gestures, consent: true });
      return new GeneratedPerson(
        id,
        username,
        new Device(admin.url, { id: signedIn.deviceId, key: keys.privateKey }),
        gesture,
      );
    });
  }

  signIn(): Promise<SignedIn> {
    return insist('no-match', () => this.device.signIn({}, this.gesture()));
  }

  /** Somebody else's writing. */
  wrongGesture(): Gesture {
    return newHandwriting()();
  }
}
