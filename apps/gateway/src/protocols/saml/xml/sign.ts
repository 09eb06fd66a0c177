// Signs Paraph's own messages (SAML Core, 5.4). `xml-crypto` does the canonicalisation and builds the signature.
import type { KeyObject } from 'node:crypto';
import { SignedXml } from 'xml-crypto';
import { ENVELOPED, EXCLUSIVE_C14N, RSA_SHA256, SHA256 } from '../names';
import { element, protectLineBreaks, type Xml } from './write';

export interface Signer {
  key: KeyObject;
  /** In base64. */
  certificate: string | null;
}

/** The message must have an ID, and begin with its Issuer. */
export function signed({ markup }: Xml, { key, certificate }: Signer): Xml {
  const signature = new SignedXml({
    privateKey: key,
    signatureAlgorithm: RSA_SHA256,
    canonicalizationAlgorithm: EXCLUSIVE_C14N,
    // Given the certificate as `publicCert`, the library would parse it again for each signature.
    getKeyInfoContent: () => element('ds:X509Data', {}, element('ds:X509Certificate', {}, certificate ?? '')).markup,
  });
  signature.addReference({ xpath: '/*', transforms: [ENVELOPED, EXCLUSIVE_C14N], digestAlgorithm: SHA256 });
  signature.computeSignature(markup, { prefix: 'ds', location: { reference: '/*/*[1]', action: 'after' } });
  // The library writes the document anew, with the characters themselves in place of their references.
  return { markup: protectLineBreaks(signature.getSignedXml()) };
}
