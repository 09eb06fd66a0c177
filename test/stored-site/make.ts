// Makes this release's stored site, which every later release must open. It runs the last build:
// `npm run build && npx tsx test/stored-site/make.ts`.
import assert from 'node:assert/strict';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { gzipSync } from 'node:zlib';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser } from '@paraph/methods/synthetic';
import { eventually, Hand, hire, join, joinWithId, kiosk, offerHandGeometry, TestSite } from '../site';
import { fillAccount } from './fill-account';
import { fillApps } from './fill-apps';
import { fillWard } from './fill-ward';
import { identityOf, requestTokens } from './tokens';

const PIN = '4071';
const ALL_DIGITS = '0123456789';
const PASSWORD = 'seven quiet lanterns at noon';
/** The fewest for which the trainer makes a network. */
const IDS = 16;
const DAY_MS = 24 * 3600_000;
const TRAINING_MS = 300_000;

const { version } = JSON.parse(await readFile('package.json', 'utf8'));
const folder = joinPath(import.meta.dirname, version);

const drawing = (text: string) => new Hand({ sample: (n) => syntheticDigitWriter(1).draw(text, n) });
const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);

// It starts yesterday, since an account learns nothing on the day of its enrolment.
const site = await TestSite.start({
  parts: 'embedded',
  env: { PARAPH_WEBHOOK_NETWORKS: '127.0.0.1' },
  prepare: (starting) => starting.advanceClock(-DAY_MS),
});

async function paraph(...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await site.cli(args);
  if (status) throw new Error(stderr);
  return stdout;
}

try {
  const { admin } = site;
  await offerHandGeometry(site);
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

  const ward = await fillWard(site, people[3]);
  const apps = await fillApps(site, people[4]);
  const leaver = await hire(site);
  const account = await fillAccount(site, people[2], () => site.advanceClock(DAY_MS));

  const training = () => admin.call('getTraining');
  const network = async () => (await training()).siteModels.find(({ task }) => task === 'identification');
  await admin.call('startTraining', { id: (await network())?.id ?? '' });
  await eventually(async () => {
    assert.ok((await network())?.live);
    assert.ok((await training()).accountModels.every(({ waiting }) => !waiting));
  }, TRAINING_MS);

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
    madeAt: site.now().toISOString(),
    embeddedPostgres: (await readFile(joinPath(site.dataFolder, 'postgres/PG_VERSION'), 'utf8')).trim(),
    siteKey: (await paraph('key', 'export')).trim(),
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
    coder: { device: identityOf(coder.device), digits: [codeWriter.draw(ALL_DIGITS, 3).digits] },
    appUser: { id: people[1].id, device: identityOf(people[1].device), accepted, token, tokens },
    ward,
    apps,
    account,
    leaverId: leaver.id,
    people: (await admin.call('listPeople')).items.filter(({ id }) => id !== leaver.id).length,
  };
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await writeFile(joinPath(folder, 'held.json.gz'), gzipSync(JSON.stringify(held, rounded)));
  await paraph('backup', joinPath(folder, 'site'));
  // The backup holds this person, and only the record says that they have been erased.
  await admin.call('erasePerson', { id: leaver.id });
  await writeFile(joinPath(folder, 'revocations'), await paraph('revocations', 'export'));
} finally {
  await site.remove();
}
