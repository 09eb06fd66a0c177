import { MonitorOff } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { KnownDevice } from '../devices/known-devices';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Screen } from '../ui/screen';
import { ReclaimForm } from './binding-forms';
import type { Arrive } from './journey';

interface Props {
  device: KnownDevice;
  onSignedIn: Arrive;
  onRetry: () => void;
}

/** A shared device that was revoked, or has expired. It stays shared. */
export function RemovedKiosk({ device, onSignedIn, onRetry }: Props) {
  const [isReclaiming, setReclaiming] = useState(false);
  if (isReclaiming) {
    return (
      <ReclaimForm device={device} onSignedIn={onSignedIn}>
        <Quiet onClick={() => setReclaiming(false)}>{t.shell.back}</Quiet>
      </ReclaimForm>
    );
  }
  return (
    <Screen icon={MonitorOff} {...t.kiosk.removed}>
      <button onClick={onRetry}>{t.shell.retry}</button>
      {Boolean(device.formerOwners?.length) && (
        <Quiet onClick={() => setReclaiming(true)}>{t.kiosk.reclaim.name}</Quiet>
      )}
    </Screen>
  );
}
