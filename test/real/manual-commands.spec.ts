import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join as joinPath, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { SAML } from '@node-saml/node-saml';
import { zipSync } from 'fflate';
import { Api } from '@paraph/client';
import { BLOCKS, blocksOf, kindOf } from '../manual/pages';
import { Hand, join, useSite } from '../site';
import { startServers } from '../site/servers';

const running = useSite({ parts: 'embedded' });
const at = (name) => joinPath(running.site.dataFolder, 'work', name);
const execute = promisify(execFile);
const ran = new Set();

async function save(name, content) {
  await mkdir(dirname(at(name)), { recursive: true });
  await writeFile(at(name), content);
}

/** Runs a block as it is written, but for the placeholders that a reader would fill in. */
async function run(code, placeholders = {}) {
  ran.add(code);
  await mkdir(at('.'), { recursive: true });
  const filled = Object.entries(placeholders).reduce((text, [name, value]) => text.replaceAll(name, value), code);
  const prelude = `paraph() { node '${resolve('bin/paraph.js')}' "$@"; }; npx() { "$@"; }`;
  const options = { cwd: at('.'), env: running.site.env };
  return (await execute('bash', ['-ec', `${prelude}\n${filled}`], options)).stdout;
}

/** Its commands need Apache's module, and test/browser/saml.spec.ts runs them. */
const MELLON = 'docs/recipes/mellon.md';

const commandsOf = (page) => blocksOf(page).filter((code) => kindOf(code) === 'paraph' && page !== MELLON);
const table = (heading, ...columns) =>
  [heading, ...columns[0].map((_, i) => columns.map((column) => column[i]).join())].join('\n');

