import type { SignedIn } from '@paraph/client';
import type { MethodName } from '@paraph/contracts';
import { Check } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api } from '../api';
import { useIsShared } from '../devices/use-is-shared';
import { keepSession } from '../session/stored-session';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Centred } from '../ui/frames';
import { Loaded, useLoad } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { SignIn } from './sign-in';
import { useIdle } from './use-idle';

const GREETING_MS = 20_000;

/** On a shared device a sign-in here leads nowhere: it shows that the gesture works, and is then forgotten. */
function Greeting({ signedIn: { person, session }, onGone }: { signedIn: SignedIn; onGone: () => void }) {
  function leave(): void {
    onGone();
    // Its secret goes with this screen, and the next person's sign-in would end it anyway.
    api.call('signOut', {}, { bearer: session }).catch(() => undefined);
  }
  useIdle(true, GREETING_MS, leave);
  return (
    <Screen icon={Check} title={t.kiosk.hello(person.name ?? person.username)} lead={t.kiosk.forgets}>
      <button class="primary" onClick={leave}>
        {t.shell.signOut}
      </button>
    </Screen>
  );
}

function KioskEnrolment({ onDone }: { onDone: (method?: MethodName) => void }) {
  const code = useLoad(() => import('../enrolment/granted-enrolment'));
  return <Loaded of={code}>{({ GrantedEnrolment }) => <GrantedEnrolment onDone={onDone} />}</Loaded>;
}

export function SignInPage() {
  const { route } = useLocation();
  const [visitor, setVisitor] = useState<SignedIn>();
  const [enrolling, setEnrolling] = useState(false);
  const [justEnrolled, setJustEnrolled] = useState<MethodName>();
  const isShared = useIsShared();

  function onSignedIn(signedIn: SignedIn): void {
    setJustEnrolled(undefined);
    keepSession(signedIn);
    if (signedIn.acr === 'shared') setVisitor(signedIn);
    else route('/account');
  }

  return (
    <Centred footer={isShared === false && <a href="/playground">{t.signIn.playground}</a>}>
      {visitor ? (
        <Greeting signedIn={visitor} onGone={() => setVisitor(undefined)} />
      ) : enrolling ? (
        <KioskEnrolment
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
