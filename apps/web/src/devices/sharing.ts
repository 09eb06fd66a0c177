// A browser is personal or shared, never both.
import type { SignedIn } from '@paraph/client';
import { usernameKey } from '@paraph/contracts';
import { base64url } from 'jose';
import { endCookie } from '../session/cookie';
import { dropSession } from '../session/stored-session';
import { tellOtherTabs } from '../session/tabs';
import {
  bindDevice,
  discardDevice,
  discardedKeys,
  remember,
  retireDiscarded,
  sharedDevice,
  storedDevices,
  type KnownDevice,
} from './known-devices';

export const hashOf = async (text: string): Promise<string> =>
  base64url.encode(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))));

const ownerHashOf = (username: string): Promise<string> => hashOf(usernameKey(username));

export const isFormerOwner = async ({ formerOwners = [] }: KnownDevice, username: string): Promise<boolean> =>
  formerOwners.includes(await ownerHashOf(username.trim()));

export const ownersOf = (devices: KnownDevice[]): SignedIn['person'][] => devices.flatMap(({ person }) => person ?? []);

/**
 * Removes everything personal from a shared browser, and says whether there was anything. The names go at once. If the
 * server cannot be told, this throws, and the next call finishes the job.
 */
export async function removePersonal(): Promise<boolean> {
  // A browser that stores nothing has no keys.
  const devices = await storedDevices().catch(() => []);
  const shared = devices.find(({ person }) => !person);
  if (!shared) return false;
  dropSession();
  const personal = devices.filter((device) => device !== shared);
  if (personal.length) {
    const owners = await Promise.all(ownersOf(personal).map(({ username }) => ownerHashOf(username)));
    await remember(shared, { formerOwners: [...new Set([...(shared.formerOwners ?? []), ...owners])] });
    await Promise.all(personal.map(discardDevice));
    sessionStorage.clear();
    tellOtherTabs('kind-changed');
  }
  if (!(await discardedKeys()).length) return false;
  await endCookie();
  await retireDiscarded();
  return true;
}

/** Binds a personal key in place of the shared one. If that fails, the browser stays shared. */
export const bindInsteadOfSharing: typeof bindDevice = async (...request) => {
  const answer = await bindDevice(...request);
  const shared = await sharedDevice();
  if (shared) {
    await discardDevice(shared);
    tellOtherTabs('kind-changed');
  }
  return answer;
};
