import type { LiveSensor } from '@paraph/capture';
import type { Use } from '../api';
import type { KnownDevice } from '../devices/known-devices';
import type { Arrive } from './journey';
import type { SignInProps } from './sign-in-props';

/** What a sign-in was asked for, and what it found to work with. */
export interface Setting extends SignInProps {
  uses: Use[];
  sensors: LiveSensor[];
  devices: KnownDevice[];
  onChoose: (device: KnownDevice | 'new') => void;
  onSignedIn: Arrive;
}
