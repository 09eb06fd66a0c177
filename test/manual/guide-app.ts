import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Api } from '@paraph/client';
import type { TestSite } from '../site';
import { freePort } from '../site/child';
import { blocksOf } from './pages';

const GUIDE = 'docs/guides/app-developer.md';
const PACKAGES = { 'paraph-sdk': 'dist/library', express: 'node_modules/express', jose: 'node_modules/jose' };

/** Sets up and runs the app of the developer's guide, from the guide's own blocks. `moreCode` is added to its server. */
export async function startGuideApp(site: TestSite, moreCode = '') {
  const [folder, port] = [join(site.dataFolder, 'guide'), await freePort()];
  const filled = (code: string) => code.replaceAll('3000', String(port)).replaceAll('http://localhost:8080', site.url);
  const fileOf = (language: string) => filled(blocksOf(GUIDE, language).join(''));

  const setUp = filled(blocksOf(GUIDE).find((code) => code.includes('pool add')));
  const commands = setUp.replaceAll('npx paraph', 'node bin/paraph.js');
  const { stdout } = await promisify(execFile)('bash', ['-ec', commands], { env: site.env });
  const [poolLink, invitationLink] = stdout.match(/http\S+#\S+/g);
  const [[, poolId], [secret]] = [/"id": ?"(.+?)"/.exec(stdout), /paraph_client_\S+/.exec(stdout)];

  for (const name of ['public', 'node_modules']) await mkdir(join(folder, name), { recursive: true });
  for (const [name, path] of Object.entries(PACKAGES)) await symlink(resolve(path), join(folder, 'node_modules', name));
  await writeFile(join(folder, 'public/index.html'), fileOf('html'));
  const announced = fileOf('js').replace(/(app\.listen\(.*)\)/, "$1, () => console.log('Listening'))");
  await writeFile(join(folder, 'server.mjs'), announced + moreCode);

  const env = { POOL_ID: poolId, CLIENT_SECRET: secret };
  const server = spawn(process.execPath, ['server.mjs'], { cwd: folder, env });
  let errors = '';
  server.stderr.on('data', (text) => (errors += text));
  await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
  if (server.exitCode !== null) throw new Error(`The guide's server did not start:\n${errors}`);
  return {
    url: `http://localhost:${port}`,
    poolLink,
    invitationLink,
    ward: new Api(site.url, { app: { id: 'ward', secret } }),
    receiptFile: join(folder, 'order-1.jwt'),
    stop: () => server.kill(),
  };
}
