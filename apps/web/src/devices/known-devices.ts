import type { LiveSensor } from '@paraph/capture';
import { describeDevice, Device, generateDeviceKey, type DeviceIdentity, type SignedIn } from '@paraph/client';
import type { MethodName, NewDevice } from '@paraph/contracts';
import { createStore, del, get, set, values } from 'idb-keyval';
import { deviceName } from './device-name';

/** A key that this browser holds: one for each person whose own device it is, and one if it is shared. */
export interface KnownDevice extends DeviceIdentity {
  /** Whose it is. A shared device has no one. */
  person?: SignedIn['person'];
  /** What they last enrolled or signed in with here. The server tells no one which methods an account has. */
  method?: MethodName | 'password';
  sensor?: LiveSensor;
  /** Their recovery codes were issued here, and the page was left before they had saved them. */
  missedCodes?: boolean;
  /** Of the token that made it a shared device. */
  poolTokenHash?: string;
  usedAtMs: number;
}

const store = createStore('paraph', 'devices');
const slotOf = ({ person }: Pick<KnownDevice, 'person'>): string => person?.id ?? 'shared';

/** Last used first. */
export const knownDevices = async (): Promise<KnownDevice[]> =>
  (await values<KnownDevice>(store)).sort((a, b) => b.usedAtMs - a.usedAtMs);

export const clientOf = ({ id, key }: KnownDevice): Device => new Device(location.origin, { id, key });

export const forgetDevice = (device: Pick<KnownDevice, 'person'>): Promise<void> => del(slotOf(device), store);

export async function keepDevice(device: Omit<KnownDevice, 'usedAtMs'>): Promise<void> {
  await set(slotOf(device), { ...device, usedAtMs: Date.now() }, store);
}

/** Notes something for the next visit on that device, such as what its sign-in begins with. */
export async function remember(
  owner: Pick<KnownDevice, 'person'>,
  notes: Pick<KnownDevice, 'method' | 'sensor' | 'missedCodes'>,
): Promise<void> {
  const device = await get<KnownDevice>(slotOf(owner), store);
  if (device) await keepDevice({ ...device, ...notes });
}

/** Makes a key that no script can read, has `bind` tell the server whose it is, and keeps it. */
export async function bindDevice<Answer extends SignedIn | { signedIn: SignedIn }>(
  bind: (device: NewDevice) => Promise<Answer>,
): Promise<Answer> {
  // A browser that stores nothing must fail before a single-use code is spent.
  await knownDevices();
  const keys = await generateDeviceKey();
  const answer = await bind(await describeDevice(deviceName(), keys));
  const { deviceId, person } = 'signedIn' in answer ? answer.signedIn : answer;
  await keepDevice({ id: deviceId, key: keys.privateKey, person });
  // Otherwise a browser that runs short of space may delete the key. Firefox asks first, so nothing waits for this.
  // WebKitGTK has no `navigator.storage`.
  (navigator as Partial<Navigator>).storage?.persist().catch(() => undefined);
  return answer;
}
