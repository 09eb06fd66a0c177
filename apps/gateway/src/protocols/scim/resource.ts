import type { Listing, Slice } from '@paraph/store';
import type { Administrator } from '../../http/callers';
import type { Searchable } from './conditions';
import type { Edit } from './edits';

/** A resource, as it is sent. */
export type Representation = Record<string, unknown>;

/** One kind of resource, at its endpoint. */
export interface Resources<Item extends { id: string }> {
  readonly type: 'User' | 'Group';
  readonly searchable: Searchable;
  /** The attributes that a PATCH may name. */
  readonly attributes: string[];
  list(slice: Slice): Promise<Listing<Item>>;
  find(id: string): Promise<Item | undefined>;
  create(edits: Edit[], caller: Administrator): Promise<Item>;
  replace(item: Item, edits: Edit[], caller: Administrator): Promise<Item>;
  patch(item: Item, edits: Edit[], caller: Administrator): Promise<Item>;
  remove(item: Item, caller: Administrator): Promise<void>;
  /** Looks up memberships only if they are `wanted`. */
  represent(items: Item[], wanted: (attribute: string) => boolean): Promise<Representation[]>;
}