describe("the manual's commands", () => {
  it('enrol and sign in from files', async () => {
    for (const [name, hand] of Object.entries({ passcode: Hand.writing(1), id: Hand.writing(2) })) {
      for (const [i, capture] of hand.samples(7).entries())
        await save(`${name}-${i + 1}.json`, JSON.stringify(capture));
    }
    const [code] = commandsOf('docs/reference/command-line.md');
    expect((await run(code)).match(/Accepted/g)).toHaveLength(2);
  });

  it('apply a site from a file', async () => {
    await running.site.admin.call('createPerson', { username: 'charge.nurse' });
    await save('site.yaml', blocksOf('docs/reference/configuration.md', 'yaml')[0]);
    await save('secrets/records', 'x'.repeat(32));
    expect(await run(commandsOf('docs/reference/configuration.md')[0])).toContain('Applied.');
  });

  it('import people, and print their sheets and badges', async () => {
    await save('staff.csv', blocksOf('docs/reference/people.md', 'csv')[0]);
    expect(await run(commandsOf('docs/reference/people.md')[0])).toContain('Imported: 2 new');
    expect(await run(commandsOf('docs/reference/invitations.md')[0])).toMatch(
      /Issued 2 sheets[^]*Issued 1 badge[^]*0 of 2 have/,
    );
  });

  it('convert recordings', async () => {
    const { t, ax, ay, az, gx, gy, gz } = Hand.writing(3, { kind: 'imu' }).next().capture;
    const [nanoseconds, seconds] = [t.map((ms) => 1.7e18 + ms * 1e6), t.map((ms) => ms / 1000)];
    const sensors = {
      'Accelerometer.csv': table('time,seconds_elapsed,z,y,x', nanoseconds, seconds, az, ay, ax),
      'Gyroscope.csv': table('time,seconds_elapsed,z,y,x', nanoseconds, seconds, gz, gy, gx),
    };
    for (const [name, text] of Object.entries(sensors)) await save(name, text);
    const zipped = Object.entries(sensors).map(([name, text]) => [name, new Uint8Array(Buffer.from(text))]);
    await save('export.zip', zipSync(Object.fromEntries(zipped)));
    await save('take.json.gz', gzipSync(JSON.stringify(Hand.writing(4).next().capture)));

    const printed = (await run(commandsOf('docs/reference/recordings.md')[0])).trim().split('\n');
    expect(printed.map((line) => JSON.parse(line).kind)).toEqual(['air', 'imu', 'imu']);
    expect(existsSync(at('export.svg'))).toBe(true);
  });

  it('measure a folder of recordings', async () => {
    for (const person of [1, 2, 3, 4]) {
      for (const [i, { t, x, y, z }] of Hand.writing(person).samples(7).entries()) {
        await save(`recordings/p0${person}/take${i + 1}.csv`, table('t (ms),x (mm),y (mm),z (mm)', t, x, y, z));
      }
    }
    await run(commandsOf('docs/reference/evaluation.md')[0]);
    expect(existsSync(at('report/report.html'))).toBe(true);
  });

  it('review a deployment', async () => {
    const page = 'docs/guides/privacy-officer.md';
    const [publish, read, , erase, record] = commandsOf(page);
    const { admin } = running.site;
    await save('notice.yaml', blocksOf(page, 'yaml')[0]);
    await run(publish);
    const { paragraphs } = await admin.call('getConsentNotice');
    expect(paragraphs.join(' ')).toMatch(/^Example Hospital.*14 days.*180 days/);
    expect(await run(read)).toContain('consent.notice-published');

    const { id } = await join(running.site, { username: 'test.person' });
    const event = (await run(erase)).trim().split('\n').at(-1);
    expect(JSON.parse(event)).toMatchObject({ type: 'person.erased', data: { person: { id } } });
    expect(event).not.toContain('test.person');

    await run(record);
    await admin.call('setConsentNotice', { unusedDays: 365 });
    expect(await run('paraph apply approved.yaml --dry-run')).toContain('unusedDays');
  });

  it('register each kind of app, and trade a sign-in for tokens', async () => {
    const { site } = running;
    const placeholders = {
      TENANT_ID: crypto.randomUUID(),
      APPLICATION_ID: crypto.randomUUID(),
      'https://sso.example.com': site.url,
      $SESSION: (await (await join(site)).signIn()).session,
    };
    let printed = '';
    for (const page of new Set(
      BLOCKS.map(({ page }) => page).filter((page) => /sso|scim|recipes|access-tokens|native-apps/.test(page)),
    )) {
      for (const code of commandsOf(page)) printed += await run(code, placeholders);
    }
    expect(printed).toContain('"id_token"');
  });

  it('register a SAML app, choose its attributes, and move it to a new key', async () => {
    const { admin } = running.site;
    const app = new SAML({ issuer: 'urn:ehr', callbackUrl: 'https://ehr.example.com/acs', idpCert: 'unused' });
    await save('ehr.xml', app.generateServiceProviderMetadata(null));
    const { items } = await admin.call('rotateSigningKeys');
    const idOf = (state) => items.find((key) => key.algorithm === 'RS256' && key.state === state).id;
    for (const code of commandsOf('docs/reference/saml.md'))
      await run(code, { OLD_ID: idOf('current'), NEW_ID: idOf('next') });
    expect(await admin.call('getClient', { id: 'ehr' })).toMatchObject({
      attributes: { staffNumber: 'employeeNumber' },
      saml: { entityId: 'urn:ehr', signingKeyId: idOf('next') },
    });
  });

  it('ask for an approval, sign it on a device, and check its receipt', async () => {
    const { site } = running;
    const [setUp, verify] = commandsOf('docs/guides/app-developer.md');
    const [verifyOffline] = commandsOf('docs/reference/approvals.md');
    const [secret] = /paraph_client_\S+/.exec(await run(setUp));
    const nurses = await Promise.all([join(site), join(site)]);
    const { id } = await site.admin.call('createPool', { name: 'Ward', everyone: true });
    const { poolToken } = await site.admin.call('issuePoolToken', { id });
    const signers = nurses.map(({ username, hand }) => [username, hand.next()]);
    const ward = new Api(site.url, { app: { id: 'ward', secret } });
    const approval = await ward.call('createApproval', {
      title: 'Give morphine',
      fields: [{ label: 'Dose', value: '5 mg' }],
      signers: [{ meaning: 'given' }, { meaning: 'witnessed' }],
    });
    await save('given.json', JSON.stringify({ url: site.url, code: approval.code, poolToken, signers }));
    const program = `${blocksOf('docs/reference/approvals.md', 'js').join('')}
      import { Device } from 'paraph/client';
      import { readFileSync } from 'node:fs';
      const { url, code, poolToken, signers } = JSON.parse(readFileSync(process.argv[1]));
      const device = await Device.joinPool(url, poolToken, 'Kiosk');
      for (const [username, gesture] of signers) await signOnDevice(device, code, username, () => [gesture]);`;
    await execute(process.execPath, ['--input-type=module', '-e', program, at('given.json')]);
    const { receipt } = await ward.call('getApproval', { id: approval.id });
    for (const file of ['order.jwt', 'order-1.jwt']) await save(file, receipt);
    expect(await run(verify)).toMatch(/^Valid/);
    expect(await run(verifyOffline)).toMatch(/^Valid/);
  });

  it('confirm the clock', async () => {
    expect(await run(commandsOf('docs/reference/faults.md')[0])).toContain('now believes');
  });

  it('roll out to a ward', async () => {
    await save('staff.csv', blocksOf('docs/guides/supervisor.md', 'csv')[0]);
    expect(await run(commandsOf('docs/guides/supervisor.md')[0])).toMatch(/Issued 1 sheet[^]*\/enrol#/);
    expect(existsSync(at('sheets.html'))).toBe(true);
  });

  it('back up, rotate the key, and move to Postgres', async () => {
    const { site } = running;
    const [backUp, move, rotate] = commandsOf('docs/reference/backups.md');
    const member = await join(site);
    await run(backUp);
    await run(rotate);
    await site.stopAll();

    const { nats, postgres } = await startServers();
    try {
      await run(move, { 'postgres://paraph:PASSWORD@localhost/paraph': postgres.url, '\nparaph up': '' });
      site.options.env = { DATABASE_URL: postgres.url };
      await site.startAll();
      await member.signIn();
    } finally {
      await site.stopAll();
      await Promise.all([nats.remove(), postgres.remove()]);
      site.options.env = {};
      await site.startAll();
    }
  });

  it('have all been run', () => {
    const commands = BLOCKS.filter(({ language, code }) => language === 'sh' && kindOf(code) === 'paraph');
    expect(commands.filter(({ page, code }) => page !== MELLON && !ran.has(code))).toEqual([]);
  });
});

it("the SDK page's examples invite someone, and sign them in at a kiosk", async () => {
  const { url, admin } = running.site;
  const member = await join(running.site);
  const { id } = await admin.call('createPool', { name: 'Lobby', everyone: true });
  const { poolToken } = await admin.call('issuePoolToken', { id });
  const { secret } = await admin.call('createApiToken', { name: 'Script', scopes: ['people'] });
  const given = { url, poolToken, secret, username: member.username, gesture: member.hand.next() };
  const program = `${blocksOf('docs/reference/sdk.md', 'js').join('')}
    const { url, poolToken, secret, username, gesture } = ${JSON.stringify(given)};
    const device = await registerKiosk(url, poolToken);
    const signedIn = await signInAtKiosk(device, username, () => gesture);
    const replayed = await signInAtKiosk(device, username, () => gesture);
    console.log(JSON.stringify([signedIn, replayed, await invite(url, secret, 'newcomer')]));`;
  const { stdout } = await execute(process.execPath, ['--input-type=module', '-e', program]);
  expect(JSON.parse(stdout)).toMatchObject([
    { person: { id: member.id }, acr: 'shared' },
    null,
    expect.stringContaining(url),
  ]);
});
