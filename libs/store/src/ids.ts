import type { CredentialRef } from '@paraph/contracts';
import { databaseProblem } from './database-problems';
import { Repository } from './repository';
import { TemplatesRepository } from './templates';

/** A population's IDs as one model embeds them. */
export interface IdSource {
  populationId: string;
  /** Null for the untrained embedding. */
  modelId: number | null;
  format: number;
  /** A template as it is matched, given its lessons. */
  taught(template: unknown, lessons: unknown[]): unknown;
  /** Makes the embeddings that are not stored yet, a few at a time. */
  embed(templates: unknown[]): Int8Array[] | Promise<Int8Array[]>;
}

export interface IdCursor {
  revision: number;
  key: number;
}

export interface IdChange extends IdCursor {
  /** Absent if the ID is withdrawn or its owner suspended. */
  embedding?: Int8Array;
  /** Which of the pools that were asked about are open to its owner. */
  poolIds: string[];
}

/** Tells in one cheap query whether what an identifier has read still holds. */
export interface IdState {
  /** The latest revision of any ID. A change of a group's members makes one too. */
  revision: number;
  /** Whether the pool is open to everyone; null if there is no such pool. */
  everyone: boolean | null;
  /** Changes whenever the pool does. */
  poolVersion: string;
}

type Row = IdCursor & { poolIds: string[]; credentialId: string | null; sealed: Buffer | null };

const PAGE = 500;
const EMBEDDED_AT_ONCE = 16;

export const embeddingPlace = (credentialId: string, modelId: number | null): string =>
  `embeddings/${credentialId}/${modelId ?? 0}`;

/** What an identifier searches. Its index knows each ID by a small key. */
export class IdsRepository extends Repository {
  private readonly templates = new TemplatesRepository(this.database);

  /** The present state of every ID that has changed since the cursor, oldest change first, in pages. */
  async *changes(
    source: IdSource,
    after: IdCursor = { revision: 0, key: 0 },
    poolIds: string[] = [],
  ): AsyncGenerator<IdChange[]> {
    for (let cursor = after, more = true; more;) {
      const rows = await this.page(source, cursor, poolIds);
      if (!rows.length) return;
      const made = await this.embed(
        source,
        rows.flatMap(({ credentialId, sealed }) => (credentialId && !sealed ? [credentialId] : [])),
      );
      const embeddingOf = (id: string, sealed: Buffer | null) =>
        sealed ? (this.vault.open(embeddingPlace(id, source.modelId), sealed) as Int8Array) : made.get(id);
      yield rows.map(({ revision, key, poolIds, credentialId, sealed }) => ({
        revision,
        key,
        poolIds,
        embedding: credentialId ? embeddingOf(credentialId, sealed) : undefined,
      }));
      [cursor, more] = [rows[rows.length - 1], rows.length === PAGE];
    }
  }

  /** Withdrawn ones included. */
  async count(populationId: string): Promise<number> {
    const [{ count }] = await this.sql<{ count: number }[]>`
      select count(*)::int from id_entries where population_id = ${populationId}`;
    return count;
  }

  async state(poolId?: string): Promise<IdState> {
    const [state] = await this.sql<IdState[]>`
      select revision, everyone, concat(pools.xmin, array(select group_id from pool_groups where pool_id = id order by 1)) as pool_version
      from id_clock left join pools on id = ${poolId ?? null}`;
    return state;
  }

  async keysIn(poolId: string, populationId: string): Promise<number[]> {
    const [{ keys }] = await this.sql<{ keys: number[] }[]>`
      select array(
        select key from id_entries join credentials on id = credential_id join pool_people using (person_id)
        where pool_id = ${poolId} and population_id = ${populationId}
      ) as keys`;
    return keys;
  }

  /** Those of the keys' credentials that work at this moment, in the same order. The database has the last word. */
  candidates(keys: number[], poolId?: string): Promise<(CredentialRef & { personId: string })[]> {
    const { sql } = this;
    return sql<(CredentialRef & { personId: string })[]>`
      select credential.id, person_id, template_version, model_version
      from id_entries join usable_credentials credential on credential.id = credential_id
      where key = any(${keys}::int[])
      ${poolId ? sql`and exists (select from pool_people where pool_id = ${poolId} and person_id = credential.person_id)` : sql``}
      order by array_position(${keys}::int[], key)`;
  }

  private page(
    { populationId, modelId, format }: IdSource,
    { revision, key }: IdCursor,
    poolIds: string[],
  ): Promise<Row[]> {
    return this.sql<Row[]>`
      select revision, key, usable.*,
        array(select pool_id from pool_people where pool_id = any(${poolIds}::uuid[]) and person_id = usable.person_id) as pool_ids
      from (
        select * from id_entries where population_id = ${populationId} and (revision, key) > (${revision}, ${key})
        order by revision, key limit ${PAGE}
      ) entry
      left join lateral (
        select credential_id, person_id, (
          select sealed from embeddings
          where credential_id = entry.credential_id and coalesce(model_id, 0) = ${modelId ?? 0}
            and template_version = version and format = ${format}
        )
        from templates join credentials on credentials.id = credential_id join people on people.id = person_id
        where credential_id = entry.credential_id and people.active limit 1
      ) usable on true
      order by revision, key`;
  }

  private async embed(source: IdSource, credentialIds: string[]): Promise<Map<string, Int8Array>> {
    const { sql } = this;
    const { modelId, format } = source;
    const made = new Map<string, Int8Array>();
    for (let from = 0; from < credentialIds.length; from += EMBEDDED_AT_ONCE) {
      const reads = credentialIds.slice(from, from + EMBEDDED_AT_ONCE).map((id) => this.templates.findWithLessons(id));
      const stored = (await Promise.all(reads)).filter((template) => template !== undefined);
      if (!stored.length) continue;
      const embeddings = await source.embed(
        stored.map(({ record, lessons }) => source.taught(record.template, lessons)),
      );
      const rows = stored.map(({ credentialId, version }, i) => {
        made.set(credentialId, embeddings[i]);
        const sealed = this.vault.seal(embeddingPlace(credentialId, modelId), embeddings[i]);
        return { credentialId, modelId, templateVersion: version, format, sealed };
      });
      // In one order for every replica, so that two that save the same ones cannot deadlock.
      rows.sort((a, b) => a.credentialId.localeCompare(b.credentialId));
      await sql`
        insert into embeddings ${sql(rows)} on conflict (credential_id, coalesce(model_id, 0)) do update
        set template_version = excluded.template_version, format = excluded.format, sealed = excluded.sealed
      `.catch((error: unknown) => {
        // The credential or the model has just been deleted.
        if (databaseProblem(error)?.code !== 'not-found') throw error;
      });
    }
    return made;
  }
}
