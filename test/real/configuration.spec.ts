import { writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { outcomeOf, problemOf, useSite } from '../site';

const SECRET = 'a-secret-of-more-than-32-characters';
const CLIENTS = '- { id: from-file, type: spa, redirectUris: [https://file.test/back] }';
const deployment = useSite({
  parts: 'real',
  replicas: { identifier: 0, trainer: 0 },
  env: { PARAPH_CLIENTS: CLIENTS },
});
const admin = (...call) => deployment.site.admin.call(...call);
const paraph = (...args) => deployment.site.cli(args);
const apply = (configuration, terms = {}) => admin('applyConfiguration', { configuration, ...terms });
const summaryOf = ({ changes }) => changes.map(({ action, section, name }) => `${action} ${section} ${name}`);
const latestEntry = async () => (await admin('listAudit', { limit: 1 })).items[0].id;

async function fileWith(text, name = 'site.yaml') {
  const file = joinPath(deployment.site.dataFolder, name);
  await writeFile(file, text);
  return file;
}

const SITE = `
policy:
  strictness: strict
groups:
  - Nurses
  - name: Porters
    members: [Bob]
pools:
  - name: Wards
    groups: [porters, Nurses]
    identifiers: [badge]
    deviceSession: true
    idleMinutes: 30
    devices:
      - { serial: SN-1, name: Ward 1 }
apis:
  - { id: charts, resource: 'https://charts.test/api', scopes: [read, write] }
apps:
  - id: records
    redirectUris: [https://records.test/back]
    groups: [nurses]
    attributes: { ward: department }
    apis: { charts: [read, write] }
    secretFile: records.secret
  - id: rota
    type: saml
    redirectUris: [https://rota.test/acs]
    saml: { entityId: 'https://rota.test' }
roles:
  - { role: supervisor, people: [ada], groups: [Nurses] }
  - { role: supervisor, people: [ADA], groups: [Porters] }
`;

beforeAll(async () => {
  for (const username of ['ada', 'bob']) await admin('createPerson', { username });
  await fileWith(`${SECRET}\n`, 'records.secret');
});

test('a file is shown, applied only with --yes, and then changes nothing', async () => {
  const [file, before] = [await fileWith(SITE), await latestEntry()];
  const shown = await paraph('apply', file);
  expect(shown.stdout).toContain('~ policy of the site\n    strictness: standard -> strict\n');
  expect(shown.stdout).toContain('+ role supervisor of ada\n    groups: [Nurses, Porters]\n');
  expect(shown.stdout).toContain('7 to add, 1 to change, 0 to delete.');
  expect(shown.stderr).toContain('--yes');
  expect(await latestEntry()).toBe(before);

  const applied = await paraph('apply', file, '--yes');
  expect(applied).toMatchObject({ status: 0, stdout: `${shown.stdout}Applied.\n` });
  expect(applied.stdout + deployment.site.output + JSON.stringify(await admin('listAudit'))).not.toContain(SECRET);
  expect((await admin('listPools')).items).toMatchObject([{ name: 'Wards', deviceSession: true, idleMinutes: 30 }]);
  expect((await admin('listDevices')).items).toMatchObject([{ name: 'Ward 1', state: 'awaited' }]);
  const introspection = await fetch(`${deployment.site.url}/oidc/introspect`, {
    method: 'POST',
    headers: { authorization: `Basic ${btoa(`records:${SECRET}`)}` },
    body: new URLSearchParams({ token: 'none' }),
  });
  expect(introspection.status).toBe(200);

  const after = await latestEntry();
  expect((await paraph('apply', file, '--yes', '--prune')).stdout).toBe('The site is as the file says.\n');
  const exported = await fileWith((await paraph('export')).stdout, 'exported.yaml');
  expect((await paraph('apply', exported, '--yes', '--prune')).stdout).toBe('The site is as the file says.\n');
  expect(await latestEntry()).toBe(after);
});

test('a fault that only the server can find names its line, and undoes all that came before it', async () => {
  const before = await latestEntry();
  const file = await fileWith(
    'groups: [New]\npools:\n  - name: Wards\n    strictness: strict\n    methods: [password]\n',
  );
  const { status, stderr } = await paraph('apply', file, '--yes');
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining(`${file}:5:5: pools[0].methods: a pool that is strict`),
  ]);
  expect(await latestEntry()).toBe(before);
});

test.each([
  [{ pools: [{ name: 'Wards', groups: ['Nurses', 'Nures'] }] }, 'pools[0].groups[1]: there is no group named Nures'],
  [{ groups: [{ name: 'Nurses', members: ['eve'] }] }, 'groups[0].members[0]: There is nobody named eve'],
  [{ roles: [{ role: 'auditor', people: ['eve'], groups: ['Nurses'] }] }, 'roles[0].people[0]: There is nobody'],
  [{ apps: [{ id: 'new' }] }, 'apps[0].redirectUris: needs at least one'],
  [{ apps: [{ id: 'from-file', name: 'Mine' }] }, 'apps[0]: That client comes from the setting PARAPH_CLIENTS'],
])('a dry run of %j says what is wrong, and where', async (configuration, message) => {
  expect((await problemOf(apply(configuration, { dryRun: true }))).message).toContain(message);
});

