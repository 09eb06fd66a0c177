import { randomUUID, X509Certificate } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeProtectedHeader, exportJWK, generateKeyPair, jwtVerify, SignJWT } from 'jose';
import { generate } from 'selfsigned';
import type { TestSite } from '../site';
import { serve } from './app';

const AMR = ['face', 'fido', 'fpt', 'hwk', 'iris', 'otp', 'pop', 'retina', 'sc', 'sms', 'swk', 'tel', 'vbm'];

const { cert, private: key } = await generate([{ name: 'commonName', value: '127.0.0.1' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
});

/** Entra is reached only over HTTPS, so its stand-in has a certificate. */
export const STAND_IN_TLS = { cert, key };

/** A site's `prepare`, which has it trust that certificate. */
export async function trustStandIn(site: TestSite): Promise<void> {
  const NODE_EXTRA_CA_CERTS = join(site.dataFolder, 'stand-in.pem');
  await writeFile(NODE_EXTRA_CA_CERTS, cert);
  site.options.env = { ...site.options.env, NODE_EXTRA_CA_CERTS };
}

/** Stands in for Microsoft Entra, as its "external method provider reference" describes it. */
export async function standInForEntra(site: TestSite, clientId: string) {
  const [tenantId, appId] = [randomUUID(), randomUUID()];
  const keys = await generateKeyPair('RS256');
  const authority = await serve(async ({ url }, response) => {
    const discovery = url === `/${tenantId}/v2.0/.well-known/openid-configuration`;
    const jwk = { ...(await exportJWK(keys.publicKey)), kid: 'entra' };
    response.end(JSON.stringify(discovery ? { jwks_uri: `${authority}/keys` } : { keys: [jwk] }));
  }, STAND_IN_TLS);
  const provider = await (await fetch(`${site.url}/.well-known/openid-configuration`)).json();

  async function request(oid: string, { hint = {}, acr = 'possessionorinherence', key = keys.privateKey } = {}) {
    const [sub, nonce, state] = [`pairwise-${randomUUID()}`, randomUUID(), randomUUID()];
    const now = Math.floor(site.now().getTime() / 1000);
    const claims = { iss: `${authority}/${tenantId}/v2.0`, aud: appId, iat: now, nbf: now, exp: now - 1, sub, oid };
    const fields = {
      scope: 'openid',
      response_type: 'id_token',
      response_mode: 'form_post',
      client_id: clientId,
      redirect_uri: `${authority}/common/federation/externalauthprovider`,
      nonce,
      state,
      id_token_hint: await new SignJWT({ ...claims, tid: tenantId, preferred_username: 'x@example.com', ...hint })
        .setProtectedHeader({ alg: 'RS256', kid: 'entra' })
        .sign(key),
      claims: JSON.stringify({
        id_token: { acr: { essential: true, values: [acr] }, amr: { essential: true, values: AMR } },
      }),
      'client-request-id': randomUUID(),
    };

    /** Throws unless Entra would count the answer, whose key it takes from the certificate alone. */
    async function accept(form: Record<string, string> = {}) {
      const published = (await (await fetch(provider.jwks_uri)).json()).keys as { kid: string; x5c: string[] }[];
      const x5c = published.find(({ kid }) => kid === decodeProtectedHeader(form.id_token).kid)?.x5c ?? [];
      const { publicKey } = new X509Certificate(Buffer.from(x5c[0], 'base64'));
      const expected = { issuer: provider.issuer, audience: clientId, subject: sub, algorithms: ['RS256'] };
      const { payload } = await jwtVerify(form.id_token, publicKey, { ...expected, currentDate: site.now() });
      expect({ ...payload, state: form.state }).toMatchObject({ nonce, state, acr, amr: [expect.any(String)] });
      expect(AMR).toContain((payload.amr as string[])[0]);
      return payload;
    }
    return { endpoint: provider.authorization_endpoint as string, fields, accept };
  }
  return { settings: { tenantId, appId, authority }, request };
}
