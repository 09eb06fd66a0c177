import { Injectable } from '@nestjs/common';
import type { Logout } from '@paraph/store';
import { IdentityProvider } from './identity-provider';
import { logoutRequest } from './messages/compose';
import { confirmsLogout } from './messages/logout';
import { MESSAGE_LIMITS, receiveSoap, tooLarge } from './messages/receive';
import { inSoapEnvelope, SOAP_TYPE } from './messages/send';
import { signed } from './xml/sign';

async function boundedTextOf({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MESSAGE_LIMITS.bytes) throw tooLarge();
  }
  return bytes.toString();
}

/** Tells an app of a session's end with no browser (SAML Bindings, 3.2). */
@Injectable()
export class SoapLogout {
  constructor(private readonly provider: IdentityProvider) {}

  /** The app may have been deleted by now, so all but its choice of key comes with the logout. */
  async send({ clientId, uri, saml }: Logout, signal: AbortSignal): Promise<void> {
    if (!saml) throw new Error('The logout names nobody');
    const signer = await this.provider.signerFor(await this.provider.findApp(clientId));
    const message = logoutRequest({ issuer: this.provider.entityId, destination: uri }, saml);
    const response = await fetch(uri, {
      method: 'POST',
      headers: { 'content-type': SOAP_TYPE, soapaction: '"http://www.oasis-open.org/committees/security"' },
      body: inSoapEnvelope(signed(message, signer)),
      redirect: 'error',
      signal,
    });
    const answer = await boundedTextOf(response);
    if (!response.ok) throw new Error(`It answered with status ${response.status}`);
    if (!confirmsLogout(receiveSoap(answer).message))
      throw new Error('Its answer does not say that the session has ended');
  }
}
