import { ShownCode } from '../devices/shown-code';
import { useSession } from '../session/session';
import * as t from '../text';
import { Loaded, useLoad } from '../ui/loaded';
import { Opens } from '../ui/opens';
import { Screen } from '../ui/screen';
import { Rows, Section } from '../ui/section';
import { leaveForGood } from './leave';
import type { AccountProps } from './records';
import { DeviceRow } from './rows';

function Pairing({ onDone }: { onDone: () => void }) {
  const { call } = useSession();
  const pairing = useLoad(() => call('createPairing'));
  return (
    <Screen title={t.account.devices.add} lead={t.account.devices.pairing}>
      <Loaded of={pairing}>{(issued) => <ShownCode {...issued} />}</Loaded>
      <button class="primary" onClick={onDone}>
        {t.pad.done}
      </button>
    </Screen>
  );
}

export function Devices({ account, reload }: AccountProps) {
  const { call, deviceId, person } = useSession();
  const words = t.account.devices;
  async function remove(id: string): Promise<void> {
    await call('revokeMyDevice', { id });
    if (id === deviceId) await leaveForGood(person);
  }
  return (
    <Section
      title={words.title}
      about={words.about}
      actions={
        <>
          <a class="button quiet" href="/grant">
            {t.grant.approveTitle}
          </a>
          <Opens label={words.add} onClosed={reload}>
            {(close) => <Pairing onDone={close} />}
          </Opens>
        </>
      }
    >
      <Rows of={account.devices}>
        {(device) => (
          <DeviceRow
            key={device.id}
            {...{ account, device }}
            rename={(name) => call('renameMyDevice', { id: device.id, name })}
            isThis={device.id === deviceId}
            remove={() => remove(device.id)}
            onRemoved={reload}
          />
        )}
      </Rows>
    </Section>
  );
}
