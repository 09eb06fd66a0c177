// Makes this release's stored site, which every later release must open: `npx tsx test/stored-site/make.ts`.
import { KeyObject } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Device } from '@paraph/client';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser } from '@paraph/methods/synthetic';
import { joinWithId } from '../site/ids';
import { Hand, join, kiosk } from '../site/people';
import { TestSite } from '../site/site';
import { requestTokens } from './tokens';

const PIN = '4071';
const ALL_DIGITS = '0123456789';
const PASSWORD = 'seven quiet lanterns at noon';
/** The fewest for which the trainer makes a network. */
const IDS = 16;

const { version } = JSON.parse(await readFile('package.json', 'utf8'));
const folder = joinPath(import.meta.dirname, version);
await mkdir(folder);

const identityOf = ({ identity }: Device) => ({
  id: identity.id,
  key: KeyObject.from(identity.key).export({ format: 'jwk' }),
});
const drawing = (text: string) => new Hand({ sample: (n) => syntheticDigitWriter(1).draw(text, n) });
const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);

const site = await TestSite.start({ parts: 'embedded' });
try {
  const { admin } = site;
  const people = [];
  while (people.length < IDS) people.push(await joinWithId(site));
  const [owner] = people;
  const hands = {
    pin: drawing(PIN),
    typing: new Hand({ sample: (n) => syntheticHand(1).typing(PIN, n) }),
    poses: new Hand({ sample: (n) => syntheticHand(3).posing(['1100', '0000', '1001'], n) }),
    sliders: new Hand(syntheticSliderUser(1)),
  };
  for (const gesture of [
    { method: 'drawn-pin', text: PIN, captures: hands.pin.samples(3) },
    { method: 'hand-geometry', pin: PIN, captures: hands.typing.samples(8) },
    { method: 'finger-poses', captures: hands.poses.samples(3) },
    { method: 'sliders', captures: hands.sliders.samples(10) },
  ] as const) {
    await owner.own.call('enrol', { consent: true, gestures: [gesture] });
  }
  await owner.own.call('setPassword', { password: PASSWORD });
  const codeWriter = syntheticDigitWriter(2);
  const coder = await join(site, {
    gesture: { method: 'drawn-pin', purpose: 'code', text: ALL_DIGITS, captures: codeWriter.samples(ALL_DIGITS) },
  });

  const training = () => admin.call('getTraining');
  const network = async () => (await training()).siteModels.find(({ task }) => task === 'identification');
  await admin.call('startTraining', { id: (await network())?.id ?? '' });
  while (!(await network())?.live || (await training()).accountModels.some(({ waiting }) => waiting)) await sleep(500);

  await admin.call('createClient', { id: 'headset', type: 'native', grants: ['gesture', 'refresh'] });
  const { secret: clientSecret } = await admin.call('createClient', { id: 'robot', grants: ['client-credentials'] });
  const accepted = people[1].hand.next();
  const { session, token } = await people[1].device.signIn({}, accepted);
  const tokens = await requestTokens(site, {
    client_id: 'headset',
    grant_type: 'urn:paraph:grant-type:sign-in',
    scope: 'openid profile',
    session,
  });

  const held = {
    madeAt: new Date().toISOString(),
    embeddedPostgres: (await readFile(joinPath(site.dataFolder, 'postgres/PG_VERSION'), 'utf8')).trim(),
    siteKey: (await site.cli(['key', 'export'])).stdout.trim(),
    apiToken: (await admin.call('createApiToken', { name: 'Script', scopes: ['people'], days: 3650 })).secret,
    clientSecret,
    network: (await network())?.live,
    kiosk: identityOf(await kiosk(site)),
    owner: {
      id: owner.id,
      username: owner.username,
      device: identityOf(owner.device),
      password: PASSWORD,
      recoveryCode: owner.recoveryCodes[0],
      passcodes: [owner.hand.next(), owner.hand.next()],
      idGesture: owner.idHand.next(),
      drawnPin: hands.pin.next(),
      typing: { ...hands.typing.next(), pin: PIN },
      supplements: [hands.poses.next(), hands.sliders.next()],
    },
    coder: { device: identityOf(coder.device), digits: [3, 4, 5].map((n) => codeWriter.draw(ALL_DIGITS, n).digits) },
    appUser: { id: people[1].id, device: identityOf(people[1].device), accepted, token, tokens },
  };
  await writeFile(joinPath(folder, 'held.json.gz'), gzipSync(JSON.stringify(held, rounded)));
  const { status, stderr } = await site.cli(['backup', joinPath(folder, 'site')]);
  if (status) throw new Error(stderr);
} finally {
  await site.remove();
}
