import type { LiveSensor } from '@paraph/capture';
import type { SignInMethod } from '@paraph/contracts';
import type { Use } from '../api';
import type { KnownDevice } from '../devices/known-devices';
import { canRecord } from '../sensors/sensors';
import { isAppRequest } from '../session/browser-session';
import type { SignInProps } from './sign-in-props';

/** The gesture that a way of signing in rests on, if it is one. */
export const gestureOf = (way: SignInMethod, uses: Use[]): Use | undefined =>
  uses.find(({ method, purpose }) =>
    way === 'drawn-code' ? purpose === 'code' : method === way && purpose === 'passcode',
  );

interface Circumstances extends Omit<SignInProps, 'onSignedIn'> {
  device: KnownDevice;
  uses: Use[];
  sensors: LiveSensor[];
}

/** Those of the device's ways that can serve this sign-in. The one to begin with comes first. */
export function waysFor(offered: SignInMethod[], { device, uses, sensors, ...asked }: Circumstances): SignInMethod[] {
  const { isSecondFactor = false, needsGesture, strictness, supplements = [] } = asked;
  const isShared = !device.person;
  function serves(way: SignInMethod): boolean {
    if (isShared && isSecondFactor) return way === 'own-device';
    if (way === 'password') return !isSecondFactor && !needsGesture;
    // A code opens no account, and an app takes it only as a second factor. So a kiosk asks for one only if its pool begins with it.
    if (way === 'drawn-code' && !isSecondFactor && !(isShared && offered[0] === way && !isAppRequest())) return false;
    const gesture = gestureOf(way, uses);
    return !gesture || sensors.some((sensor) => canRecord(sensor, gesture.kinds));
  }
  // A password then only shows who they are, which lets the page say what they lack.
  const passwordFallsShort = strictness === 'strict' || supplements.length > 0;
  const rankOf = (way: SignInMethod): number =>
    way === 'password' && passwordFallsShort ? 2 : way === (asked.method ?? device.method) ? 0 : 1;
  return offered.filter(serves).sort((a, b) => rankOf(a) - rankOf(b));
}
