import { createRequire } from 'node:module';

/** The release. The package names itself, so this finds its package.json from the source and from the bundle alike. */
export const { version: VERSION } = createRequire(import.meta.url)('paraph/package.json') as { version: string };
