import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { Hand, join, outcomeOf, useSite } from '../site';

const running = useSite();
const [owner, guesser] = [Hand.writing(301), Hand.writing(302)];

let saved = 0;
async function fileOf(content) {
  const file = joinPath(running.site.dataFolder, `${saved++}.json`);
  await writeFile(file, JSON.stringify(content));
  return file;
}
const signIn = async (name, hand, ...more) =>
  running.site.cli(['signin', name, await fileOf(hand.next().capture), ...more]);

describe('the command line', () => {
  it('adds a person, enrols them and signs them in', async () => {
    const { site } = running;
    expect(await site.cli(['user', 'add', 'writer'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`${site.url}/enrol#`),
    });
    expect((await site.cli(['enroll', 'writer', ...(await Promise.all(owner.samples().map(fileOf)))])).status).toBe(0);
    expect(JSON.parse((await signIn('writer', owner, '--json')).stdout)).toMatchObject({
      person: { username: 'writer' },
      acr: 'personal',
    });

    const rejected = await signIn('writer', guesser);
    expect(rejected.status).toBe(1);
    expect(await signIn('nobody', guesser)).toEqual(rejected);
  });

  it("gives the package's version, as the OpenAPI document does", async () => {
    const { version } = JSON.parse(await readFile('package.json', 'utf8'));
    const { info } = await (await fetch(`${running.site.url}/v1/openapi.json`)).json();
    expect(await running.site.cli(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
    expect(info.version).toBe(version);
  });

  it('keeps its secrets in files that only their owner can read', async () => {
    const { dataFolder } = running.site;
    const keys = (await readdir(joinPath(dataFolder, 'devices/local'))).map((name) => `devices/local/${name}`);
    for (const file of ['site.key', 'server.json', ...keys])
      expect((await stat(joinPath(dataFolder, file))).mode & 0o777).toBe(0o600);
  });

  it('names the file that an enrolment stumbles on, and creates nobody', async () => {
    const files = await Promise.all(
      owner
        .samples()
        .with(1, { kind: 'air', t: [0], x: [0], y: [0], z: [0] })
        .map(fileOf),
    );
    expect(await running.site.cli(['enroll', 'hasty', ...files])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(files[1]),
    });
    expect((await running.site.admin.call('listPeople', { username: 'hasty' })).items).toEqual([]);
  });

  it('reaches a remote server with a token, and recovers an admin from the host', async () => {
    const { site } = running;
    const token = (await site.cli(['token', 'create', 'Script', '--scope', 'people'])).stdout.trim();
    const remote = { PARAPH_DATA: joinPath(site.dataFolder, 'elsewhere'), PARAPH_URL: site.url, PARAPH_TOKEN: token };
    expect((await site.cli(['user', 'list'], remote)).stdout).toContain('writer');
    expect((await site.cli(['admin', 'recover', 'writer'], remote)).status).toBe(2);
    expect((await site.cli(['admin', 'recover', 'writer'])).stdout).toContain('/enrol#');
  });

  it('names a wrong setting', async () => {
    const { status, stderr } = await running.site.cli(['up'], {
      PARAPH_PORT: 'eighty',
      NATS_URL: 'http://user:secret@localhost',
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/PARAPH_PORT: .*\nNATS_URL: /)]);
    expect(stderr).not.toContain('secret');
  });
});

describe('after kill -9', () => {
  it('has lost no enrolment, and still refuses a replay and a spent nonce', async () => {
    const { site } = running;
    const member = await join(site);
    const [challenge, gesture] = [await member.device.challenge(), member.hand.next()];
    const { token } = await member.device.attempt(challenge, gesture);
    await site.stopAll('SIGKILL');
    expect((await signIn('writer', owner)).status).toBe(3);

    await site.startAll();
    expect(await outcomeOf(member.device.attempt(challenge, member.hand.next()))).toBe('bad-challenge');
    expect(await outcomeOf(member.device.signIn({}, gesture))).toBe('no-match');
    expect((await member.signIn()).token.split('.')[0]).toBe(token.split('.')[0]);
    expect((await signIn('writer', owner)).status).toBe(0);
  });
});
