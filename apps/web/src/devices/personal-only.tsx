import { Monitor } from 'lucide-preact';
import type { ComponentChildren, ComponentType } from 'preact';
import { useLocation } from 'preact-iso';
import { ABANDONED_MS, useIdle } from '../sign-in/use-idle';
import * as t from '../text';
import { Centred } from '../ui/frames';
import { Screen } from '../ui/screen';
import { useIsShared } from './use-is-shared';

function SharedInstead() {
  const { route } = useLocation();
  useIdle(true, ABANDONED_MS, () => route('/', true));
  return (
    <Centred>
      <Screen icon={Monitor} {...t.kiosk.notHere}>
        <a class="button primary" href="/">
          {t.shell.toSignIn}
        </a>
      </Screen>
    </Centred>
  );
}

/** Makes a page that a shared device does not show. */
export const personalOnly = (Page: ComponentType) =>
  function PersonalOnly(): ComponentChildren {
    const isShared = useIsShared();
    if (isShared === undefined) return null;
    return isShared ? <SharedInstead /> : <Page />;
  };
