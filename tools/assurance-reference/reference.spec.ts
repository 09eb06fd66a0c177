import { readFileSync } from 'node:fs';
import { REFERENCE_FILE, withTable } from './reference';

it('is current, or else run `npx tsx tools/assurance-reference/main.ts`', () => {
  const page = readFileSync(REFERENCE_FILE, 'utf8');
  expect(page).toContain('| Sign-in | Standing |');
  expect(page).toBe(withTable(page));
});
