import { readFileSync } from 'node:fs';
import { RESTORED_UTIL, restoreUtilForTfjsNode } from './tfjs-node-patch';

// The package is optional, and npm leaves it out where its binary cannot be downloaded, so no test can read it.
// When its version changes, search its `dist` for `util_1.is`, and list what it calls in RESTORED_UTIL.
it('is for the version of tfjs-node that is pinned', () => {
  const { optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(optionalDependencies['@tensorflow/tfjs-node']).toBe('4.22.0');
});

it('puts the type checks where tfjs-node looks for them', () => {
  restoreUtilForTfjsNode();
  expect(process.getBuiltinModule('node:util').isNullOrUndefined).toBe(RESTORED_UTIL.isNullOrUndefined);
});
