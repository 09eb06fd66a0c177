import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RESTORED_UTIL } from './tfjs-node-patch';

const FOLDER = 'node_modules/@tensorflow/tfjs-node/dist';

// The package is optional, and npm leaves it out where its binary cannot be downloaded.
(existsSync(FOLDER) ? it : it.skip)('restores just the type checks of node:util that tfjs-node calls', () => {
  const called = readdirSync(FOLDER, { recursive: true })
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) => readFileSync(join(FOLDER, file), 'utf8').match(/(?<=\butil_1\.)is[A-Z]\w+/g) ?? []);
  expect(new Set(called)).toEqual(new Set(Object.keys(RESTORED_UTIL)));
});
