import type { Standing } from '@paraph/contracts';

/** Until that time, a credential is worth no more than the ceiling. With no time, the ceiling holds until it is lifted. */
export interface Provisional {
  ceiling: Standing | null;
  provisionalUntil: Date | null;
}
