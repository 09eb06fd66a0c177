import type { Standing } from '@paraph/contracts';

/** Until that time, a credential is worth no more than the ceiling. Both are null for one that never was provisional. */
export interface Provisional {
  ceiling: Standing | null;
  provisionalUntil: Date | null;
}
