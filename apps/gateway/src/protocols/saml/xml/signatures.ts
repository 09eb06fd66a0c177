// Checks apps' XML signatures, within the profile of SAML Core, 5.4. `xml-crypto` does the canonicalisation and the cryptography.
import { X509Certificate, type KeyObject } from 'node:crypto';
import { SignedXml } from 'xml-crypto';
import { RSA_SHA256, SHA256 } from '../names';
import { attributeOf, childAt, childrenAt, descendants, malformed, quoted, type Element } from './read';

/** What an app may sign with, and each one's hash. */
const HASHES: Partial<Record<string, string>> = {
  [RSA_SHA256]: 'sha256',
  'http://www.w3.org/2001/04/xmldsig-more#rsa-sha512': 'sha512',
};

const DIGESTS = [SHA256, 'http://www.w3.org/2001/04/xmlenc#sha512'];

const refuseAlgorithm = (algorithm: string): never => {
  throw malformed(`The signature uses ${quoted(algorithm)}. Set the app to sign with RSA and SHA-256`);
};

export const hashOf = (algorithm = ''): string =>
  (Object.hasOwn(HASHES, algorithm) && HASHES[algorithm]) || refuseAlgorithm(algorithm);

export const publicKeyOf = (certificate: string): KeyObject =>
  new X509Certificate(Buffer.from(certificate, 'base64')).publicKey;

/** A message's own signature, if it has one. One that lies elsewhere, or covers anything else, is a wrapping attack. */
export function signatureOf(message: Element): Element | undefined {
  const [signature, ...others] = descendants(message, 'ds:Signature') as (Element | undefined)[];
  if (!signature) return undefined;
  const references = descendants(signature, 'ds:Reference');
  const coversMessage =
    references.length === 1 && references[0].getAttribute('URI') === `#${message.getAttribute('ID')}`;
  if (others.length || signature.parentNode !== message || !coversMessage || childAt(signature, 'ds:Object')) {
    throw malformed('The signature is not one that covers this message and nothing else');
  }
  return signature;
}

function requireProfile(signature: Element): void {
  const algorithmsAt = (...path: `ds:${string}`[]): string[] =>
    childrenAt(signature, 'ds:SignedInfo', ...path).map((found) => attributeOf(found, 'Algorithm') ?? '');
  algorithmsAt('ds:SignatureMethod').forEach((algorithm) => hashOf(algorithm));
  for (const digest of algorithmsAt('ds:Reference', 'ds:DigestMethod')) {
    if (!DIGESTS.includes(digest)) refuseAlgorithm(digest);
  }
  // Each transform costs another pass over the message, and each prefix that one lists adds to that pass.
  const transforms = descendants(signature, 'ds:Transform');
  if (transforms.length > 2) throw malformed('The signature has more transforms than SAML allows');
  const prefixLists = [...signature.getElementsByTagNameNS('*', 'InclusiveNamespaces')].map((list) =>
    list.getAttribute('PrefixList'),
  );
  if (prefixLists.join().length > 500) throw malformed('The signature lists too many namespace prefixes');
}

/**
 * The XML that the signature covers, if one of the keys made it. Only that may be read afterwards, and never the document
 * that it came in. A key that the message itself offers is ignored.
 */
export function verified(document: string, signature: Element, keys: KeyObject[]): string | undefined {
  requireProfile(signature);
  for (const publicCert of keys) {
    const checker = new SignedXml({ publicCert, getCertFromKeyInfo: () => null });
    try {
      checker.loadSignature(signature as unknown as Node);
      // It answers false for a wrong digest, which no other key would put right, and throws for a wrong key.
      return checker.checkSignature(document) ? checker.getSignedReferences()[0] : undefined;
    } catch {
      continue;
    }
  }
  return undefined;
}
