import type { Request, Response } from '@paraph/client';
import { Unlink } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, isProblem, listUses, type Use } from '../api';
import { brand } from '../brand';
import { bindDevice, hasPendingKey, remember, settleKey, sharedDevice } from '../devices/known-devices';
import { OtherDevices } from '../devices/other-devices';
import { bindInsteadOfSharing } from '../devices/sharing';
import { enterBrowser } from '../session/browser-session';
import { callAsIs } from '../session/session';
import { SignedInOnly } from '../session/signed-in-only';
import { dropWelcome, keepWelcome, storedWelcome, type Welcome } from '../session/stored-session';
import { noteWayIn } from '../sign-in/arrival-questions';
import * as t from '../text';
import { speakTo } from '../text/choice';
import { Action } from '../ui/action';
import { Quiet } from '../ui/choice';
import { Field, Form, type Values } from '../ui/form';
import { Loaded, Spinner, useLoad } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { AddGesture } from './add-gesture';
import { Enrolment } from './enrolment';
import { NewPasswordField } from './new-password-field';
import { RecoveryCodes } from './recovery-codes';
import { SharedInvitation } from './shared-invitation';

type Accepted = Response<'acceptInvitation'>;
type WayIn = Omit<Request<'acceptInvitation'>, 'code' | 'device'>;

const offersOf = (uses: Use[]): Use[] => uses.filter(({ standing }) => standing === 'alone');

interface AcceptProps extends Response<'inspectInvitation'> {
  code: string;
  offers: Use[];
  /** An admin has chosen to make this shared browser their own. */
  endsSharing: boolean;
  onAccepted: (accepted: Accepted) => Promise<void>;
}

function Accept({ code, person, enrolled, gestures: held, offers, endsSharing, onAccepted }: AcceptProps) {
  const [username, setUsername] = useState<string>();
  const [byPassword, setByPassword] = useState(false);
  useEffect(() => speakTo(person), []);
  const bind = endsSharing ? bindInsteadOfSharing : bindDevice;
  const accept = (wayIn: WayIn) => bind((device) => api.call('acceptInvitation', { code, device, username, ...wayIn }));

  async function acceptWithPassword({ text }: Values): Promise<void> {
    const accepted = await accept({ username: text('username') || undefined, password: text('password') });
    await remember(accepted.signedIn, { method: 'password' });
    await onAccepted(accepted);
  }

  async function chooseUsername({ text }: Values): Promise<void> {
    await api.call('inspectInvitation', { code, username: text('username') });
    setUsername(text('username'));
  }

  const keep = () => accept({}).then(onAccepted);
  const warning = endsSharing ? t.kiosk.endsSharing : undefined;
  const title = t.invitation.welcome({ name: person ? (person.name ?? person.username) : undefined, site: brand.name });
  const fields = !person && (
    <Field
      name="username"
      label={t.invitation.username}
      autocomplete="username"
      maxLength={254}
      defaultValue={username}
      onInput={({ currentTarget }) => setUsername(currentTarget.value)}
    />
  );
  if (byPassword) {
    return (
      <Screen title={title} lead={warning ?? t.invitation.passwordLead}>
        <Form submit={t.shell.next} onSubmit={acceptWithPassword}>
          {fields}
          <NewPasswordField />
        </Form>
        <Quiet onClick={() => setByPassword(false)}>{t.shell.back}</Quiet>
      </Screen>
    );
  }
  return (
    <Enrolment
      {...{ offers, held, title, fields }}
      lead={warning ?? (person ? undefined : t.invitation.firstAdmin)}
      onAgreed={person ? undefined : chooseUsername}
      save={accept}
      onEnrolled={onAccepted}
      onKept={keep}
    >
      <Quiet onClick={() => setByPassword(true)}>{t.invitation.usePassword}</Quiet>
      {enrolled && (
        <Action class="quiet" run={keep}>
          {t.invitation.keep({ hasGestures: held.length > 0 })}
        </Action>
      )}
    </Enrolment>
  );
}

