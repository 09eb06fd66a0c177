// Takes an app's message off the wire (SAML Bindings, 3.2, 3.4 and 3.5), and checks that it is the app's.
import { verify, type KeyObject } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { Problem, type SamlSettings } from '@paraph/contracts';
import { attributeOf, childAt, isNamed, malformed, parseXml, quoted, textOf, type Element } from '../xml/read';
import { hashOf, publicKeyOf, signatureOf, verified } from '../xml/signatures';

/** A signed request with its certificate takes about 4 kB and 70 tags and attributes. */
export const MESSAGE_LIMITS = { bytes: 64 * 1024, markup: 250, relayStateBytes: 2048 } as const;

export interface Received {
  /** Nobody has vouched for it yet. */
  message: Element;
  relayState?: string;
  /** Set if a browser carried it. By SOAP it comes straight from the app. */
  isFromBrowser?: boolean;
  /** Set if it is signed. Gives the message as one of the keys signed it, or nothing. */
  verify?: (keys: KeyObject[]) => Element | undefined;
}

export const tooLarge = (): Problem =>
  new Problem('too-large', `A SAML message may take ${MESSAGE_LIMITS.bytes} bytes`);

const parse = (xml: string): Element => parseXml(xml, MESSAGE_LIMITS.markup);

/** An app that does not escape its base64 has each plus read as a space. */
const bytesOf = (base64: string): Buffer => Buffer.from(base64.replaceAll(' ', '+'), 'base64');

/** Only the redirect binding calls for DEFLATE, but widely used libraries compress what they post too. */
function xmlOf(encoded: string): string {
  const bytes = bytesOf(encoded);
  if (bytes.length > MESSAGE_LIMITS.bytes) throw tooLarge();
  try {
    return inflateRawSync(bytes, { maxOutputLength: MESSAGE_LIMITS.bytes }).toString();
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    if (bytes.toString().trimStart().startsWith('<')) return bytes.toString();
    throw malformed('The SAML message is not XML in base64, with or without DEFLATE');
  }
}

function withOwnSignature(document: string, message: Element): Received {
  const signature = signatureOf(message);
  if (!signature) return { message };
  return {
    message,
    verify(keys) {
      const covered = verified(document, signature, keys);
      return covered ? parse(covered) : undefined;
    },
  };
}

const FIELDS = ['SAMLRequest', 'SAMLResponse', 'RelayState', 'SigAlg', 'Signature'] as const;

/** Each field's value, and the pair exactly as it was sent, which is what a redirect's signature covers. */
function fieldsOf(form: string): Partial<Record<(typeof FIELDS)[number], { value: string; pair: string }>> {
  const pairs = form.split('&');
  return Object.fromEntries(
    FIELDS.flatMap((name) => {
      const found = pairs.filter((pair) => pair.startsWith(`${name}=`));
      if (found.length > 1) throw malformed(`${name} is given twice`);
      return found.map((pair) => [name, { pair, value: new URLSearchParams(pair).get(name) ?? '' }] as const);
    }),
  );
}

/** From a query or a posted form, still encoded. */
export function receiveForm(form: string): Received {
  const { SAMLRequest, SAMLResponse, RelayState, SigAlg, Signature } = fieldsOf(form);
  const field = SAMLRequest ?? SAMLResponse;
  if (!field) throw malformed('There is no SAML message here. Begin at the app, and it will send you with one');
  if (SAMLRequest && SAMLResponse) throw malformed('There is both a SAMLRequest and a SAMLResponse');
  const relayState = RelayState?.value;
  // Measured as it will be carried, where a control character takes six.
  if (Buffer.byteLength(JSON.stringify(relayState ?? '')) - 2 > MESSAGE_LIMITS.relayStateBytes) {
    throw new Problem('too-large', `RelayState may take ${MESSAGE_LIMITS.relayStateBytes} bytes`);
  }
  const xml = xmlOf(field.value);
  const received = { ...withOwnSignature(xml, parse(xml)), relayState, isFromBrowser: true };
  if (!Signature?.value) return received;

  const covered = Buffer.from([field, RelayState, SigAlg].flatMap((each) => each?.pair ?? []).join('&'));
  const isBy = (key: KeyObject): boolean => verify(hashOf(SigAlg?.value), covered, key, bytesOf(Signature.value));
  return { ...received, verify: (keys) => (keys.some(isBy) ? received.message : undefined) };
}

export function receiveSoap(xml: string): Received {
  const envelope = parse(xml);
  const contents = isNamed(envelope, 'soap:Envelope') ? [...(childAt(envelope, 'soap:Body')?.children ?? [])] : [];
  if (contents.length !== 1) throw malformed('That is not a SOAP 1.1 envelope with one message');
  return withOwnSignature(xml, contents[0]);
}

export function issuerOf(message: Element): string {
  const issuer = textOf(childAt(message, 'saml:Issuer'));
  if (!issuer) throw malformed('The SAML message has no Issuer');
  return issuer;
}

/** A query, a last slash or a default port does not make another address. */
function isSameEndpoint(given: string, endpoint: string): boolean {
  const url = URL.parse(given);
  return url !== null && url.origin + url.pathname.replace(/\/$/, '') === endpoint;
}

/** A message that is as authentic as its app's settings ask. */
export interface Checked {
  id: string;
  message: Element;
  isSigned: boolean;
}

/** A signature counts only where the app has a certificate, and there it must be right even if none is required. */
export function check(received: Received, app: SamlSettings, endpoint: string): Checked {
  const isSigned = Boolean(received.verify && app.certificates.length);
  const isLogout = isNamed(received.message, 'samlp:LogoutRequest');
  // Many apps sign only what `AuthnRequestsSigned` speaks of, and a refused logout would leave the session to the next person.
  if (!isSigned && app.requireSignedRequests && !isLogout)
    throw malformed('This app must sign its sign-in requests, and this one is not signed');
  const message = isSigned ? received.verify?.(app.certificates.map(publicKeyOf)) : received.message;
  if (!message || message.localName !== received.message.localName || issuerOf(message) !== app.entityId) {
    throw malformed("The signature does not match the message, or any of the app's certificates");
  }

  if (attributeOf(message, 'Version') !== '2.0') throw malformed('The message is not of SAML 2.0');
  const id = attributeOf(message, 'ID');
  if (!id || !/^[^\s\p{C}]{1,256}$/u.test(id)) throw malformed('The SAML message needs an ID of up to 256 characters');
  // Bindings, 3.4.5.2 and 3.5.5.2: a signed message that a browser carries must say whom it is for, so that one which was
  // meant for another provider does not work here.
  const destination = attributeOf(message, 'Destination');
  if (destination && !isSameEndpoint(destination, endpoint)) {
    throw malformed(`The message's Destination is ${quoted(destination)}, and must be ${endpoint}`);
  }
  const isUnaddressed = isSigned && received.isFromBrowser && !destination;
  if (isUnaddressed && !isLogout) throw malformed(`A signed message needs a Destination, which must be ${endpoint}`);
  // A logout is again not refused. It goes on as an unsigned one, which takes a session index or the person's word.
  return { id, message, isSigned: isSigned && !isUnaddressed };
}
