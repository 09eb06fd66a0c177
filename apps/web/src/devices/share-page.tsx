import { Device } from '@paraph/client';
import { Monitor } from 'lucide-preact';
import { useLocation } from 'preact-iso';
import { isProblem } from '../api';
import { linkCode } from '../link-code';
import { endCookie } from '../session/cookie';
import { tellOtherTabs } from '../session/tabs';
import * as t from '../text';
import { Form } from '../ui/form';
import { Centred } from '../ui/frames';
import { Loaded, useLoad } from '../ui/loaded';
import { Screen } from '../ui/screen';
import {
  clientOf,
  keepDevice,
  knownDevices,
  pendingKey,
  settleKey,
  sharedDevice,
  storedDevices,
  type KnownDevice,
} from './known-devices';
import { hashOf, ownersOf, removePersonal } from './sharing';

const isStillKnown = (device: KnownDevice): Promise<boolean> =>
  clientOf(device)
    .challenge()
    .then(
      () => true,
      (error: unknown) => {
        if (isProblem(error, 'unknown-device')) return false;
        throw error;
      },
    );

/** A kiosk or a managed headset opens its link at every start, and registers only when it has lost its key. */
async function joinPool(poolToken: string): Promise<void> {
  const [poolTokenHash, known] = await Promise.all([hashOf(poolToken), sharedDevice()]);
  if (known?.poolTokenHash === poolTokenHash && (await isStillKnown(known))) return;
  const { name, keys } = await pendingKey();
  const { identity } = await Device.joinPool(location.origin, poolToken, name, keys);
  await keepDevice({ ...identity, poolTokenHash, formerOwners: known?.formerOwners });
  await settleKey();
  // Where there are personal keys, removing them tells the other tabs. A second reload would cut into their first.
  if (!known && !ownersOf(await storedDevices()).length) tellOtherTabs('kind-changed');
}

export default function SharePage() {
  const { route } = useLocation();
  /** It joins first, so that a wrong link costs nobody their key. */
  async function share(): Promise<void> {
    await joinPool(linkCode());
    // A cookie can outlive the key that it was given with.
    if (!(await removePersonal())) await endCookie();
    route('/', true);
  }
  const owners = useLoad(async () => {
    const usernames = ownersOf(await knownDevices()).map(({ username }) => username);
    if (!usernames.length) await share();
    return usernames;
  });
  return (
    <Centred>
      {owners.value?.length ? (
        <Screen icon={Monitor} {...t.sharing.question(owners.value)}>
          <Form danger submit={t.sharing.share} onSubmit={share} />
          <a class="button quiet" href="/">
            {t.sharing.keep}
          </a>
          <small class="aside">{t.sharing.undo}</small>
        </Screen>
      ) : (
        <Screen key="joining" title={t.kiosk.joining}>
          <Loaded of={owners}>{() => null}</Loaded>
        </Screen>
      )}
    </Centred>
  );
}
