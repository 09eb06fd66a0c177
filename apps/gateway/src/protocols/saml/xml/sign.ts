// Signs Paraph's own messages (SAML Core, 5.4). It works on the elements as they were built: `xml-crypto` would parse and
// copy each message first, which takes several times as long as the signature itself.
import { createHash, sign, type KeyObject } from 'node:crypto';
import { ENVELOPED, EXCLUSIVE_C14N, RSA_SHA256, SHA256 } from '../names';
import { canonical } from './canonical';
import { declaring, element, type Xml } from './write';

export interface Signer {
  key: KeyObject;
  /** In base64. */
  certificate: string | null;
}

function signedInfoOf(message: Xml): Xml {
  const transforms = [ENVELOPED, EXCLUSIVE_C14N].map((Algorithm) => element('ds:Transform', { Algorithm }));
  const reference = element(
    'ds:Reference',
    { URI: `#${message.attributes.ID}` },
    element('ds:Transforms', {}, ...transforms),
    element('ds:DigestMethod', { Algorithm: SHA256 }),
    element('ds:DigestValue', {}, createHash('sha256').update(canonical(message)).digest('base64')),
  );
  return element(
    'ds:SignedInfo',
    {},
    element('ds:CanonicalizationMethod', { Algorithm: EXCLUSIVE_C14N }),
    element('ds:SignatureMethod', { Algorithm: RSA_SHA256 }),
    reference,
  );
}

/** The message must have an ID, and begin with its Issuer. */
export function signed(message: Xml, { key, certificate }: Signer): Xml {
  const signedInfo = signedInfoOf(message);
  const signature = element(
    'ds:Signature',
    declaring('ds'),
    signedInfo,
    element('ds:SignatureValue', {}, sign('sha256', Buffer.from(canonical(signedInfo)), key).toString('base64')),
    element('ds:KeyInfo', {}, element('ds:X509Data', {}, element('ds:X509Certificate', {}, certificate ?? ''))),
  );
  const [issuer, ...rest] = message.content;
  return element(message.name, message.attributes, issuer, signature, ...rest);
}
