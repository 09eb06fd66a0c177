import { readFileSync } from 'node:fs';
import { REFERENCE_FILE as ASSURANCE, withTable } from './assurance';
import { PAGES } from './pages';

it.each(Object.entries(PAGES))('%s is current, or else run `npm run reference`', (file, generate) => {
  expect(readFileSync(file, 'utf8')).toBe(generate());
});

it('finds the place for the table in the page on assurance', () => {
  const withoutTables = readFileSync(ASSURANCE, 'utf8').replace(/^\|.*\n/gm, '');
  expect(withTable(withoutTables)).toContain('| Sign-in | Standing |');
});
