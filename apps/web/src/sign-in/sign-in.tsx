import { useState } from 'preact/hooks';
import { listUses } from '../api';
import { forgetDevice, knownDevices, type KnownDevice } from '../devices/known-devices';
import { offeredSensors } from '../sensors/sensors';
import { Loaded, useLoad } from '../ui/loaded';
import { OnKnownDevice } from './on-known-device';
import { OnNewDevice } from './on-new-device';
import type { SignInProps } from './sign-in-props';

const sameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0;

function usableOf(devices: KnownDevice[], { username, suggestedUsername, personalOnly }: SignInProps): KnownDevice[] {
  const usable = devices.filter(({ person }) =>
    person ? !username || sameName(person.username, username) : !personalOnly,
  );
  const expected = username ?? suggestedUsername;
  const isTheirs = ({ person }: KnownDevice) => Boolean(person && expected && sameName(person.username, expected));
  return usable.sort((a, b) => Number(isTheirs(b)) - Number(isTheirs(a)));
}

/** A whole sign-in: it finds this browser's keys, and offers every way in that they allow. */
export function SignIn(props: SignInProps) {
  const setting = useLoad(async () => {
    const [devices, uses, sensors] = await Promise.all([knownDevices(), listUses(), offeredSensors()]);
    return { devices, uses, sensors };
  });
  const [chosen, setChosen] = useState<KnownDevice | 'new'>();
  const [revoked, setRevoked] = useState<string[]>([]);

  function onRevoked(device: KnownDevice): void {
    void forgetDevice(device);
    setRevoked([...revoked, device.id]);
    setChosen('new');
  }

  return (
    <Loaded of={setting}>
      {({ uses, sensors, ...found }) => {
        const devices = usableOf(found.devices, props).filter(({ id }) => !revoked.includes(id));
        const device = chosen ?? devices.at(0) ?? 'new';
        const shared = { ...props, uses, sensors, devices, onChoose: setChosen };
        return device === 'new' ? (
          <OnNewDevice {...shared} wasRevoked={revoked.length > 0} />
        ) : (
          <OnKnownDevice key={device.id} {...shared} device={device} onRevoked={() => onRevoked(device)} />
        );
      }}
    </Loaded>
  );
}
