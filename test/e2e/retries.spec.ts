import { Api, describeDevice, Device, generateDeviceKey } from '@paraph/client';
import { Hand, join, kiosk, outcomeOf, useSite } from '../site';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
const realFetch = fetch;
afterEach(() => void (globalThis.fetch = realFetch));

/** Makes a call whose answer is lost after the server has done the work, and then makes it again. */
async function retried(call) {
  globalThis.fetch = async (url, init) => {
    const response = await realFetch(url, init);
    if (String(url).endsWith('/challenges')) return response;
    expect(response.status).toBe(200);
    throw new TypeError('The connection was lost');
  };
  expect(await outcomeOf(call())).toBe('unavailable');
  globalThis.fetch = realFetch;
  return call();
}

const enrolling = (hand, more) => ({ consent: true, gestures: [{ captures: hand.samples(), ...more }] });

async function bindRetried(route, input) {
  const [keys, api] = [await generateDeviceKey(), new Api(running.site.url)];
  const request = { ...input, device: await describeDevice('Browser', keys) };
  const answer = await retried(() => api.call(route, request));
  const { deviceId: id, session } = answer.signedIn ?? answer;
  return { ...answer, own: api.as(session), device: new Device(api.url, { id, key: keys.privateKey }) };
}

describe('a retry after a lost answer finishes', () => {
  it("the first admin's enrolment, with a key and recovery codes that work, and then a recovery", async () => {
    const [{ code }, hand] = [await running.site.admin.call('recoverAdmin'), Hand.writing(701)];
    const { device, recoveryCodes } = await bindRetried('acceptInvitation', {
      code,
      username: 'first',
      ...enrolling(hand),
    });
    await device.signIn({}, hand.next());
    const { own } = await bindRetried('recover', { username: 'first', code: recoveryCodes[0] });
    expect(await own.call('getAccount')).toMatchObject({ recoveryCodesLeft: 9, devices: [{}, {}], failures: [] });
    expect((await bindRetried('pairDevice', { code: (await own.call('createPairing')).code })).person.username).toBe(
      'first',
    );
  });

  it('an enrolment at a kiosk, and further samples', async () => {
    const [person, shared] = [await join(running.site), await kiosk(running.site)];
    const [{ code }, enrolment] = [await shared.requestGrant(), enrolling(Hand.writing(702), { sensor: 'leap' })];
    await retried(() => person.own.call('approveGrant', { code }));
    expect((await retried(() => shared.enrolWithGrant({ code, ...enrolment }))).gestures).toHaveLength(1);
    const more = { consent: true, gestures: [{ addTo: person.gestureId, captures: person.hand.samples(2) }] };
    expect((await retried(() => person.own.call('enrol', more))).gestures).toHaveLength(1);
  });

  it('whatever an admin creates, once, while asking anew is still a conflict', async () => {
    const { admin } = running.site;
    for (const [route, input] of [
      ['createPerson', { username: 'invited' }],
      ['createGroup', { name: 'Ward' }],
      ['createPool', { name: 'Ward' }],
      ['createClient', { id: 'wiki', redirectUris: ['https://wiki.example/back'] }],
    ]) {
      await retried(() => admin.call(route, input));
      expect(await outcomeOf(admin.call(route, input))).toBe('conflict');
    }
    const { secret } = await retried(() => admin.call('createApiToken', { name: 'Script', scopes: ['admins'] }));
    expect((await admin.as(secret).call('listApiTokens')).items).toHaveLength(1);
  });
});

it('gives nobody else an answer, even under the same key, and forgets it after half an hour', async () => {
  const { site } = running;
  const tokens = await Promise.all(
    [1, 2].map(() => site.admin.call('createApiToken', { name: 'Desk', scopes: ['people'] })),
  );
  const create = async ({ secret }) => {
    const headers = { authorization: `Bearer ${secret}`, 'idempotency-key': '1' };
    return (await fetch(`${site.url}/v1/people`, { method: 'POST', headers, body: '{"username": "once"}' })).status;
  };
  expect([await create(tokens[0]), await create(tokens[0]), await create(tokens[1])]).toEqual([200, 200, 409]);
  await site.advanceClock(31 * 60_000);
  expect(await create(tokens[0])).toBe(409);
});
