import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { ParaphContainer } from 'paraph/testing';

await test('with Paraph in a container', async (t) => {
  const paraph = await new ParaphContainer().start();
  t.after(() => paraph.stop());

  await t.test('a person signs in, and their token names them', async () => {
    const person = await paraph.addPerson({ username: 'writer' });
    const { token } = await person.signIn();

    // What your own back end would do with the token.
    const keys = createLocalJWKSet(await paraph.admin.call('getKeys'));
    const { payload } = await jwtVerify(token, keys, { issuer: paraph.url, audience: 'urn:paraph:sign-in' });
    assert.equal(payload.sub, person.id);
  });

  await t.test("somebody else's gesture is refused", async () => {
    const person = await paraph.addPerson();
    await assert.rejects(person.device.signIn({}, person.wrongGesture()), { code: 'no-match' });
  });
});
