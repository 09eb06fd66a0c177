import type { Api } from '@paraph/client';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api';
import type { Terms } from '../sign-in/sign-in-props';
import { storedSession, type StoredSession } from './stored-session';

export interface Session extends Omit<StoredSession, 'session'> {
  /** Calls the API as this person. If that takes a fresher or stronger sign-in, it asks for one in place and carries on. */
  call: Api['call'];
  /** The same, where the page knows what a stronger sign-in must meet. */
  callOn: (terms: Terms) => Api['call'];
  /** Asks for a sign-in by gesture on these terms, and throws if the person declines. */
  signInAgain: (terms: Terms) => Promise<void>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('useSession works only within SignedInOnly');
  return session;
}

/** Calls the API with the tab's latest sign-in, and asks nothing of the person. */
export const callAsIs: Api['call'] = (name, ...request) =>
  api.as(storedSession()?.session ?? '').call(name, ...request);
