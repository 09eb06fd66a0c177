import { generateKeyPairSync } from 'node:crypto';
import { SAML } from '@node-saml/node-saml';
import { assertion, authnResponse } from '../messages/compose';
import { childAt, parseXml } from './read';
import { signed } from './sign';
import { verified } from './signatures';

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const signer = { key: privateKey, certificate: 'AAAA' };

function responseWith(text) {
  const heading = { issuer: text, destination: text, inResponseTo: text };
  const statements = {
    subject: { entityId: text, nameId: text, nameIdFormat: text, sessionIndex: text },
    signedInAt: new Date(),
    authnContextClass: text,
    attributes: { [text]: [text, ''], none: [] },
  };
  return signed(authnResponse(heading, { code: 'Success' }, signed(assertion(heading, statements), signer)), signer)
    .markup;
}

/** Whether `xml-crypto` accepts the response's signature, and the assertion's. */
function verdictsOn(markup) {
  const response = parseXml(markup, 1000);
  return [response, childAt(response, 'saml:Assertion')].map(
    (each) => verified(markup, childAt(each, 'ds:Signature'), [publicKey]) !== undefined,
  );
}

const app = new SAML({
  issuer: 'urn:app',
  callbackUrl: 'https://app.example/acs',
  idpCert: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
  audience: false,
});

it.each([
  'plain',
  `<a b="c">&amp;'`,
  ' \t\r\n \r ',
  'a\u0085b\u2028c\u2029d',
  'Zoë 李 😀',
  '\u0000\ud800\uffff',
  ']]>',
  '$& $1',
])('makes signatures that an app accepts, around %j', async (text) => {
  const markup = responseWith(text);
  expect(verdictsOn(markup)).toEqual([true, true]);
  const SAMLResponse = Buffer.from(markup).toString('base64');
  await expect(app.validatePostResponseAsync({ SAMLResponse })).resolves.toMatchObject({ loggedOut: false });
});

it('makes signatures that a change breaks', () => {
  expect(verdictsOn(responseWith('nurse').replace('nurse</saml:NameID>', 'admin</saml:NameID>'))).toEqual([
    false,
    false,
  ]);
});
