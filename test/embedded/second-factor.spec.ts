import { randomUUID } from 'node:crypto';
import { GRANT_TYPES } from '@paraph/contracts';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import { generateKeyPair } from 'jose';
import * as oidc from 'openid-client';
import { bindDevice, Hand, join, kiosk, outcomeOf, useSite } from '../site';
import { App, errorOf } from '../sso/app';
import { standInForEntra, trustStandIn } from '../sso/entra';
import { UserAgent } from '../sso/user-agent';

const running = useSite({ prepare: trustStandIn });
const PASSWORD = 'four quite unrelated words';
const OID = randomUUID();

let site, ada, eve;
beforeAll(async () => {
  site = running.site;
  ada = await join(site, { externalId: OID, password: PASSWORD });
  eve = await join(site);
});

/** Spends an invitation on a passcode, and then signs in with it. */
async function enrolAndSignIn(code) {
  const hand = Hand.writing(77);
  const enrolment = { code, consent: true, gestures: [{ captures: hand.samples() }] };
  const { device, signedIn } = await bindDevice(site.url, (own, api) =>
    api.call('acceptInvitation', { ...enrolment, device: own }),
  );
  return { byInvitation: signedIn, byGesture: () => device.signIn({}, hand.next()) };
}

describe('as a second factor', () => {
  let broker;
  beforeAll(async () => void (broker = await App.register(site, { secondFactor: true, selfEnrolment: true })));

  async function send(username, options) {
    const [{ url, redeem }, agent] = [await broker.request({ login_hint: username }, options), new UserAgent(site)];
    return { agent, page: await agent.open(url), redeem };
  }

  it('verifies the person who was named, by a gesture, and nobody else', async () => {
    const { agent, page, redeem } = await send(ada.username.toUpperCase());
    await expect(agent.answer(page, 'sign-in', await eve.signIn())).rejects.toThrow('for somebody else');
    const byPassword = await ada.device.signInWithPassword({}, PASSWORD);
    await expect(agent.answer(page, 'sign-in', byPassword)).rejects.toThrow('must be a gesture');
    const tokens = await redeem(await agent.finish(page, 'sign-in', await ada.signIn()));
    expect(tokens.claims()).toMatchObject({ sub: ada.id, preferred_username: ada.username });
    expect(agent.hasSsoCookie).toBe(false);
  });

  it('takes no gesture alone at a shared device, where the person holds nothing', async () => {
    const [{ agent, page }, shared] = [await send(ada.username), await kiosk(site)];
    const atKiosk = await shared.signIn({ username: ada.username }, ada.hand.next());
    await expect(agent.answer(page, 'sign-in', atKiosk)).rejects.toThrow('something that you hold');
  });

  it('needs a name, takes no cookie for an answer, and does not tell which names exist', async () => {
    const app = await App.register(site);
    const { agent } = await app.enter(ada.signIn);
    expect(await errorOf(broker.enter(undefined, agent))).toBe('invalid_request');
    const silent = { login_hint: ada.username, prompt: 'none' };
    expect(await errorOf(broker.enter(undefined, agent, silent))).toBe('login_required');
    await broker.enter(ada.signIn, agent, { login_hint: ada.username });
    expect(await errorOf(app.enter(undefined, agent, { prompt: 'none' }))).toBe('ok');

    const viewFor = async (name) => ({ ...(await send(name)).page.view, expiresInMs: 0, restartUrl: '' });
    const [known, unknown] = [await viewFor(ada.username), await viewFor('nobody')];
    expect(JSON.stringify(known).replaceAll(ada.username, 'nobody')).toBe(JSON.stringify(unknown));
  });

  it('takes a drawn one-time code, which opens nothing else', async () => {
    const writer = syntheticDigitWriter(5);
    const gesture = {
      method: 'drawn-pin',
      purpose: 'code',
      text: '0123456789',
      captures: writer.samples('0123456789'),
    };
    const person = await join(site, { gesture });
    let drawn = 3;
    async function signIn() {
      const challenge = await person.device.challenge({ method: 'drawn-pin', purpose: 'code' });
      return person.device.attempt(challenge, { capture: writer.draw(challenge.steps[0].text, drawn++) });
    }

    const { claims } = await broker.enter(signIn, undefined, { login_hint: person.username });
    expect(claims.amr).toEqual(['drawn-code', 'swk', 'mfa']);
    await expect((await App.register(site)).enter(signIn)).rejects.toThrow('only a second factor');
    const native = await App.register(site, { type: 'native', grants: ['gesture'] });
    const { session } = await signIn();
    expect(await errorOf(oidc.genericGrantRequest(native.config, GRANT_TYPES.gesture, { session }))).toBe(
      'invalid_grant',
    );
  });

  it('takes back a chance to enrol once the account has an owner', async () => {
    const { id } = await site.admin.call('createPerson', { username: 'overtaken' });
    const { agent, page } = await send('overtaken', { pushed: true });
    const { code } = await agent.answer(page, 'enrol');
    await enrolAndSignIn((await site.admin.call('invitePerson', { id })).code);
    expect(await outcomeOf(enrolAndSignIn(code))).toBe('bad-code');
  });

  it("lets a newcomer enrol on the client's word, but not on a browser's, and nobody who has a way in", async () => {
    const newcomer = await site.admin.call('createPerson', { username: 'newcomer' });
    await site.admin.call('createPerson', { username: 'new-admin', admin: true });
    const wasReset = await join(site);
    await site.admin.call('resetPerson', { id: wasReset.id });
    for (const [name, pushed] of [
      ['newcomer', false],
      ['new-admin', true],
      [ada.username, true],
      [wasReset.username, true],
    ]) {
      const { agent, page } = await send(name, { pushed });
      expect([page.view.selfEnrolment, await outcomeOf(agent.answer(page, 'enrol'))]).toEqual([false, 'forbidden']);
    }

    const { agent, page, redeem } = await send('newcomer', { pushed: true });
    const { byInvitation, byGesture } = await enrolAndSignIn((await agent.answer(page, 'enrol')).code);
    expect(await outcomeOf(agent.answer(page, 'sign-in', byInvitation))).toBe('weak-sign-in');
    expect(await outcomeOf(agent.answer(page, 'enrol'))).toBe('forbidden');
    expect((await redeem(await agent.finish(page, 'sign-in', await byGesture()))).claims().sub).toBe(newcomer.id);
  });
});

