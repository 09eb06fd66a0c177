import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Api, Device } from '@paraph/client';
import { createLocalJWKSet, createRemoteJWKSet, decodeJwt, jwtVerify } from 'jose';
import { bindDevice, eventually, outcomeOf, TestSite, useSite } from '../site';
import { SoftwareKey } from '../site/passkeys';
import { Receiver, signatureOf } from '../site/webhook-receiver';
import { API, enterSamlApp, signApproval } from '../stored-site/fill-apps';
import { deviceOf, requestTokens } from '../stored-site/tokens';

const releases = readdirSync('test/stored-site').filter((name) => /^\d/.test(name));
const SUCCESS = { status: 0 };

describe.each(releases)('the site that %s stored', (release) => {
  const folder = join('test/stored-site', release);
  const held = JSON.parse(gunzipSync(readFileSync(join(folder, 'held.json.gz'))));
  const { owner, coder, appUser } = held;
  const isFirstRelease = release === '0.1.0';
  const env = { PARAPH_SITE_KEY: held.siteKey, PARAPH_WEBHOOK_NETWORKS: '127.0.0.1' };
  const running = useSite({
    env,
    async prepare(site) {
      if (!isFirstRelease)
        expect(await site.cli(['revocations', 'import', join(folder, 'revocations')])).toMatchObject(SUCCESS);
      expect(await site.cli(['restore', join(folder, 'site')])).toMatchObject(SUCCESS);
      await site.advanceClock(Date.parse(held.madeAt) + 3600_000 - Date.now());
    },
  });

  it('signs in by every method, and refuses another hand and a replay', async () => {
    const device = await deviceOf(running.site, owner.device);
    const supplements = ['finger-poses', 'sliders'];
    const signedIn = [
      await device.signIn({ supplements }, owner.passcodes[0], ...owner.supplements),
      await device.signIn({ method: 'drawn-pin' }, owner.drawnPin),
      await device.signIn({ method: 'hand-geometry' }, owner.typing),
    ];
    expect(signedIn.map(({ person }) => person.id)).toEqual([owner.id, owner.id, owner.id]);
    expect(await outcomeOf(device.signIn({}, appUser.accepted))).toBe('no-match');
    expect(await outcomeOf((await deviceOf(running.site, appUser.device)).signIn({}, appUser.accepted))).toBe(
      'no-match',
    );
  });

  it('gives a backup that opens, signs in, and remembers the sign-ins before it', async () => {
    const { site } = running;
    const backup = join(site.dataFolder, 'backup');
    expect(await site.cli(['backup', backup])).toMatchObject(SUCCESS);
    const copy = await TestSite.start({
      parts: 'embedded',
      env,
      async prepare(empty) {
        expect(await empty.cli(['restore', backup])).toMatchObject(SUCCESS);
        await empty.advanceClock(site.now() - Date.now());
      },
    });
    try {
      const device = await deviceOf(copy, owner.device);
      expect(await outcomeOf(device.signIn({}, owner.passcodes[0]))).toBe('no-match');
      expect((await device.signIn({}, owner.passcodes[1])).person.id).toBe(owner.id);
    } finally {
      await copy.remove();
    }
  });

  it('words its audit log, and finds its people and entries by name', async () => {
    const { admin } = running.site;
    const { items } = await admin.call('listAudit', { limit: 1000 });
    const unworded = ({ event, sentence }) =>
      sentence.startsWith(event) || /undefined|null|-\w{4}-\w{4}-/.test(sentence);
    expect(items.filter(unworded)).toEqual([]);
    const nameless = items.filter(({ sentence }) => sentence.includes('erased'));
    expect(nameless.filter((entry) => !JSON.stringify(entry).includes(held.leaverId))).toEqual([]);
    const { username } = (await admin.call('getPerson', { id: owner.id })).person;
    expect((await admin.call('listPeople', { search: username.toUpperCase() })).items[0]).toMatchObject({ username });
    const [pool] = (await admin.call('listPools')).items;
    for (const search of [username, pool.name]) {
      const named = items.filter(({ sentence }) => sentence.includes(search));
      expect(named).not.toEqual([]);
      expect((await admin.call('listAudit', { search, limit: 1000 })).items).toEqual(expect.arrayContaining(named));
    }
  });

  it('takes a one-time code', async () => {
    const device = await deviceOf(running.site, coder.device);
    const challenge = await device.challenge({ method: 'drawn-pin', purpose: 'code' });
    const digits = [...challenge.steps[0].text].map((digit) => coder.digits[0][digit]);
    expect(await outcomeOf(device.attempt(challenge, { capture: { kind: 'digits', digits } }))).toBe('ok');
  });

  it('identifies with the network that it had', async () => {
    const { siteModels } = await running.site.admin.call('getTraining');
    expect(siteModels.find(({ task }) => task === 'identification').live).toEqual(held.network);
    const { person } = await (await deviceOf(running.site, held.kiosk)).signIn({}, owner.idGesture, owner.passcodes[1]);
    expect(person.id).toBe(owner.id);
  });

  it('keeps its clients, tokens and signing keys', async () => {
    const { site } = running;
    const currentDate = new Date(held.madeAt);
    await jwtVerify(appUser.token, createRemoteJWKSet(new URL('/v1/keys', site.url)), { currentDate });
    await jwtVerify(appUser.tokens.id_token, createRemoteJWKSet(new URL('/oidc/jwks', site.url)), { currentDate });

    const robot = { client_id: 'robot', client_secret: held.clientSecret, grant_type: 'client_credentials' };
    expect(await requestTokens(site, robot)).toHaveProperty('access_token');
    expect((await new Api(site.url).as(held.apiToken).call('listPeople', {})).items).toHaveLength(held.people ?? 17);
  });

  it('keeps its passwords and recovery codes', async () => {
    const byPassword = await (await deviceOf(running.site, owner.device)).signInWithPassword({}, owner.password);
    const recovered = await bindDevice(running.site.url, (device, api) =>
      api.call('recover', { username: owner.username, code: owner.recoveryCode, device }),
    );
    expect([byPassword.person.id, recovered.person.id]).toEqual([owner.id, owner.id]);
  });

  if (isFirstRelease) {
    it('keeps the consent that was given, with the cohort, and starts the clock of expiry at the upgrade', async () => {
      const { site } = running;
      const { consent } = await site.admin.call('getPerson', { id: owner.id });
      expect(consent).toMatchObject({ version: 0, cohort: true, isOutdated: false, history: [{ choice: 'given' }] });
      expect(Math.round((Date.parse(consent.gesturesExpireAt) - site.now()) / 86_400_000)).toBe(365);
    });

    it('keeps its sessions, since its backup has no record of revocations to apply', async () => {
      const refresh = {
        client_id: 'headset',
        grant_type: 'refresh_token',
        refresh_token: appUser.tokens.refresh_token,
      };
      expect(decodeJwt((await requestTokens(running.site, refresh)).id_token).sub).toBe(appUser.id);
    });
  } else {
    const { ward, apps, account } = held;

    it('keeps out the person who was erased after the backup, and ends its sessions', async () => {
      expect(await outcomeOf(running.site.admin.call('getPerson', { id: held.leaverId }))).toBe('not-found');
      const refresh = {
        client_id: 'headset',
        grant_type: 'refresh_token',
        refresh_token: appUser.tokens.refresh_token,
      };
      await expect(requestTokens(running.site, refresh)).rejects.toThrow('invalid_grant');
    });

    it('takes a QR badge, a door card, a PIN and a printed sheet at its kiosk', async () => {
      const [kiosk, { nurse, newcomer }] = [await deviceOf(running.site, ward.kiosk), ward];
      const signedIn = [
        await kiosk.signIn({ badge: nurse.badge }, nurse.passcodes[0]),
        await kiosk.signIn({ badge: nurse.card }, nurse.passcodes[1]),
        await kiosk.signInWithPin(nurse.badge, nurse.pin),
      ];
      expect(signedIn.map(({ person }) => person.id)).toEqual([nurse.id, nurse.id, nurse.id]);
      expect(signedIn.map(({ amr }) => amr.includes('mfa'))).toEqual([true, false, true]);
      await kiosk.acceptInvitation({ code: newcomer.sheet, pin: nurse.pin });
      expect((await kiosk.signInWithPin(newcomer.badge, nurse.pin)).person.id).toBe(newcomer.id);
    });

    it("keeps its pool's settings and token, and knows a wiped kiosk by its serial number", async () => {
      const { site } = running;
      expect((await site.admin.call('listPools')).items).toContainEqual(expect.objectContaining(ward.pool));
      const wiped = await Device.joinPool(site.url, ward.poolToken, { name: 'Wiped', serial: ward.spare.serial });
      expect(wiped.identity.id).toBe(ward.spare.id);
    });

    it('keeps a budget of tries that a forger has spent, and a role that can refill it', async () => {
      const { site } = running;
      const [kiosk, { forged, helpDesk }] = [await deviceOf(site, ward.kiosk), ward];
      const signIn = (n) => outcomeOf(kiosk.signIn({ username: forged.username }, forged.passcodes[n]));
      expect(await signIn(0)).toBe('no-match');
      const { session } = await (await deviceOf(site, helpDesk.device)).signIn({}, helpDesk.passcode);
      const desk = new Api(site.url).as(session);
      expect(await outcomeOf(desk.call('unlockPerson', { id: owner.id }))).toBe('not-found');
      await desk.call('unlockPerson', { id: forged.id });
      expect(await signIn(1)).toBe('ok');
    });

    it("keeps a person's passkey, lessons, notices, language and consent", async () => {
      const { site } = running;
      const { own, person } = await SoftwareKey.fromJSON(site.url, account.passkey).bind(site.url);
      expect(person.id).toBe(account.id);
      const { samples } = await own.call('exportMyData');
      expect(samples.flatMap(({ learnt }) => learnt)).toHaveLength(account.lessons);
      expect((await own.call('listMyNotices')).items).toEqual(
        expect.arrayContaining(account.notices.map((notice) => expect.objectContaining(notice))),
      );
      expect(await site.admin.call('getPerson', { id: account.id })).toMatchObject({
        person: { language: 'de' },
        consent: account.consent,
      });
      const { version, paragraphs } = await own.call('getConsentNotice', { language: 'de' });
      expect({ version, text: paragraphs[0] }).toEqual(account.consentNotice);
      expect(await outcomeOf((await deviceOf(site, account.device)).signIn({}, account.passcode))).toBe('ok');
    });

    it('signs in to its SAML app, under the same certificate and the same name', async () => {
      const { site } = running;
      const signIn = async () => (await deviceOf(site, apps.user.device)).signIn({}, apps.user.passcodes[0]);
      expect(await enterSamlApp(site, apps.saml.certificates, signIn)).toBe(apps.saml.nameId);
    });

    it('issues access tokens for its API', async () => {
      const { site } = running;
      const { access_token } = await requestTokens(site, {
        ...{ client_id: apps.orders.id, client_secret: apps.orders.secret, grant_type: 'client_credentials' },
        ...{ resource: API.resource, scope: API.scopes[0] },
      });
      const keys = createRemoteJWKSet(new URL('/oidc/jwks', site.url));
      const { payload } = await jwtVerify(access_token, keys, { audience: API.resource, currentDate: site.now() });
      expect(payload.scope).toBe(API.scopes[0]);
    });

    it('keeps a receipt and its key, and lets a pending approval be signed', async () => {
      const { site } = running;
      const orders = new Api(site.url, { app: apps.orders });
      const receiptOf = async ({ id }) => (await orders.call('getApproval', { id })).receipt;
      expect(await receiptOf(apps.signed)).toBe(apps.signed.receipt);
      await signApproval(await deviceOf(site, apps.user.device), apps.pending.code, apps.user.passcodes[1]);
      for (const keys of [apps.receiptKeys, await orders.call('getReceiptKeys')]) {
        for (const receipt of [apps.signed.receipt, await receiptOf(apps.pending)]) {
          const { payload } = await jwtVerify(receipt, createLocalJWKSet(keys));
          expect(payload.signatures).toMatchObject([{ sub: apps.user.id }]);
        }
      }
    });

    it('sends the event that its paused webhook was owed, signed with the same secret', async () => {
      const receiver = await Receiver.start();
      try {
        await running.site.admin.call('updateWebhook', { id: apps.webhook.id, url: receiver.url, paused: false });
        await eventually(async () => expect(receiver.requests).not.toEqual([]));
        const [first] = receiver.requests;
        expect(first.event.data.detail.name).toBe(apps.webhook.groupName);
        expect(first.headers['webhook-signature']).toBe(signatureOf(first, apps.webhook.secret));
      } finally {
        receiver.stop();
      }
    });
  }

  if (globalThis.PARTS === 'embedded') {
    it('embeds the same major version of Postgres, since no other opens its data folder', () => {
      const embedded = readFileSync(join(running.site.dataFolder, 'postgres/PG_VERSION'), 'utf8').trim();
      expect(embedded).toBe(held.embeddedPostgres);
    });
  }
});
