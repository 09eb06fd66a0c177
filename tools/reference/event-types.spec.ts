import { readFileSync } from 'node:fs';
import { eventReference } from './event-types';

it('has a whole sentence for every event that the audit log declares', () => {
  const declared = readFileSync('libs/contracts/src/audit-events.ts', 'utf8');
  const families = [...declared.matchAll(/^ {2}\| [`']([a-z-]+)/gm)].map(([, family]) => family);
  expect(families).toContain('sign-in');
  for (const family of families)
    expect(eventReference()).toMatch(new RegExp(`^\\| \`${family}[.\`].* \\| .+\\. \\|$`, 'm'));
  // A hole is filled by adding its field to the catalogue's example detail.
  expect(eventReference().match(/^\|.*(undefined|NaN|\[object|“”|\(\)| [ .,]).*/gm)).toBeNull();
});
