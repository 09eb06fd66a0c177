import type { Fragment } from 'postgres';
import type { Queries } from './queries';

/**
 * The condition that a row of `people` has a device or a credential. One that is suspended counts, since it shows that the
 * account has an owner. A badge or an ID gesture only names a person, and is no way in.
 */
export const hasWayIn = (sql: Queries): Fragment => sql`(
  password_hash is not null
  or exists (select from credentials c where c.person_id = people.id and c.active and purpose <> 'id')
  or exists (select from typed_pins where person_id = people.id)
  or exists (select from passkeys where person_id = people.id and use = 'sign-in')
  or exists (select from devices where person_id = people.id)
  or exists (select from recovery_codes where person_id = people.id)
)`;
