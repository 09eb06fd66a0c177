import type { MethodName } from '@paraph/contracts';
import type { Write } from './queries';
import type { StoredTemplate } from './templates';
import { Repository } from './repository';

interface StoredModel {
  version: number;
  format: number;
  model: unknown;
  sizeBytes: number;
}

/** Each account's model, and the queue of templates that are newer than theirs. */
export class ModelsRepository extends Repository {
  async find(credentialId: string): Promise<StoredModel | undefined> {
    const rows = await this.batched(
      (sql) => sql<{ version: number; format: number; sealed: Buffer }[]>`
        select version, format, sealed from models where credential_id = ${credentialId}`,
    );
    if (!rows.length) return undefined;
    const [{ version, format, sealed }] = rows;
    return { version, format, model: this.vault.open(`models/${credentialId}`, sealed), sizeBytes: sealed.length };
  }

  /** Takes the credential that has waited longest. Once the lease runs out, any trainer may take it again. */
  async claim(leaseMs: number): Promise<string | undefined> {
    const now = Date.now();
    const rows = await this.sql<{ credentialId: string }[]>`
      update templates set leased_until = ${new Date(now + leaseMs)}
      where credential_id = (
        select credential_id from templates join credentials on id = credential_id
        where trained_version < version and leased_until < ${new Date(now)} and active
        order by leased_until limit 1 for update of templates skip locked
      )
      returning credential_id`;
    return rows.at(0)?.credentialId;
  }

  /** Saves the model, if there is one, and takes the template off the queue unless it has changed meanwhile. */
  async finish(
    { credentialId, version }: StoredTemplate,
    trained?: { model: unknown; format: number; cohortSize: number },
  ): Promise<void> {
    const { sql } = this;
    const release = sql`
      update templates set leased_until = '-infinity', trained_version = greatest(trained_version, ${version})
      where credential_id = ${credentialId} returning version`;
    if (!trained) {
      await release;
      return;
    }
    const sealed = this.vault.seal(`models/${credentialId}`, trained.model);
    await sql`
      with released as (${release})
      insert into models (credential_id, format, sealed, cohort_size, trained_at)
      select ${credentialId}, ${trained.format}, ${sealed}, ${trained.cohortSize}, ${new Date()} from released where version = ${version}
      on conflict (credential_id) do update set version = models.version + 1, format = excluded.format,
        sealed = excluded.sealed, cohort_size = excluded.cohort_size, trained_at = excluded.trained_at`;
  }

  /** Notes whom a model was trained against. It belongs in the transaction that saves that model. */
  noteCohort({ method, sensor, kind }: StoredTemplate, personIds: string[]): Write {
    return this.sql`
      insert into cohort_members select ${method}, ${sensor}, ${kind}, unnest(${personIds.toSorted()}::uuid[])
      on conflict do nothing`;
  }

  /**
   * Queues every model that may have been trained against somebody who has since left the cohort, by their choice or with
   * their gestures. Says whether anybody had. All accounts on a sensor share one cohort, so all of them are queued.
   */
  async requeueAfterDepartures(): Promise<boolean> {
    const { count } = await this.sql`
      with departed as (
        delete from cohort_members where (method, sensor, kind) in (
          select method, sensor, kind from cohort_members
          where not exists (select from people where id = person_id and in_cohort)
        ) returning method, sensor, kind
      ), queued as (
        update templates set trained_version = 0 from credentials join models on models.credential_id = id
        where templates.credential_id = id and (method, sensor, kind) in (select * from departed)
      )
      select from departed limit 1`;
    return count > 0;
  }

  /** Queues the models whose cohort could now be more than twice as large, up to `fullCohort` people. */
  requeueOutgrown(fullCohort: number): Write {
    return this.sql`
      update templates set trained_version = 0
      from models join credentials mine on id = models.credential_id
      where templates.credential_id = mine.id and trained_version > 0 and cohort_size < ${fullCohort / 2}::int
        and exists (
          select from credentials other join people on people.id = other.person_id
          where in_cohort and other.active and other.person_id <> mine.person_id
            and other.method = mine.method and other.sensor = mine.sensor and other.kind = mine.kind
          offset cohort_size * 2
        )`;
  }

  /** How many templates wait for a model, and when the latest model was trained, by method. */
  status(): Promise<{ method: MethodName; waiting: number; trained: number; lastTrainedAt: Date | null }[]> {
    return this.sql<{ method: MethodName; waiting: number; trained: number; lastTrainedAt: Date | null }[]>`
      select method, count(*) filter (where trained_version < templates.version)::int as waiting,
        count(trained_at)::int as trained, max(trained_at) as last_trained_at
      from credentials join templates on templates.credential_id = id left join models on models.credential_id = id
      where active group by method order by method`;
  }
}
