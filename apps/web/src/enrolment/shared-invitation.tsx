import type { Response } from '@paraph/client';
import type { MethodName } from '@paraph/contracts';
import { Monitor } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { isProblem, type Use } from '../api';
import { clientOf, type KnownDevice } from '../devices/known-devices';
import { useIdle } from '../sign-in/use-idle';
import { gestureOf } from '../sign-in/ways';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Form } from '../ui/form';
import { Loaded, useLoad } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { ABANDONED_ENROLMENT_MS, KioskEnrolment } from './kiosk-enrolment';
import { NewPasswordField } from './new-password-field';

interface Props extends Response<'inspectInvitation'> {
  code: string;
  device: KnownDevice;
  uses: Use[];
  onMakePersonal: () => void;
}

/** Leaves no entry in the history, which would hold the invitation's code. */
const leave = (method?: MethodName): void => location.replace(method ? `/?method=${method}` : '/');

/** An invitation that is opened on a shared device enrols for shared use only. Just an admin can end the sharing. */
export function SharedInvitation({ code, device, uses, person, gestures: held, admin, onMakePersonal }: Props) {
  const client = clientOf(device);
  const offer = useLoad(() => client.challenge());
  const [byPassword, setByPassword] = useState(false);
  useIdle(true, ABANDONED_ENROLMENT_MS, leave);

  const makePersonal = admin && <Quiet onClick={onMakePersonal}>{t.sharing.makePersonal}</Quiet>;
  const stop = (words: { title: string; lead: string }) => (
    <Screen icon={Monitor} {...words}>
      <button class="primary" onClick={() => leave()}>
        {t.shell.toSignIn}
      </button>
      {makePersonal}
    </Screen>
  );
  if (isProblem(offer.error, 'unknown-device')) return stop(t.kiosk.removed);
  if (!person) return stop(t.kiosk.notHere);
  const name = person.name ?? person.username;

  return (
    <Loaded of={offer}>
      {(challenge) => {
        const takesPassword = challenge.methods.includes('password');
        const takesGesture = challenge.methods.some((way) => gestureOf(way, uses));
        if (!takesGesture && !takesPassword) return stop(t.kiosk.notHere);
        if (byPassword || !takesGesture) {
          return (
            <Screen title={t.kiosk.hello(name)} lead={t.sharing.passwordLead}>
              <Form
                submit={t.shell.next}
                onSubmit={({ text }) =>
                  client.acceptInvitation({ code, password: text('password') }).then(() => leave())
                }
              >
                <NewPasswordField />
              </Form>
              <div class="links">
                {makePersonal}
                <Quiet onClick={takesGesture ? () => setByPassword(false) : () => leave()}>{t.shell.back}</Quiet>
              </div>
            </Screen>
          );
        }
        return (
          <KioskEnrolment
            {...{ name, uses, challenge, held }}
            save={(gestures) => client.acceptInvitation({ code, gestures, consent: true })}
            onDone={leave}
          >
            {takesPassword && <Quiet onClick={() => setByPassword(true)}>{t.invitation.usePassword}</Quiet>}
            {makePersonal}
          </KioskEnrolment>
        );
      }}
    </Loaded>
  );
}