describe("as Entra's external authentication method", () => {
  let entra;
  beforeAll(async () => {
    entra = await standInForEntra(site, 'entra');
    await site.admin.call('createClient', { id: 'entra', type: 'entra', entra: entra.settings });
  });

  async function send(oid, options, changes) {
    const [{ endpoint, fields, accept }, agent] = [await entra.request(oid, options), new UserAgent(site)];
    return { agent, page: await agent.open(endpoint, { ...fields, ...changes }), accept, fields };
  }

  it('answers as Entra requires, for the person of the hint on their own device', async () => {
    const { agent, page, accept, fields } = await send(OID);
    expect(page.view.demands).toMatchObject({ username: ada.username, secondFactor: true });
    expect(Math.round(page.view.expiresInMs / 60_000)).toBe(5);
    await expect(agent.answer(page, 'sign-in', await eve.signIn())).rejects.toThrow('for somebody else');
    const atKiosk = await (await kiosk(site)).signIn({ username: ada.username }, ada.hand.next());
    expect(await outcomeOf(agent.answer(page, 'sign-in', atKiosk))).toBe('weak-sign-in');

    const answer = await agent.finish(page, 'sign-in', await ada.signIn());
    expect(answer.url.href).toBe(fields.redirect_uri);
    expect((await accept(answer.form)).amr).toEqual(['swk']);
    expect(agent.hasSsoCookie).toBe(false);
  });

  it('refuses a hint that is missing, forged, stale or meant for others, and an acr that it cannot vouch for', async () => {
    const stale = Math.floor(Date.now() / 1000) - 6 * 60;
    const refusals = [
      await send(OID, {}, { id_token_hint: '', login_hint: ada.username }),
      await send(OID, { key: (await generateKeyPair('RS256')).privateKey }),
      await send(OID, { hint: { iat: stale, nbf: stale, exp: stale } }),
      await send(OID, { hint: { tid: randomUUID() } }),
      await send(OID, { hint: { aud: randomUUID() } }),
      await send(OID, { hint: { iss: `${entra.settings.authority}/${randomUUID()}/v2.0` } }),
      await send(OID, { acr: 'knowledgeorinherence' }),
    ];
    expect(refusals.map(({ page }) => page.form.error)).toEqual([...Array(6).fill('invalid_request'), 'access_denied']);
  });

  it('links by object id, never by name, and has a newcomer enrol by invitation unless told otherwise', async () => {
    const namesake = await send(randomUUID(), { hint: { preferred_username: ada.username } });
    await expect(namesake.agent.answer(namesake.page, 'sign-in', await ada.signIn())).rejects.toThrow('object id');

    const { externalId } = await site.admin.call('createPerson', { username: 'hire', externalId: randomUUID() });
    const { agent, page, accept } = await send(externalId);
    expect(await outcomeOf(agent.answer(page, 'enrol'))).toBe('forbidden');
    await site.admin.call('replaceClient', { id: 'entra', type: 'entra', entra: entra.settings, selfEnrolment: true });
    const { byGesture } = await enrolAndSignIn((await agent.answer(page, 'enrol')).code);
    await accept((await agent.finish(page, 'sign-in', await byGesture())).form);
  });
});
