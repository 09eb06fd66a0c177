import { generateKeyPairSync } from 'node:crypto';
import { readAppMetadata } from '../../../apps/gateway/src/protocols/saml/app-metadata';
import type { SamlApp } from '../../../apps/gateway/src/protocols/saml/identity-provider';
import { readAuthnRequest } from '../../../apps/gateway/src/protocols/saml/messages/authn-request';
import { confirmsLogout, readLogoutRequest } from '../../../apps/gateway/src/protocols/saml/messages/logout';
import {
  check,
  receiveForm,
  receiveSoap,
  type Received,
} from '../../../apps/gateway/src/protocols/saml/messages/receive';
import { BINDINGS, NAMESPACES, RSA_SHA256 } from '../../../apps/gateway/src/protocols/saml/names';
import { signed } from '../../../apps/gateway/src/protocols/saml/xml/sign';
import { requireStorable, unlessRefused } from '../target';

const [ENDPOINT, CONSUMER] = ['https://sso.example.org/saml/sso', 'https://app.example.org/acs'];
const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
const APP = {
  id: 'app',
  redirectUris: [CONSUMER],
  saml: { entityId: 'urn:app', certificates: [], consumerIndexes: { 1: CONSUMER } },
} as unknown as SamlApp;

const message = (name: string, content: string): string =>
  `<p:${name} xmlns:p="${NAMESPACES.samlp}" xmlns="${NAMESPACES.saml}" ID="_1" Version="2.0" Destination="${ENDPOINT}"
  AssertionConsumerServiceIndex="1"><Issuer>urn:app</Issuer>${content}</p:${name}>`;
const REQUEST = message(
  'AuthnRequest',
  `<Subject><NameID>a&#100;a&#x1F600;</NameID></Subject><p:NameIDPolicy Format="x"/><p:RequestedAuthnContext Comparison="minimum">
  <AuthnContextClassRef>y</AuthnContextClassRef></p:RequestedAuthnContext>`,
);
const LOGOUT = message(
  'LogoutRequest',
  '<NameID>&#xD7FF;<!--b--></NameID><p:SessionIndex><![CDATA[1]]></p:SessionIndex>',
);
const posted = (xml: Buffer | string): string =>
  `SAMLRequest=${encodeURIComponent(Buffer.from(xml).toString('base64'))}`;

export const seeds = [
  REQUEST,
  signed({ markup: LOGOUT }, { key: privateKey, certificate: 'AAAA' }).markup,
  `${posted(LOGOUT)}&RelayState=a%01&SigAlg=${encodeURIComponent(RSA_SHA256)}&Signature=AAAA`,
  `<Envelope xmlns="${NAMESPACES.soap}"><Body>${LOGOUT}</Body></Envelope>`,
  `<EntityDescriptor xmlns="${NAMESPACES.md}" entityID="urn:&#97;pp"><SPSSODescriptor protocolSupportEnumeration="${NAMESPACES.samlp}">
  <SingleLogoutService Binding="${BINDINGS.post}" Location="${CONSUMER}"/><NameIDFormat>x</NameIDFormat>
  <AssertionConsumerService Binding="${BINDINGS.post}" Location="${CONSUMER}?&#97;" index="1"/><ServiceName>&#xD7FF;</ServiceName>
  <RequestedAttribute Name="mail"/></SPSSODescriptor></EntityDescriptor>`,
];

function read(received: Received): unknown {
  unlessRefused(() => received.verify?.([publicKey]));
  const { message } = check(received, APP.saml, ENDPOINT);
  return [confirmsLogout(message), readLogoutRequest(message), readAuthnRequest(message, APP)];
}

/** The input is read as a form, as the XML inside one, as a SOAP envelope and as metadata. */
export function fuzz(input: Buffer): void {
  const text = input.toString();
  requireStorable([
    unlessRefused(() => read(receiveForm(text.startsWith('<') ? posted(input) : text))),
    text.includes('Envelope') && unlessRefused(() => read(receiveSoap(text))),
    text.includes('Descriptor') && unlessRefused(() => readAppMetadata(text)),
  ]);
}
