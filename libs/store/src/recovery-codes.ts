import type { Provisional } from './provisional';
import type { Write } from './queries';
import { Repository } from './repository';

export class RecoveryCodesRepository extends Repository {
  replace(personId: string, hashes: Buffer[], { ceiling, provisionalUntil }: Provisional): Write {
    return this.sql`
      with replaced as (${this.removeAllOf(personId)})
      insert into recovery_codes (person_id, hash, ceiling, provisional_until)
      select ${personId}::uuid, unnest(${hashes}::bytea[]), ${ceiling}, ${provisionalUntil}::timestamptz`;
  }

  /** Nothing if the person has no such code. Of parallel calls, only one finds it. */
  async spend(personId: string, hash: Buffer): Promise<Provisional | undefined> {
    const rows = await this.sql<Provisional[]>`
      delete from recovery_codes where person_id = ${personId} and hash = ${hash} returning ceiling, provisional_until`;
    return rows.at(0);
  }

  async countOf(personId: string): Promise<number> {
    return (await this.sql`select from recovery_codes where person_id = ${personId}`).count;
  }

  removeAllOf(personId: string): Write {
    return this.sql`delete from recovery_codes where person_id = ${personId}`;
  }
}
