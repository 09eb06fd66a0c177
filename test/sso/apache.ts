import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestSite } from '../site';
import { Child, freePort } from '../site/child';
import { canRun } from '../site/needs.js';

const PROGRAM = '/usr/sbin/apache2';
const MODULES = ['mpm_event', 'authn_core', 'authz_core', 'authz_user', 'include'];
const fileOf = (module: string): string => `/usr/lib/apache2/modules/mod_${module}.so`;

/** Whether the files of some Debian packages are there. If not, their tests are skipped with a message, but not in CI. */
export const isInstalled = (tests: string, packages: string, files: string[]): boolean =>
  canRun(
    tests,
    files.every((file) => existsSync(file)),
    `run "apt install ${packages}"`,
  );

type Module = 'openidc' | 'mellon';

export const hasApacheWith = (module: Module): boolean =>
  isInstalled(`single sign-on through mod_auth_${module}`, `apache2 libapache2-mod-auth-${module}`, [
    PROGRAM,
    ...[...MODULES, `auth_${module}`].map(fileOf),
  ]);

export interface Apache {
  url: string;
  /** What it has logged. */
  output(): string;
  stop(): Promise<void>;
}

/** Runs Apache on loopback. `/home` greets whoever has signed in, with the `amr` that the module puts in `amrVariable`. */
export async function runApache(
  module: Module,
  amrVariable: string,
  configure: (url: string, folder: string) => Promise<string>,
): Promise<Apache> {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'paraph-apache-')), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const configuration = [
    ...[...MODULES, `auth_${module}`].map((name) => `LoadModule ${name}_module ${fileOf(name)}`),
    `ServerName 127.0.0.1\nListen 127.0.0.1:${port}\nUser nobody\nGroup nogroup`,
    'PidFile apache.pid\nDefaultRuntimeDir .\nErrorLog "|/bin/cat"\nLogLevel warn mpm_event:notice\nStartServers 1',
    'DocumentRoot pages\nOptions Includes\nSetOutputFilter INCLUDES\n<Files *>\nForceType text/html\n</Files>',
    await configure(url, folder),
  ];
  await chmod(folder, 0o755);
  await mkdir(join(folder, 'pages'));
  await writeFile(
    join(folder, 'pages/home'),
    `<h1>Hello <!--#echo var="REMOTE_USER" -->, by <!--#echo var="${amrVariable}" --></h1>`,
  );
  await writeFile(join(folder, 'pages/bye'), '<h1>Goodbye</h1>');
  await writeFile(join(folder, 'apache.conf'), configuration.join('\n'));

  // In a process group of its own, because Apache signals its whole group when it stops.
  const child = new Child(
    spawn(PROGRAM, ['-d', folder, '-f', 'apache.conf', '-DFOREGROUND'], { env: {}, detached: true }),
  );
  await child.printed(/resuming normal operations/);
  return { url, output: () => child.output, stop: () => child.stop().then(() => rm(folder, { recursive: true })) };
}

/** With mod_auth_openidc, configured as the SSO engineer's guide says. */
export const startApache = (site: TestSite): Promise<Apache> =>
  runApache('openidc', 'OIDC_CLAIM_amr', async (url) => {
    const { secret = '' } = await site.admin.call('createClient', {
      id: 'apache',
      name: 'Intranet',
      redirectUris: [`${url}/oidc`],
      postLogoutRedirectUris: [`${url}/bye`],
      backchannelLogoutUri: `${url}/oidc?logout=backchannel`,
    });
    const recipe = (await readFile('docs/guides/sso-engineer.md', 'utf8'))
      .split(/```(?:apache)?\n/)
      .find((part) => part.startsWith('OIDC')) as string;
    return recipe
      .replaceAll('https://sso.example.com', site.url)
      .replaceAll('https://app.example.com', url)
      .replace('CLIENT_SECRET', secret);
  });
