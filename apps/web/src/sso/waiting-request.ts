// An app's request expires, and a kiosk's page stays open for days. So the page makes the same request again in time.
import { SSO_VIEW_ID, type SsoView, type WaitingRequest } from '@paraph/contracts';
import { useEffect, useState } from 'preact/hooks';

/** The request that this tab last showed. It outlives a reload, and a trip to the company's provider. */
interface KeptRequest extends Omit<WaitingRequest, 'expiresInMs'> {
  path: string;
  expiresAtMs: number;
}

const KEY = 'request';
const RENEW_BEFORE_MS = 2 * 60_000;
/** A timer does not run while its computer sleeps, so the page looks at the clock. */
const CHECK_EVERY_MS = 5000;

export const viewIn = (page: Document): SsoView =>
  JSON.parse(page.getElementById(SSO_VIEW_ID)?.textContent ?? '') as SsoView;

export function keepRequest({ app, restartUrl, homeUrl, expiresInMs }: WaitingRequest): void {
  const kept: KeptRequest = {
    app,
    restartUrl,
    homeUrl,
    path: location.pathname,
    expiresAtMs: Date.now() + expiresInMs,
  };
  sessionStorage.setItem(KEY, JSON.stringify(kept));
}

/** The request that this page is for, if this tab has shown it. */
export function keptRequest(): KeptRequest | undefined {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as KeptRequest | null;
  return kept?.path === location.pathname ? kept : undefined;
}

export const dropRequest = (): void => sessionStorage.removeItem(KEY);

/** Puts a new request in the old one's place, without disturbing whoever is signing in. Says whether it could. */
export async function renewRequest(): Promise<boolean> {
  const kept = keptRequest();
  const response = kept?.restartUrl ? await fetch(kept.restartUrl).catch(() => undefined) : undefined;
  // The app has been deleted or changed, so asking again is of no use.
  if (response?.status === 400) sessionStorage.setItem(KEY, JSON.stringify({ ...kept, restartUrl: undefined }));
  if (!response?.ok) return false;
  const view = viewIn(new DOMParser().parseFromString(await response.text(), 'text/html'));
  if (view.page !== 'sign-in') return false;
  history.replaceState(history.state, '', response.url);
  keepRequest(view);
  return true;
}

/** Keeps the page's request alive. Says whether it has expired and cannot be made again. */
export function useHasExpired(): boolean {
  const [hasExpired, setHasExpired] = useState(false);
  useEffect(() => {
    let isRenewing = false;
    const timer = setInterval(() => {
      const kept = keptRequest();
      if (!kept || isRenewing) return;
      const leftMs = kept.expiresAtMs - Date.now();
      if (!kept.restartUrl) setHasExpired(leftMs <= 0);
      else if (leftMs < RENEW_BEFORE_MS) {
        isRenewing = true;
        void renewRequest().finally(() => (isRenewing = false));
      }
    }, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return hasExpired;
}
