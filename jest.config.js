import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { findServers } from './test/site/find-servers.js';
import { canRun } from './test/site/needs.js';

// SWC and the browsers would otherwise keep their caches in the home folder.
process.env.XDG_CACHE_HOME = resolve('node_modules/.cache');

const { paths } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')).compilerOptions;

const typescript = {
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  testEnvironment: '<rootDir>/test/environment.js',
  moduleNameMapper: {
    ...Object.fromEntries(Object.entries(paths).map(([name, [file]]) => [`^${name}$`, `<rootDir>/${file}`])),
    // ml-svm requires these two ES modules, which Jest cannot do on Node 20. Only its linear kernel is ever used.
    '^ml-kernel-(polynomial|sigmoid)$': 'ml-kernel-gaussian',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.nx'],
  transform: {
    '\\.tsx?$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          experimental: { keepImportAttributes: true },
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};

const servers = findServers();
const advice = 'start Docker, or put nats-server and postgres on the PATH';
if (canRun('the suite on real NATS and Postgres', servers, advice)) process.env.TEST_SERVERS = servers;

/** Where the whole end-to-end suite runs on real servers, these are repeated on the embedded parts. */
const REPEATED = '{sign-in,stored-site,upgrade}';

/** The end-to-end suite can run on either kind of parts, and some tests only make sense on one. */
const endToEnd = (parts, files = '*') => ({
  ...typescript,
  displayName: parts,
  testMatch: [`<rootDir>/test/e2e/${files}.spec.ts`, `<rootDir>/test/${parts}/**/*.spec.ts`],
  globals: { PARTS: parts },
});

export default {
  testTimeout: 120_000,
  // A test of a site mostly waits, so even a small machine has room for several.
  maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
  projects: [
    { ...typescript, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs,tools}/**/*.spec.ts'] },
    endToEnd('embedded', servers ? REPEATED : '*'),
    ...(servers ? [endToEnd('real')] : []),
    {
      ...typescript,
      displayName: 'browser',
      testMatch: ['<rootDir>/test/browser/**/*.spec.ts'],
      globalSetup: '<rootDir>/test/browser/find-browsers.js',
    },
  ],
};
