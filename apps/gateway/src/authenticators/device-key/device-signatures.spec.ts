import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isSignedBy } from './device-signatures';

const { publicKey, privateKey, cases } = JSON.parse(readFileSync('docs/vectors/request-signatures.json', 'utf8'));
const key = createPublicKey({ key: publicKey, format: 'jwk' });

it.each(cases)('judges the published vector: $name', ({ body, sha256, signature, valid }) => {
  expect(createHash('sha256').update(body).digest('hex')).toBe(sha256);
  expect(isSignedBy(key, Buffer.from(body), signature)).toBe(valid);
});

it('takes what the published private key signs', () => {
  const body = Buffer.from(cases[0].body);
  const signature = sign('sha256', body, createPrivateKey({ key: { ...publicKey, ...privateKey }, format: 'jwk' }));
  expect(isSignedBy(key, body, signature.toString('base64url'))).toBe(true);
});

it("has the same vector in the manual's text", () => {
  const manual = readFileSync('docs/reference/api.md', 'utf8');
  for (const part of [publicKey.x, publicKey.y, privateKey.d, cases[0].body, cases[0].signature, cases[1].signature]) {
    expect(manual).toContain(part);
  }
});
