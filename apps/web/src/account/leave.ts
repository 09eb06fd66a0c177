import type { SignedIn } from '@paraph/client';
import { forgetDevice } from '../devices/known-devices';
import { dropSession } from '../session/stored-session';
import { tellOtherTabs } from '../session/tabs';

/** The server no longer knows this person's key here, so the browser forgets it and their name too. */
export async function leaveForGood(person: SignedIn['person']): Promise<void> {
  dropSession();
  await forgetDevice({ person });
  tellOtherTabs({});
  location.assign('/');
}
