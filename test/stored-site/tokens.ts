import { KeyObject } from 'node:crypto';
import { Device } from '@paraph/client';

/** Calls the token endpoint, and throws its error. */
export async function requestTokens({ url }: { url: string }, fields: Record<string, string>) {
  const response = await fetch(`${url}/oidc/token`, { method: 'POST', body: new URLSearchParams(fields) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** What a stored site's folder holds of a device. */
export const identityOf = ({ identity }: Device) => ({
  id: identity.id,
  key: KeyObject.from(identity.key).export({ format: 'jwk' }),
});

/** A device from what a stored site's folder holds of it. */
export async function deviceOf(
  { url }: { url: string },
  { id, key }: { id: string; key: JsonWebKey },
): Promise<Device> {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256' };
  return new Device(url, { id, key: await crypto.subtle.importKey('jwk', key, algorithm, false, ['sign']) });
}
