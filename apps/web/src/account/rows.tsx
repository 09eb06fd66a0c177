import { Laptop, Monitor } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { METHOD_ICONS } from '../methods/method-icons';
import * as t from '../text';
import { Asks } from '../ui/opens';
import { Row } from '../ui/section';
import type { Account } from './records';

interface GestureRowProps {
  gesture: Account['gestures'][number];
  remove: () => Promise<unknown>;
  onRemoved: () => void;
  children: ComponentChildren;
}

export const GestureRow = ({ gesture, remove, onRemoved, children }: GestureRowProps) => (
  <Row
    icon={METHOD_ICONS[gesture.method]}
    name={t.wordsFor(gesture).name}
    facts={[t.sensors[gesture.sensor].name, t.lists.added(gesture.createdAt)]}
  >
    {children}
    <Asks
      class="quiet"
      danger
      label={t.lists.remove}
      {...t.account.gestures.remove}
      run={remove}
      onClosed={onRemoved}
    />
  </Row>
);

interface DeviceRowProps {
  device: Account['devices'][number];
  isThis?: boolean;
  remove: () => Promise<unknown>;
  onRemoved: () => void;
}

export function DeviceRow({ device, isThis = false, remove, onRemoved }: DeviceRowProps) {
  const words = t.account.devices;
  return (
    <Row
      icon={device.poolId ? Monitor : Laptop}
      name={device.name}
      badges={[isThis && words.thisOne]}
      facts={[
        t.lists.added(device.createdAt),
        device.lastSignInAt && words.lastUsed(device.lastSignInAt),
        words.expiry(device.expiresAt),
      ]}
    >
      <Asks
        class="quiet"
        danger
        label={t.lists.remove}
        {...words.remove(device.name)}
        run={remove}
        onClosed={onRemoved}
      />
    </Row>
  );
}
