import { createPrivateKey, sign } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { generate } from 'selfsigned';
import { RSA_SHA256 } from '../names';
import { attributeOf } from '../xml/read';
import { signed } from '../xml/sign';
import { check, receiveForm, receiveSoap } from './receive';

const ENDPOINT = 'https://sso.example.com/saml/sso';
let own, stranger;

async function newSigner() {
  const made = await generate([{ name: 'commonName', value: 'A test app' }], { keySize: 2048, algorithm: 'sha256' });
  return { key: createPrivateKey(made.private), certificate: made.cert.replace(/-----.*?-----|\s/g, '') };
}
beforeAll(async () => void ([own, stranger] = await Promise.all([newSigner(), newSigner()])));

const request = ({ id = '_1', to = ENDPOINT, attributes = '', issuer = 'urn:app', content = '' } = {}) =>
  `<p:AuthnRequest xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" ID="${id}" Version="2.0" ${to && `Destination="${to}"`} ${attributes}>` +
  `<Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">${issuer}</Issuer>${content}</p:AuthnRequest>`;
const signedXml = (xml = request(), signer = own) => signed({ markup: xml }, signer).markup;
const signatureIn = (xml) => /<ds:Signature .*<\/ds:Signature>/.exec(xml)[0];

const posted = (xml) => `SAMLRequest=${encodeURIComponent(Buffer.from(xml).toString('base64'))}`;
const redirected = (xml) => posted(deflateRawSync(xml));
const withSignature = (query, { key } = own, algorithm = RSA_SHA256) => {
  const covered = `${query}&SigAlg=${encodeURIComponent(algorithm)}`;
  return `${covered}&Signature=${encodeURIComponent(sign('sha256', Buffer.from(covered), key).toString('base64'))}`;
};

const take = (form, requireSignedRequests = true, certificates = [own.certificate]) =>
  check(receiveForm(form), { entityId: 'urn:app', certificates, requireSignedRequests } as never, ENDPOINT);

it.each([
  ['a posted signature', () => posted(signedXml())],
  ['a signed query', () => withSignature(`${redirected(request())}&RelayState=a%20b`)],
  ['escapes in lower case, as .NET writes them', () => withSignature(`${redirected(request())}&RelayState=%2fa+b`)],
  ['a query in another order', () => withSignature(redirected(request())).split('&').reverse().join('&')],
  ['a byte order mark and a declaration', () => withSignature(posted(`\ufeff<?xml version="1.0"?>\r\n${request()}`))],
  ['base64 in lines', () => `SAMLRequest=${encodeURIComponent(btoa(signedXml()).replace(/.{76}/g, '$&\r\n'))}`],
  ['base64 that is not escaped', () => `SAMLRequest=${btoa(signedXml())}`],
])('takes %s', (_, form) => {
  expect(take(form())).toMatchObject({ id: '_1', isSigned: true });
});

it('takes a signature by any of the certificates, and counts none where there is no certificate', () => {
  expect(take(posted(signedXml()), true, [stranger.certificate, own.certificate]).isSigned).toBe(true);
  expect(take(posted(signedXml()), false, []).isSigned).toBe(false);
});

