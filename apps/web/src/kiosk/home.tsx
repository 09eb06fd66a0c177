import type { Challenge, SignedIn } from '@paraph/client';
import { Check } from 'lucide-preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { api, isProblem } from '../api';
import { Camera } from '../badges/camera';
import { badgesAmong, identifierOf } from '../badges/naming';
import type { Scan } from '../badges/scan';
import { useScans } from '../badges/use-scans';
import { clientOf, sharedDevice, type KnownDevice } from '../devices/known-devices';
import { AppTiles } from '../launcher/launcher';
import type { CookieHolder } from '../session/cookie';
import { signOutBrowser } from '../session/browser-session';
import { goOnLogoutRound } from '../session/logout-round';
import { ABANDONED_MS, useIdle } from '../sign-in/use-idle';
import * as t from '../text';
import { forgetLanguage, speakTo } from '../text/choice';
import { Quiet } from '../ui/choice';
import { lazily } from '../ui/lazily';
import { Loaded, useLoad } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { Screen } from '../ui/screen';
import { useTask } from '../ui/use-task';
import { DataAdvice } from './data-advice';
import { isByGesture } from './gesture-sign-in';
import { useWoken } from './use-woken';

const KioskAccount = lazily(async () => (await import('./kiosk-account')).KioskAccount);

const GREETING_MS = 20_000;

interface Props {
  /** Who is signed in to the device's apps. */
  present?: CookieHolder;
  /** Where the pool has no device session: a sign-in that leads nowhere, and is soon forgotten. */
  visitor?: SignedIn;
  /** Nobody is signed in any more. If a badge is the reason, its holder is next. */
  onGone: (scan?: Scan) => Promise<void>;
}

function Home({ present, visitor, onGone, device, offer }: Props & { device: KnownDevice; offer: Challenge }) {
  const client = clientOf(device);
  const [view, setView] = useState<'apps' | 'account' | 'data'>('apps');
  const leaving = useTask();
  const signOut = () =>
    leaving.run(() =>
      signOutBrowser()
        .then(goOnLogoutRound)
        .then(() => onGone()),
    );

  /** By its own secret and not by the key, since somebody else may have signed in meanwhile, in another tab. */
  async function expire(): Promise<void> {
    await api.call('signOut', {}, { bearer: visitor?.session }).catch((error: unknown) => {
      if (!isProblem(error, 'unauthenticated')) throw error;
    });
    await onGone();
  }

  /** Their own badge changes nothing, since a camera may go on seeing it. Any other shows that they have left. */
  async function takeOver(scan: Scan): Promise<void> {
    if (scan.kind === 'sheet') await signOutBrowser();
    else {
      if (!offer.identifiers.includes(identifierOf(scan))) return;
      const answer = await client.scanBadge(scan.text).catch((error: unknown) => {
        if (!isProblem(error, 'bad-code')) throw error;
      });
      if (answer?.isSignedIn) return;
    }
    await onGone(scan);
  }
  const onScan = (scan: Scan) => leaving.run(() => takeOver(scan));

  useScans(view !== 'account', onScan);
  useIdle(!present && view === 'apps' && !leaving.busy, GREETING_MS, () => leaving.run(expire));
  useIdle(view === 'data' && !leaving.busy, ABANDONED_MS, () => (present ? setView('apps') : leaving.run(expire)));
  useWoken(signOut);

  const close = () => (present ? setView('apps') : signOut());
  if (view === 'account') return <KioskAccount {...{ client, offer, onScan }} onDone={close} onLeft={onGone} />;

  const { name, username = '' } = present ?? visitor?.person ?? {};
  const { amr = [] } = present ?? visitor ?? {};
  const opensAccount = isByGesture(amr) && badgesAmong(offer.identifiers).length > 0;
  const camera = offer.identifiers.includes('badge') && <Camera small onScan={onScan} />;
  if (view === 'data') {
    return (
      <DataAdvice onDone={() => setView('apps')}>
        <Notice error={leaving.error} />
        {camera}
      </DataAdvice>
    );
  }
  return (
    <Screen
      icon={Check}
      title={t.kiosk.hello({ name: name ?? username })}
      lead={present ? t.kioskHome.lead : t.kiosk.forgets}
    >
      <Notice>{amr.includes('vouched') && t.kioskHome.vouched}</Notice>
      {present && (
        <AppTiles apps={present.items} empty={t.launcher.noneHere} inNewWindow={device.sensor?.startsWith('xr-')} />
      )}
      <Notice error={leaving.error} />
      <button class="primary" aria-busy={leaving.busy} onClick={signOut}>
        {t.shell.signOut}
      </button>
      <div class="links">
        {opensAccount && <Quiet onClick={() => setView('account')}>{t.kioskAccount.link}</Quiet>}
        <Quiet onClick={() => setView('data')}>{t.kioskHome.data.link}</Quiet>
      </div>
      {camera}
    </Screen>
  );
}

/** What a shared device shows while somebody is signed in on it. */
export function KioskHome(props: Props) {
  const person = props.present ?? props.visitor?.person;
  useEffect(() => speakTo(person), [person?.language]);
  useLayoutEffect(() => forgetLanguage, []);
  const setting = useLoad(async () => {
    const device = await sharedDevice();
    if (!device) throw new Error('This is not a shared device');
    return { device, offer: await clientOf(device).challenge() };
  });
  return <Loaded of={setting}>{(found) => <Home {...props} {...found} />}</Loaded>;
}
