import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { SignJWT } from 'jose';
import { Provider } from 'oidc-provider';
import { acceptForeignHints, compareHashedSecrets } from './library-patches';

const hashOf = (secret) => createHash('sha256').update(secret).digest();
const client = {
  client_id: 'app',
  client_secret: hashOf('the secret').toString('hex'),
  redirect_uris: ['https://app.example/'],
};

/** The statuses with which a provider answers the secret, its hash, and a hint that somebody else has signed. */
async function statusesOf(patch) {
  const provider = new Provider('http://localhost', {
    clients: [client],
    features: { introspection: { enabled: true } },
  });
  patch(provider);
  const server = provider.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const introspect = (secret) =>
    fetch(`${url}/token/introspection`, {
      method: 'POST',
      body: new URLSearchParams({ client_id: 'app', client_secret: secret, token: 'any' }),
    });
  const hint = await new SignJWT({ aud: 'app', sub: 'x' }).setProtectedHeader({ alg: 'HS256' }).sign(hashOf('other'));
  const answers = [
    await introspect('the secret'),
    await introspect(client.client_secret),
    await fetch(`${url}/session/end?id_token_hint=${hint}`),
  ];
  server.close().closeAllConnections();
  return answers.map(({ status }) => status);
}

it('changes what the library does, and is still needed', async () => {
  expect(await statusesOf(() => undefined)).toEqual([401, 200, 400]);
  const patched = await statusesOf((provider) => {
    compareHashedSecrets(provider, hashOf);
    acceptForeignHints(provider, async () => ({ header: {}, payload: { sub: 'x' } }));
  });
  expect(patched).toEqual([200, 401, 200]);
});

it('is for one exact version of the library', () => {
  const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  expect(manifestOf('.').dependencies['oidc-provider']).toBe(manifestOf('node_modules/oidc-provider').version);
});
