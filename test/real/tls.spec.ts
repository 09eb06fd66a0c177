import { execFileSync, spawn } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import postgres from 'postgres';
import { eventually, join, TestSite } from '../site';
import { Child, freePort } from '../site/child';
import { onPath } from '../site/find-servers.js';
import { canRun } from '../site/needs.js';

let site;
const cluster = [];
const at = (name) => joinPath(site.dataFolder, name);

function makeCertificate(name) {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', at(`${name}.key`)];
  const subject = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=DNS:localhost'];
  execFileSync('openssl', ['req', '-x509', ...key, ...subject, '-out', at(`${name}.crt`)], { stdio: 'pipe' });
}

/** Through SQL, so that it also reaches a server in a container. From then on it refuses plain connections. */
async function securePostgres({ url }) {
  const sql = postgres(url, { max: 1 });
  const files = {
    'server.crt': await readFile(at('server.crt')),
    'server.key': await readFile(at('server.key')),
    'pg_hba.conf': Buffer.from('hostssl all all all scram-sha-256\n'),
  };
  for (const [name, bytes] of Object.entries(files)) {
    const [{ id }] = await sql`select lo_from_bytea(0, ${bytes}) as id`;
    await sql`select lo_export(${id}, ${name})`;
  }
  await sql`copy (select where false) to program 'chmod 600 server.key'`;
  await sql`alter system set ssl = on`;
  await sql`select pg_reload_conf()`;
  await sql.end();
}

/** Two servers, which ask their clients for a certificate. */
async function startCluster() {
  const [clientPorts, routePorts] = [
    [await freePort(), await freePort()],
    [await freePort(), await freePort()],
  ];
  for (const i of [0, 1]) {
    await writeFile(
      at(`nats-${i}.conf`),
      `listen: 127.0.0.1:${clientPorts[i]}, max_payload: 16MB
      tls { cert_file: "${at('server.crt')}", key_file: "${at('server.key')}", ca_file: "${at('client.crt')}", verify: true }
      cluster { name: test, listen: 127.0.0.1:${routePorts[i]}, routes: ["nats://127.0.0.1:${routePorts[1 - i]}"], no_advertise: true }`,
    );
    cluster.push(new Child(spawn('nats-server', ['-c', at(`nats-${i}.conf`)])));
  }
  await cluster[1].printed(/Route connection created/);
  return clientPorts;
}

async function prepare(starting) {
  site = starting;
  for (const name of ['server', 'client']) makeCertificate(name);
  await securePostgres(site.servers.postgres);
  const ports = await startCluster();
  site.options.env = {
    DATABASE_URL: `${site.servers.postgres.url.replace('127.0.0.1', 'localhost')}?sslmode=verify-full&sslrootcert=${at('server.crt')}`,
    NATS_URL: ports.map((port) => `tls://localhost:${port}`).join(),
    NATS_CA_FILE: at('server.crt'),
    NATS_CERT_FILE: at('client.crt'),
    NATS_KEY_FILE: at('client.key'),
  };
}

const hasPrograms = canRun(
  'the tests of TLS',
  onPath('nats-server') && onPath('openssl'),
  'put nats-server and openssl on the PATH',
);
const describeWithNats = hasPrograms ? describe : describe.skip;

describeWithNats('a NATS cluster and Postgres, both over TLS', () => {
  beforeAll(() => TestSite.start({ parts: 'real', replicas: { identifier: 0, trainer: 0 }, prepare }));
  afterAll(async () => {
    await site.remove();
    await Promise.all(cluster.map((server) => server.stop()));
  });

  it('are refused if their certificate is not the expected one, or if they offer no TLS', async () => {
    const { DATABASE_URL } = site.options.env;
    for (const [env, message] of [
      [{ NATS_CA_FILE: at('client.crt') }, /NATS_URL.*certificate/],
      [{ NATS_URL: site.servers.nats.url }, /NATS_URL.*tls/],
      [{ DATABASE_URL: DATABASE_URL.replace('server.crt', 'client.crt') }, /certificate/],
    ])
      expect(await site.cli(['serve', 'verifier'], env)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message),
      });
  });

  it('carry a sign-in, also when one server of the cluster is killed', async () => {
    const member = await join(site);
    await member.signIn();
    await cluster[0].stop('SIGKILL');
    await eventually(() => member.signIn(), 10_000);
  });
});
