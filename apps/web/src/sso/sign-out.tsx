import { LogOut } from 'lucide-preact';
import { isProblem } from '../api';
import { clientOf, knownDevices, type KnownDevice } from '../devices/known-devices';
import { dropSession } from '../session/stored-session';
import * as t from '../text';
import { Action } from '../ui/action';
import { Quiet } from '../ui/choice';
import { Screen } from '../ui/screen';
import { submit, type View } from './request';

const signOutOf = (device: KnownDevice): Promise<void> =>
  clientOf(device)
    .signOut()
    .catch((error: unknown) => {
      if (!isProblem(error, 'unknown-device')) throw error;
    });

/** The browser's keys sign out as well as its cookie, which a shared device never has. */
export function SignOut({ form }: View<'sign-out'>) {
  const { stay, ...words } = t.sso.signOut;
  async function signOut(): Promise<void> {
    await Promise.all((await knownDevices()).map(signOutOf));
    dropSession();
    submit(form, { logout: 'yes' });
  }
  return (
    <Screen icon={LogOut} {...words}>
      <Action class="primary" run={signOut}>
        {t.shell.signOut}
      </Action>
      <Quiet onClick={() => history.back()}>{stay}</Quiet>
    </Screen>
  );
}
