import type { ComponentChildren } from 'preact';
import * as t from '../text';
import { Loaded, useLoad } from './loaded';
import { useKept } from './use-kept';

interface Props<Item> {
  load: (after?: string) => Promise<{ items: Item[]; next?: string }>;
  /** The page is loaded again when this changes. To return to the first page, change the `key`. */
  version?: unknown;
  /** A name under which Back finds the page that was shown. */
  keptAs?: string;
  children: (items: Item[], reload: () => void) => ComponentChildren;
}

/** A list that the server gives a page at a time. */
export function Paged<Item>({ load, version, keptAs, children }: Props<Item>) {
  const [cursors, setCursors] = useKept<string[]>(keptAs, []);
  const page = useLoad(() => load(cursors.at(-1)), [cursors, version]);
  return (
    <Loaded of={page}>
      {({ items, next }) => (
        <>
          {children(items, page.reload)}
          {(next !== undefined || cursors.length > 0) && (
            <div class="actions pager">
              <button disabled={!cursors.length} onClick={() => setCursors(cursors.slice(0, -1))}>
                {t.lists.previous}
              </button>
              <button
                disabled={!next}
                onClick={() => next && next !== cursors.at(-1) && setCursors([...cursors, next])}
              >
                {t.lists.next}
              </button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
