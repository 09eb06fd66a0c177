import * as t from '../text';
import type { AuditEntry } from './records';

/** The server words an entry, in English, so its direction is fixed whichever name it begins with. */
export const EntryRow = ({ entry: { at, sentence } }: { entry: AuditEntry }) => (
  <li class="row entry">
    <time dateTime={at}>{t.lists.moment(at)}</time>
    <p lang="en" dir="ltr">
      {sentence}
    </p>
  </li>
);
