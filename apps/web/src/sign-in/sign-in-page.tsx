import type { SignedIn } from '@paraph/client';
import type { MethodName } from '@paraph/contracts';
import { Check } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api, isProblem } from '../api';
import { useIsShared } from '../devices/use-is-shared';
import { signOutBrowser } from '../session/browser-session';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Centred } from '../ui/frames';
import { lazily } from '../ui/lazily';
import { Notice } from '../ui/notice';
import { Screen } from '../ui/screen';
import { useTask } from '../ui/use-task';
import { SignIn } from './sign-in';
import { useIdle } from './use-idle';

const GrantedEnrolment = lazily(async () => (await import('../enrolment/granted-enrolment')).GrantedEnrolment);

const GREETING_MS = 20_000;

/** On a shared device a sign-in here leads nowhere: it shows that the gesture works, and is then forgotten. */
function Greeting({ signedIn: { person, session }, onGone }: { signedIn: SignedIn; onGone: () => void }) {
  const leaving = useTask();
  /** By its own secret and not by the key, since somebody else may have signed in meanwhile, in another tab. */
  async function expire(): Promise<void> {
    await api.call('signOut', {}, { bearer: session }).catch((error: unknown) => {
      if (!isProblem(error, 'unauthenticated')) throw error;
    });
    onGone();
  }
  useIdle(!leaving.busy, GREETING_MS, () => leaving.run(expire));
  return (
    <Screen icon={Check} title={t.kiosk.hello(person.name ?? person.username)} lead={t.kiosk.forgets}>
      <Notice error={leaving.error} />
      <button class="primary" aria-busy={leaving.busy} onClick={() => leaving.run(() => signOutBrowser().then(onGone))}>
        {t.shell.signOut}
      </button>
    </Screen>
  );
}

export function SignInPage() {
  const { route, query } = useLocation();
  const [visitor, setVisitor] = useState<SignedIn>();
  const [enrolling, setEnrolling] = useState(false);
  const [justEnrolled, setJustEnrolled] = useState(query.method as MethodName | undefined);
  const isShared = useIsShared();
  useEffect(() => {
    if (query.method) route('/', true);
  }, []);

  function onSignedIn(signedIn: SignedIn): void {
    setJustEnrolled(undefined);
    if (signedIn.acr === 'shared') setVisitor(signedIn);
    else route('/account');
  }

  return (
    <Centred footer={isShared === false && <a href="/playground">{t.signIn.playground}</a>}>
      {visitor ? (
        <Greeting signedIn={visitor} onGone={() => setVisitor(undefined)} />
      ) : enrolling ? (
        <GrantedEnrolment
          onDone={(method) => {
            setJustEnrolled(method);
            setEnrolling(false);
          }}
        />
      ) : (
        <SignIn method={justEnrolled} onSignedIn={onSignedIn}>
          {isShared && <Quiet onClick={() => setEnrolling(true)}>{t.kiosk.firstTime}</Quiet>}
        </SignIn>
      )}
    </Centred>
  );
}
