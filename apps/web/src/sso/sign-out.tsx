import { LogOut } from 'lucide-preact';
import { signOutBrowser } from '../session/browser-session';
import * as t from '../text';
import { Action } from '../ui/action';
import { Quiet } from '../ui/choice';
import { Screen } from '../ui/screen';
import { submit, type View } from './request';

/** The browser's keys sign out as well as its cookie, which a shared device never has. */
export function SignOut({ form }: View<'sign-out'>) {
  const { stay, ...words } = t.sso.signOut;
  async function signOut(): Promise<void> {
    await signOutBrowser();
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
