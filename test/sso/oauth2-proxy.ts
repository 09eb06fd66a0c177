import { spawn } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, type TestSite } from '../site';
import { Child, freePort } from '../site/child';
import { onPath } from '../site/find-servers';
import { canRun } from '../site/needs.js';
import { serve } from './app';

const PROGRAM = onPath('oauth2-proxy');

export const hasOauth2Proxy = canRun(
  'single sign-on through oauth2-proxy',
  PROGRAM,
  'put it on the PATH, from conda-forge or its own releases',
);

/** Runs oauth2-proxy on loopback, configured by the manual's own recipe, in front of an app that echoes its headers. */
export async function startOauth2Proxy(site: TestSite): Promise<{ url: string; stop(): Promise<void> }> {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'paraph-oauth2-proxy-')), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const upstream = await serve(({ headers }, response) => response.end(JSON.stringify(headers)));
  const { secret = '' } = await site.admin.call('createClient', {
    id: 'oauth2-proxy',
    minimumAcr: 'personal',
    redirectUris: [`${url}/oauth2/callback`],
  });
  const [, recipe] = /```toml\n(.*?)```/s.exec(await readFile('docs/recipes/oauth2-proxy.md', 'utf8')) as string[];
  const configuration = [
    recipe
      .replaceAll('https://sso.example.com', site.url)
      .replaceAll('https://app.example.com', url)
      .replace('http://127.0.0.1:3000', upstream)
      .replace('CLIENT_SECRET', secret)
      .replace('COOKIE_SECRET', 'c'.repeat(32))
      // Its clock cannot be moved, so that a test sees a refresh only if this is short.
      .replace('cookie_refresh = "1m"', 'cookie_refresh = "1s"'),
    `http_address = "127.0.0.1:${port}"`,
    'cookie_secure = false',
  ];
  await writeFile(join(folder, 'proxy.toml'), configuration.join('\n'));

  const child = new Child(spawn(PROGRAM as string, ['--config', join(folder, 'proxy.toml')], { env: {} }));
  await child.printed(/Cookie settings/);
  await eventually(() => fetch(`${url}/ping`));
  return { url, stop: () => child.stop().then(() => rm(folder, { recursive: true })) };
}
