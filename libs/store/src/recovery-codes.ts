import { Repository } from './repository';

export class RecoveryCodesRepository extends Repository {
  async replace(personId: string, hashes: Buffer[]): Promise<void> {
    await this.sql`
      with replaced as (delete from recovery_codes where person_id = ${personId})
      insert into recovery_codes select ${personId}::uuid, unnest(${hashes}::bytea[])`;
  }

  async spend(personId: string, hash: Buffer): Promise<boolean> {
    return (await this.sql`delete from recovery_codes where person_id = ${personId} and hash = ${hash}`).count > 0;
  }

  async countOf(personId: string): Promise<number> {
    return (await this.sql`select from recovery_codes where person_id = ${personId}`).count;
  }
}
