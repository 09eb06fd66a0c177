import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { chown, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Child, freePort } from './child';
import { findServers, onPath } from './find-servers.js';

/** A real NATS or Postgres server, with a password, that keeps its address and its data when it is started again. */
export interface Server {
  url: string;
  /** Unset in a container. */
  readonly pid?: number;
  stop(): Promise<void>;
  start(): Promise<void>;
  remove(): Promise<void>;
}

const password = randomUUID();
/** The production configuration, with one password for all, and a further user who may do anything. */
const natsConfig = (port: number): string =>
  readFileSync('deploy/nats.conf', 'utf8')
    .replace('port: 4222', `port: ${port}`)
    .replace(/^include .*/m, '')
    .replace(/\$\w+_PASSWORD/g, `"${password}"`)
    .replace('users: [', `users: [ { user: paraph, password: "${password}" }`);
const natsUrl = (host: string, port: number): string => `nats://paraph:${password}@${host}:${port}`;
const postgresUrl = (host: string, port: number): string => `postgres://paraph:${password}@${host}:${port}/postgres`;

async function fromPath(url: string, folder: string, launch: () => Child, ready: RegExp): Promise<Server> {
  let child: Child;
  const start = async (): Promise<void> => void (await (child = launch()).printed(ready));
  const stop = (): Promise<void> => child.stop('SIGINT');
  await start();
  return {
    url,
    get pid() {
      return child.process.pid;
    },
    start,
    stop,
    remove: () => stop().then(() => rm(folder, { recursive: true })),
  };
}

async function natsFromPath(): Promise<Server> {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'paraph-nats-')), await freePort()];
  await writeFile(join(folder, 'nats.conf'), `host: 127.0.0.1\n${natsConfig(port)}`);
  const launch = (): Child => new Child(spawn('nats-server', ['-c', join(folder, 'nats.conf')]));
  return fromPath(natsUrl('127.0.0.1', port), folder, launch, /Server is ready/);
}

/** A folder, and the options that run a program there. Postgres and PgBouncer refuse to run as root. */
async function unprivileged(prefix: string): Promise<{ cwd: string; uid?: number; gid?: number }> {
  const [cwd, nobody] = [await mkdtemp(join(tmpdir(), prefix)), 65_534];
  if (process.getuid?.() !== 0) return { cwd };
  await chown(cwd, nobody, nobody);
  return { cwd, uid: nobody, gid: nobody };
}

/** PgBouncer from the PATH, in transaction mode. */
export async function startPooler(databaseUrl: string): Promise<Server> {
  const [options, port] = [await unprivileged('paraph-pooler-'), await freePort()];
  await writeFile(join(options.cwd, 'users'), `"paraph" "${password}"\n`);
  const settings = ['listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir =', 'pool_mode = transaction'];
  const pooling = ['default_pool_size = 4', 'server_round_robin = 1', 'auth_type = scram-sha-256', 'auth_file = users'];
  const database = `postgres = host=127.0.0.1 port=${new URL(databaseUrl).port}`;
  await writeFile(
    join(options.cwd, 'pooler.ini'),
    ['[databases]', database, '[pgbouncer]', ...settings, ...pooling, ''].join('\n'),
  );
  const launch = (): Child => new Child(spawn('pgbouncer', ['pooler.ini'], options));
  return fromPath(postgresUrl('127.0.0.1', port), options.cwd, launch, /process up/);
}

/** With the URL of a primary, it is that one's streaming standby. */
export async function postgresFromPath(primaryUrl?: string): Promise<Server> {
  const [options, port] = [await unprivileged('paraph-postgres-'), await freePort()];
  const folder = options.cwd;
  const programs = dirname(await realpath(onPath('postgres') ?? 'postgres'));
  await writeFile(join(folder, 'password'), password);
  const initial = [
    '-D',
    'data',
    '-U',
    'paraph',
    '--pwfile=password',
    '--auth=scram-sha-256',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ];
  const copying = (url: string): string[] => ['-D', 'data', '-d', url, '-R', '--checkpoint=fast', '--no-sync'];
  const [program, args] = primaryUrl ? ['pg_basebackup', copying(primaryUrl)] : ['initdb', initial];
  await promisify(execFile)(join(programs, program), args, options);
  const launch = (): Child =>
    new Child(
      spawn(join(programs, 'postgres'), ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''], options),
    );
  return fromPath(postgresUrl('127.0.0.1', port), folder, launch, /ready to accept (read.only )?connections/);
}

async function inContainer(kind: 'nats' | 'postgres'): Promise<Server> {
  const { GenericContainer, getContainerRuntimeClient, Wait } = await import('testcontainers');
  const port = await freePort();
  const definition =
    kind === 'nats'
      ? new GenericContainer('nats:2-alpine')
          .withCopyContentToContainer([{ content: natsConfig(4222), target: '/etc/nats/nats-server.conf' }])
          .withExposedPorts({ container: 4222, host: port })
          .withWaitStrategy(Wait.forLogMessage(/Server is ready/))
      : new GenericContainer('postgres:17-bookworm')
          .withEnvironment({ POSTGRES_USER: 'paraph', POSTGRES_PASSWORD: password, POSTGRES_INITDB_ARGS: '--no-sync' })
          .withExposedPorts({ container: 5432, host: port })
          .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2));
  const started = await definition.start();
  const container = (await getContainerRuntimeClient()).container.getById(started.getId());
  return {
    url: (kind === 'nats' ? natsUrl : postgresUrl)(started.getHost(), port),
    stop: async () => void (await container.stop()),
    start: async () => void (await container.start()),
    remove: async () => void (await started.stop()),
  };
}

/** Through Testcontainers where Docker answers, and otherwise from the PATH. */
export async function startServers(): Promise<{ nats: Server; postgres: Server }> {
  const source = findServers();
  if (!source) throw new Error('This needs Docker, or nats-server and postgres on the PATH');
  const [nats, postgres] = await Promise.all(
    source === 'containers' ? [inContainer('nats'), inContainer('postgres')] : [natsFromPath(), postgresFromPath()],
  );
  return { nats, postgres };
}
