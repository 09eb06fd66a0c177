import { Device } from '@paraph/client';
import { bindDevice, join, outcomeOf, useSite } from '../site';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const call = (...request) => running.site.admin.call(...request);

/** For each secret that is shown once: how to replace it, confirm it, and see whether it works. */
const SECRETS = {
  async "a pool's token"() {
    const { id } = await call('createPool', { name: 'Hall' });
    return {
      replace: async (options) => (await call('issuePoolToken', { id, ...options })).poolToken,
      confirm: (poolToken) => call('confirmPoolToken', { id, poolToken }),
      works: async (token) => (await outcomeOf(Device.joinPool(running.site.url, token, 'Kiosk'))) === 'ok',
    };
  },
  async "an app's secret"() {
    const { id, issuer } = await call('createClient', { id: 'script', grants: ['client-credentials'] });
    const { token_endpoint: endpoint } = await (await fetch(`${issuer}/.well-known/openid-configuration`)).json();
    const form = (secret) =>
      new URLSearchParams({ grant_type: 'client_credentials', client_id: id, client_secret: secret });
    return {
      replace: async (options) => (await call('replaceClientSecret', { id, ...options })).secret,
      confirm: (secret) => call('confirmClientSecret', { id, secret }),
      works: async (secret) => (await fetch(endpoint, { method: 'POST', body: form(secret) })).ok,
    };
  },
  async 'recovery codes'() {
    const username = 'ada';
    let { own } = await join(running.site, { username });
    const recover = (code) =>
      bindDevice(running.site.url, (device, api) => api.call('recover', { username, code, device }));
    return {
      replace: async (options) => (await own.call('replaceRecoveryCodes', options)).recoveryCodes,
      confirm: ([code]) => own.call('confirmRecoveryCodes', { code }),
      works: async (codes) => (await outcomeOf(recover(codes.pop()).then((bound) => ({ own } = bound)))) === 'ok',
    };
  },
};

it.each(Object.keys(SECRETS))('keeps %s working until the new is confirmed, if asked to', async (name) => {
  const { replace, confirm, works } = await SECRETS[name]();
  const [first, old] = [await replace(), await replace()];
  const [unseen, saved] = [await replace({ keepPrevious: true }), await replace({ keepPrevious: true })];
  expect(await outcomeOf(confirm(unseen))).toBe('conflict');
  expect([await works(first), await works(old), await works(unseen), await works(saved)]).toEqual([
    false,
    true,
    false,
    true,
  ]);
  await confirm(saved);
  await confirm(saved);
  expect([await works(old), await works(saved)]).toEqual([false, true]);
});

it("revokes both of a pool's tokens, and the devices of both", async () => {
  const { id } = await call('createPool', { name: 'Ward' });
  const tokens = [await call('issuePoolToken', { id }), await call('issuePoolToken', { id, keepPrevious: true })];
  const joinAll = () =>
    Promise.all(tokens.map(({ poolToken }) => outcomeOf(Device.joinPool(running.site.url, poolToken, 'Kiosk'))));
  await joinAll();
  expect(await call('revokePoolToken', { id })).toEqual({ revokedDevices: 2 });
  expect(await joinAll()).toEqual(['bad-code', 'bad-code']);
});
