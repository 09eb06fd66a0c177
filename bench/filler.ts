import { randomUUID } from 'node:crypto';
import { embeddingOf, methodNamed, type Embedder } from '@paraph/methods';
import { accountEmbedding } from '@paraph/methods/internals';
import { seededRandom } from '@paraph/signal';
import { embeddingPlace, type Database } from '@paraph/store';
import type { Sql } from 'postgres';
import { range } from './timing';

const INSERTED_AT_ONCE = 5000;

/** An account that stands in the index only. `parent` is the generated writer whom it is most like. */
export interface Filler {
  credentialId: string;
  parent: number;
  embedding: Int8Array;
}

/**
 * Embeddings that each take a random half of their values from each of two gestures. They cost as much to search as
 * enrolled IDs and are quick to make, but they are nobody's gestures, so no error rate can be read from them.
 */
export function blendFillers(embedder: Embedder, signals: unknown[], count: number): Filler[] {
  const random = seededRandom(1);
  const parents = signals.map((signal) => accountEmbedding(embedder.probe(signal).slice(0, 1)));
  return range(count).map(() => {
    const [parent, other] = [random.below(parents.length), random.below(parents.length)];
    const embedding = parents[parent].map((value, i) => (random.below(2) ? value : parents[other][i]));
    return { credentialId: randomUUID(), parent, embedding };
  });
}

/** Stores them as people with an ID. Their templates are empty, so one that is to be verified must be given its own. */
export async function storeFillers(
  sql: Sql,
  { vault }: Database,
  fillers: Filler[],
  modelId: number | null,
): Promise<void> {
  for (let from = 0; from < fillers.length; from += INSERTED_AT_ONCE) {
    const batch = fillers.slice(from, from + INSERTED_AT_ONCE);
    const sealed = batch.map(({ credentialId, embedding }) =>
      vault.seal(embeddingPlace(credentialId, modelId), embedding).toString('base64'),
    );
    await sql`
      with filler as (select * from unnest(${batch.map(({ credentialId }) => credentialId)}::uuid[], ${sealed}::text[]) as filler (id, sealed)),
      person as (insert into people (id, username, username_key, created_at) select id, id, id, now() from filler),
      credential as (
        insert into credentials (id, person_id, method, purpose, sensor, kind, active, created_at)
        select filler.id, filler.id, method, 'id', sensor, kind, true, now() from filler, populations where ids
      ),
      template as (
        insert into templates (credential_id, format, sealed, updated_at, trained_version)
        select id, ${methodNamed('signature').format}, '', now(), 1 from filler
      )
      insert into embeddings (credential_id, model_id, template_version, format, sealed)
      select id, ${modelId}, 1, ${embeddingOf('signature').format}, decode(sealed, 'base64') from filler`;
  }
  await sql`vacuum analyze`;
}
