import { readFileSync } from 'node:fs';
import { REFERENCE_FILE as ASSURANCE, withTable } from './assurance';
import { REFERENCE_FILE as COMMANDS, commandReference } from './commands';
import { errorsReference } from './errors';
import { REFERENCE_FILE as EVENT_TYPES, eventReference } from './event-types';
import { routesReference } from './routes';
import { REFERENCE_FILE as SETTINGS, settingsReference } from './settings';

/** Each page of the manual that is generated, wholly or in part, and the function that gives its whole text. */
export const PAGES: Record<string, () => string> = {
  [ASSURANCE]: () => withTable(readFileSync(ASSURANCE, 'utf8')),
  [COMMANDS]: commandReference,
  [EVENT_TYPES]: eventReference,
  [SETTINGS]: settingsReference,
  'docs/reference/errors.md': errorsReference,
  'docs/reference/routes.md': routesReference,
};