describe('with no Destination,', () => {
  const unaddressed = request({ to: '' });
  const logout = unaddressed.replaceAll('AuthnRequest', 'LogoutRequest');
  const signedForms = (xml) => [posted(signedXml(xml)), withSignature(redirected(xml))];

  it('refuses a signed sign-in request, and takes an unsigned one', () => {
    for (const form of signedForms(unaddressed)) expect(() => take(form, false)).toThrow('needs a Destination');
    expect(take(redirected(unaddressed), false).id).toBe('_1');
  });

  it("counts a logout's signature only if it came by SOAP", () => {
    expect(signedForms(logout).map((form) => take(form).isSigned)).toEqual([false, false]);
    const envelope = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>${signedXml(logout)}</s:Body></s:Envelope>`;
    const app = { entityId: 'urn:app', certificates: [own.certificate] } as never;
    expect(check(receiveSoap(envelope), app, ENDPOINT).isSigned).toBe(true);
  });
});

it('reads a name whole, though a comment is put into it', () => {
  const xml = signedXml(request({ issuer: 'urn:app.evil' })).replace('urn:app.evil', 'urn:app<!---->.evil');
  expect(() => take(posted(xml))).toThrow('does not match');
});

describe('refuses, even from an app that need not sign,', () => {
  const forged = (parts) => request({ attributes: 'ForceAuthn="false"', ...parts });
  const honest = () => signedXml(request({ attributes: 'ForceAuthn="true"' }));

  it('(while the honest message passes)', () => {
    expect(attributeOf(take(posted(honest()), false).message, 'ForceAuthn')).toBe('true');
  });

  it.each([
    ['a changed message', () => honest().replace('"true"', '"false"'), 'does not match'],
    ['a key that the message brings along', () => signedXml(request(), stranger), 'does not match'],
    ['a signed message inside a forged one', () => forged({ id: '_2', content: honest() }), 'covers this message'],
    ['the same under one id', () => forged({ content: honest() }), 'covers this message'],
    [
      'a signature that is moved out to a forged message',
      () => forged({ id: '_2', content: signatureIn(honest()) + honest().replace(signatureIn(honest()), '') }),
      'covers this message',
    ],
    [
      'the same under one id',
      () => forged({ content: signatureIn(honest()) + honest().replace(signatureIn(honest()), '') }),
      'does not match',
    ],
    [
      'a signed message hidden in its own signature',
      () => {
        const object = `<ds:Object>${request({ attributes: 'ForceAuthn="true"' })}</ds:Object></ds:Signature>`;
        return forged({ content: signatureIn(honest()).replace('</ds:Signature>', object) });
      },
      'covers this message',
    ],
    ['two signatures', () => signedXml(honest()), 'covers this message'],
    ['HMAC', () => honest().replace(RSA_SHA256, 'http://www.w3.org/2000/09/xmldsig#hmac-sha1'), 'RSA and SHA-256'],
    ['a SHA-1 digest', () => honest().replace('2001/04/xmlenc#sha256', '2000/09/xmldsig#sha1'), 'RSA and SHA-256'],
    ['many transforms', () => honest().replace(/<ds:Transform .*?>/, '$&$&$&'), 'more transforms'],
    [
      'many prefixes',
      () => honest().replace('</ds:Transforms>', `<InclusiveNamespaces PrefixList="${'a '.repeat(999)}"/>$&`),
      'prefixes',
    ],
    ['a DTD', () => `<!DOCTYPE a [<!ENTITY b "c">]>${request()}`, 'DTD'],
    ['an entity', () => request({ issuer: '&b;' }), 'not well-formed'],
    ['a NUL', () => request({ issuer: 'a&#0;' }), 'not well-formed'],
    ['two roots', () => request() + request(), 'not well-formed'],
    ['deep nesting', () => request({ content: '<a>'.repeat(5000) + '</a>'.repeat(5000) }), 'tags and attributes'],
    ['two issuers', () => request().replace(/<Issuer.*<\/Issuer>/, '$&$&'), 'more than one saml:Issuer'],
    ['another destination', () => request({ to: 'https://other.example.com/saml/sso' }), 'Destination'],
    ['a message past the limit', () => request({ content: ' '.repeat(66_000) }), '65536 bytes'],
    ['one that inflates past it', () => deflateRawSync(request({ content: ' '.repeat(8_000_000) })), '65536 bytes'],
    ['what is no XML', () => 'plain words', 'not XML'],
  ])('%s', (_, xml, why) => {
    expect(() => take(posted(xml()), false)).toThrow(why);
  });

  it.each([
    ['a relay state that was added', () => `${withSignature(redirected(request()))}&RelayState=x`, 'does not match'],
    ["a stranger's signature", () => withSignature(redirected(request()), stranger), 'does not match'],
    ['SHA-1', () => withSignature(redirected(request()), own, 'http://www.w3.org/2000/09/xmldsig#rsa-sha1'), 'SHA-256'],
    ['a second message', () => `${withSignature(redirected(request()))}&${redirected(forged({}))}`, 'twice'],
    ['a long relay state', () => `${redirected(request())}&RelayState=${'x'.repeat(2049)}`, '2048 bytes'],
    ['no message', () => '', 'no SAML message'],
  ])('%s', (_, query, why) => {
    expect(() => take(query(), false)).toThrow(why);
  });
});

it('refuses a message with no signature from an app that must sign', () => {
  expect(() => take(redirected(request()))).toThrow('must sign');
});