/** After the invitation is spent: a practice sign-in, the recovery codes, and the devices from before. */
function Finish({
  welcome: { gestures, recoveryCodes, isRecovery },
  onDone,
}: {
  welcome: Welcome;
  onDone: () => void;
}) {
  const [step, setStep] = useState(0);
  const uses = useLoad(listUses);
  function next(): void {
    if (step + 1 < screens.length) return setStep(step + 1);
    dropWelcome();
    onDone();
  }
  const screens: ComponentChildren[] = [
    gestures.length > 0 && (
      <Loaded of={uses}>{(all) => <AddGesture offers={offersOf(all)} enrolled={gestures[0]} onDone={next} />}</Loaded>
    ),
    recoveryCodes.length > 0 && <RecoveryCodes codes={recoveryCodes} onDone={next} />,
    isRecovery && <OtherDevices onDone={next} />,
  ].filter(Boolean);
  return <>{screens[step]}</>;
}

/** From an invitation's code to a person with a way in, whose session `storedSession` then gives. */
export function Invitation({ code, onDone }: { code: string; onDone: () => void }) {
  const [welcome, setWelcome] = useState(() => storedWelcome(code));
  if (!welcome) return <Unspent code={code} onWelcome={setWelcome} onDone={onDone} />;
  return (
    <SignedInOnly>
      <Finish welcome={welcome} onDone={onDone} />
    </SignedInOnly>
  );
}

function Unspent({
  code,
  onWelcome,
  onDone,
}: {
  code: string;
  onWelcome: (welcome: Welcome) => void;
  onDone: () => void;
}) {
  const [endsSharing, setEndsSharing] = useState(false);
  const invitation = useLoad(async () => {
    const [found, uses, shared] = await Promise.all([
      api.call('inspectInvitation', { code }),
      listUses(),
      sharedDevice(),
    ]);
    return { ...found, uses, shared, offers: offersOf(uses) };
  });

  async function onAccepted({ signedIn, gestures, recoveryCodes }: Accepted): Promise<void> {
    const { uses = [], enrolled = false } = invitation.value ?? {};
    // The company's provider can add a device to an account too, but that ends no session.
    const isRecovery = enrolled && !signedIn.amr.includes('fed');
    const welcome = { code, personId: signedIn.person.id, gestures, recoveryCodes, isRecovery };
    const hasWelcome = gestures.length > 0 || recoveryCodes.length > 0 || isRecovery;
    if (hasWelcome) keepWelcome(welcome);
    // A practice comes before the codes, and the tab may be closed there.
    if (recoveryCodes.length) await remember(signedIn, { missedCodes: true });
    await enterBrowser(signedIn);
    if (enrolled) await noteWayIn(await callAsIs('getAccount'), uses);
    await settleKey();
    if (hasWelcome) onWelcome(welcome);
    else onDone();
  }

  const isSpent = isProblem(invitation.error, 'bad-code', 'bad-request');
  // This very browser may have spent it, and never have had the answer.
  const resumed = useLoad(async () => {
    if (!isSpent) return undefined;
    if (!(await hasPendingKey())) return false;
    await onAccepted(await bindDevice((device) => api.call('acceptInvitation', { code, device })));
    return true;
  }, [isSpent]);

  if (isSpent) {
    if (resumed.value !== false && !resumed.error) return <Spinner />;
    return (
      <Screen icon={Unlink} {...t.invitation.spent}>
        <a class="button primary" href="/">
          {t.shell.toSignIn}
        </a>
      </Screen>
    );
  }
  return (
    <Loaded of={invitation}>
      {(found) =>
        found.shared && !endsSharing ? (
          <SharedInvitation {...found} code={code} device={found.shared} onMakePersonal={() => setEndsSharing(true)} />
        ) : found.sharedOnly ? (
          <Screen {...t.firstTime.elsewhere} />
        ) : (
          <Accept {...found} {...{ code, endsSharing, onAccepted }} />
        )
      }
    </Loaded>
  );
}
