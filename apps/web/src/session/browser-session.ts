// One person is in a browser at a time: on its pages, in its other tabs, and in the apps that it opens.
import type { SignedIn } from '@paraph/client';
import { SSO_VIEW_ID } from '@paraph/contracts';
import { clientOf, ignoreUnknownDevice, knownDevices, retireDiscarded } from '../devices/known-devices';
import { endCookie, setCookie } from './cookie';
import { dropSession, keepSession, storedSession } from './stored-session';
import { tellOtherTabs } from './tabs';

/** On such a page, answering the app's request is what sets the cookie. */
export const isAppRequest = (): boolean => document.getElementById(SSO_VIEW_ID) !== null;

/** Whether a sign-in opens the account's pages. */
export const opensAccount = ({ acr, amr }: SignedIn): boolean => acr === 'personal' && !amr.includes('drawn-code');

async function signOutAllBut(deviceId?: string): Promise<void> {
  const others = (await knownDevices()).filter(({ id }) => id !== deviceId);
  await Promise.all(others.map((device) => clientOf(device).signOut().catch(ignoreUnknownDevice)));
  await retireDiscarded();
}

/** Makes a sign-in this browser's. */
export async function enterBrowser(signedIn: SignedIn): Promise<void> {
  if (opensAccount(signedIn)) keepSession(signedIn);
  else if (storedSession()?.deviceId !== signedIn.deviceId) dropSession();
  await signOutAllBut(signedIn.deviceId);
  tellOtherTabs({ deviceId: signedIn.deviceId });
  if (!isAppRequest()) await setCookie(signedIn.session);
}

/** It goes by the keys, which work whatever has become of the tab's own sign-in. If it throws, someone may still be in. */
export async function signOutBrowser(): Promise<void> {
  await signOutAllBut();
  await endCookie();
  dropSession();
  tellOtherTabs({});
}
