import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { canRun } from '../site/needs.js';

const folder = mkdtempSync(join(tmpdir(), 'paraph-checkout-'));
afterAll(() => rmSync(folder, { recursive: true }));

const hasGit = existsSync('.git') && spawnSync('git', ['rev-parse']).status === 0;
const isClone = canRun('the test of line endings', hasGit, 'install Git, and run it in a clone');

(isClone ? it : it.skip)('checks files out as they were committed, whatever core.autocrlf says', () => {
  const files = ['bin/paraph.js', 'deploy/make-secrets', 'deploy/probe', 'deploy/nats.conf', 'Dockerfile', '.ci/run'];
  execFileSync('git', ['-c', 'core.autocrlf=true', 'checkout-index', `--prefix=${folder}/`, ...files]);
  expect(files.filter((file) => readFileSync(join(folder, file)).includes('\r'))).toEqual([]);
});

it.each([
  ['https://id.example.org', 'https://id.example.org'],
  ['https://id.example.org/', 'https://id.example.org'],
  [' HTTPS://ID.example.org:8443/\r', 'https://id.example.org:8443'],
  ['https://[::1]/', 'https://[::1]'],
])('gives Caddy the origin of the public URL %j', (url, origin) => {
  writeFileSync(join(folder, 'caddy'), '#!/bin/sh\nprintf %s "$PARAPH_PUBLIC_URL"', { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}`, PARAPH_PUBLIC_URL: url };
  expect(execFileSync('sh', ['deploy/start-caddy'], { env, encoding: 'utf8' })).toBe(origin);
});
