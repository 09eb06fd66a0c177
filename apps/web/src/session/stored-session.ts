import type { SignedIn } from '@paraph/client';

export type StoredSession = Pick<SignedIn, 'session' | 'person' | 'deviceId' | 'addSamples'>;

const KEY = 'session';

/** It lasts as long as the tab. */
export function keepSession({ session, person, deviceId, addSamples }: SignedIn): void {
  sessionStorage.setItem(KEY, JSON.stringify({ session, person, deviceId, addSamples }));
}

export function storedSession(): StoredSession | undefined {
  const text = sessionStorage.getItem(KEY);
  return text ? (JSON.parse(text) as StoredSession) : undefined;
}

export const dropSession = (): void => sessionStorage.removeItem(KEY);
