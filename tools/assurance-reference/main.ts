import { readFileSync, writeFileSync } from 'node:fs';
import { REFERENCE_FILE, withTable } from './reference';

writeFileSync(REFERENCE_FILE, withTable(readFileSync(REFERENCE_FILE, 'utf8')));