test('a change shows no secret, and leaves the settings that it does not name', async () => {
  const { changes } = await apply({ apps: [{ id: 'records', name: 'Records', secret: `${SECRET}!` }] });
  expect(changes[0].fields).toEqual([{ name: 'name', from: null, to: 'Records' }, { name: 'secret' }]);
  expect((await admin('getClient', { id: 'records' })).groups).toEqual(['Nurses']);
});

test('an API and its app lose one scope and gain another in one run', async () => {
  const scopes = ['read', 'sign'];
  const outcome = await apply({
    apis: [{ id: 'charts', scopes }],
    apps: [{ id: 'records', apis: { charts: scopes } }],
  });
  expect(summaryOf(outcome)).toEqual(['update apis charts', 'update apps records']);
});

test('what was confirmed is not applied to a site that has changed since', async () => {
  const configuration = { pools: [{ name: 'Wards' }] };
  const { fingerprint } = await apply(configuration, { dryRun: true, prune: true });
  const { id } = await admin('createPool', { name: 'Made meanwhile' });
  expect(await outcomeOf(apply(configuration, { fingerprint, prune: true }))).toBe('conflict');
  await admin('deletePool', { id });
});

test("a token needs the scope of each section's own routes", async () => {
  const { secret } = await admin('createApiToken', { name: 'Pipeline', scopes: ['site', 'devices'] });
  const applyAs = (configuration) =>
    outcomeOf(deployment.site.admin.as(secret).call('applyConfiguration', { configuration }));
  expect(await applyAs({ pools: [{ name: 'Wards', groups: ['Nurses'] }] })).toBe('ok');
  for (const section of [{ groups: [{ name: 'New' }] }, { apps: [] }, { apis: [] }, { roles: [] }])
    expect(await applyAs(section)).toBe('forbidden');
});

test("nothing is deleted without prune, and then only within the file's sections", async () => {
  const configuration = { groups: [{ name: 'Nurses' }], apis: [], apps: [], roles: [] };
  expect(summaryOf(await apply(configuration))).toEqual([]);
  const stillNamed = { ...configuration, pools: [{ name: 'Wards', groups: ['Porters'] }] };
  expect(await outcomeOf(apply(stillNamed, { prune: true }))).toBe('bad-request');
  const pruned = await apply(configuration, { prune: true });
  expect(pruned.changes[0].note).toBe('it has 1 member, and 1 use in pools, apps and roles');
  expect(summaryOf(pruned)).toEqual([
    'delete groups Porters',
    'delete apis charts',
    'delete apps records',
    'delete apps rota',
    'delete roles supervisor of ada',
  ]);
  expect((await admin('listPools')).items).toHaveLength(1);
  expect((await admin('listClients')).items.map(({ id }) => id)).toContain('from-file');
});

test('a role for somebody who has left is skipped, and holds up nothing else', async () => {
  const { id } = await admin('createPerson', { username: 'leaver' });
  await admin('updatePerson', { id, active: false });
  const file = await fileWith('roles: [{ role: auditor, people: [leaver, bob], groups: [Nurses] }]');
  expect(await paraph('apply', file, '--yes')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Skipped roles[0].people[0]: leaver is deactivated'),
  });
  const auditors = (await admin('listRoles')).items.filter(({ role }) => role === 'auditor');
  expect(auditors).toMatchObject([{ person: { username: 'bob' } }]);
});

test('groups, pools and devices have commands of their own', async () => {
  const json = async (...args) => JSON.parse((await paraph(...args, '--json')).stdout);
  const { id } = await json('group', 'add', 'Theatre');
  expect((await paraph('group', 'add-member', 'theatre', 'ada', 'eve')).status).toBe(2);
  await paraph('group', 'add-member', 'theatre', 'bob');
  expect((await json('group', 'show', 'Theatre')).members).toMatchObject([{ username: 'bob' }]);

  await paraph('pool', 'add', 'Headsets', '--everyone', '--device-session', '--network', '192.0.2.0/24');
  expect(await json('pool', 'set', 'headsets', '--group', 'Theatre', '--no-network')).toMatchObject({
    everyone: false,
    groupIds: [id],
    networks: [],
    deviceSession: true,
  });
  await paraph('device', 'add', 'Headsets', 'Q-7', '--name', 'Quest 7');
  expect((await paraph('device', 'revoke', 'ada')).stderr).toContain('paraph device list');
  await paraph('device', 'revoke', 'q-7');
  expect(await json('device', 'list', '--pool', 'Headsets')).toMatchObject([{ name: 'Quest 7', state: 'revoked' }]);
  expect((await paraph('pool', 'remove', 'Headsets')).status).toBe(1);
  expect((await paraph('pool', 'remove', 'Headsets', '--yes')).stdout).toBe('Deleted the pool Headsets.\n');
});
