import { TimerOff } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import * as t from '../text';
import { Screen } from '../ui/screen';
import { keptRequest } from './waiting-request';

/** A request that can be made again is, unasked. Any other leads back to its app, or else to this site. */
export function Expired() {
  const { restartUrl, homeUrl } = keptRequest() ?? {};
  useEffect(() => {
    if (restartUrl) location.replace(restartUrl);
  }, []);
  if (restartUrl) return null;
  return (
    <Screen icon={TimerOff} {...t.sso.expired}>
      <a class="button primary" href={homeUrl ?? '/'} target="_top">
        {homeUrl ? t.sso.backToApp : t.shell.toSignIn}
      </a>
    </Screen>
  );
}
