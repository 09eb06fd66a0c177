import { randomBytes } from 'node:crypto';
import { EmbeddingIndex, embeddingOf } from '@paraph/methods';
import { Database, SiteModelsRepository } from '@paraph/store';
import postgres from 'postgres';
import { TestSite } from '../../test/site/site';
import { blendFillers, storeFillers } from '../filler';
import { residentMb } from '../processes';
import { onceMs, progress, range, type Figures } from '../timing';
import type { Writer } from '../writers';
import { FIRST_SEED, idWriter, probesOf, signature, templateOf } from './generated-ids';
import { CANDIDATES, exhaustiveMs, measureLookup } from './lookup';
import { measureRequests } from './requests';
import { enrolIds, giveTemplates } from './stored-ids';
import { measureTraining } from './training';

const GENERATED_PARENTS = 2000;

const embedding = embeddingOf('signature');

/**
 * Measures identification among the `enrolled` IDs, and again once fillers have brought the site up to `accounts`. The
 * IDs are always generated, since no corpus has enough writers. `writerOf` gives the people who sign in during training.
 */
export async function measureIdentification(
  writerOf: (account: number) => Writer,
  { enrolled, accounts } = { enrolled: 200, accounts: 100_000 },
): Promise<Figures> {
  const siteKey = randomBytes(32);
  const site = await TestSite.start({ parts: 'real', env: { PARAPH_SITE_KEY: siteKey.toString('base64') } });
  const url = site.servers?.postgres.url ?? '';
  const [sql, database] = [
    postgres(url, { max: 1 }),
    await Database.open(url, { max: 1 }, () => Promise.resolve([siteKey])),
  ];
  const stop = (name: string) => site.replicas.find(({ service }) => service === name)?.child.stop();
  const [few, many] = [enrolled, accounts].map((size) => (size % 1000 ? `${size}` : `${size / 1000}k`));
  try {
    progress(`Training on ${enrolled} generated IDs`);
    const templates = range(enrolled).map((key) => templateOf(idWriter(FIRST_SEED.enrolled + key)));
    await enrolIds(database, templates);
    const { modelId, ...training } = await measureTraining(site, writerOf);
    const embedder = embedding.embedder(await new SiteModelsRepository(database).open(modelId, embedding.format));
    const index = new EmbeddingIndex();
    templates.forEach((template, key) => index.set(key, embedder.account(template)));
    const [first, second] = [probesOf(enrolled, 0), probesOf(enrolled, 1)];
    const amongFew = {
      ...(await measureLookup(`lookup${few}`, embedder, index, first.timed)),
      [`exhaustive${few}Ms`]: await exhaustiveMs(templates, first.timed),
      ...(await measureRequests(`identify${few}`, site, first)),
    };

    progress(`Adding ${accounts - enrolled} blended embeddings`);
    // The verifier restarts too, so that the second round finds no template that the first has cached.
    await Promise.all([stop('trainer'), stop('identifier'), stop('verifier')]);
    const parents = range(Math.min(GENERATED_PARENTS, accounts - enrolled)).map((n) =>
      signature.normalise(idWriter(FIRST_SEED.parent + n).sample(0)),
    );
    const fillers = blendFillers(embedder, parents, accounts - enrolled);
    await storeFillers(sql, database, fillers, modelId);
    fillers.forEach((filler, n) => index.set(enrolled + n, filler.embedding));
    // One candidate more than the identifier takes, since it may break a tie the other way.
    const proposed = new Set(
      [...second.warmUp, ...second.timed].flatMap(({ capture }) =>
        index.search(embedder.probe(signature.normalise(capture)), CANDIDATES + 1),
      ),
    );
    await giveTemplates(
      sql,
      database,
      fillers.filter((_, n) => proposed.has(enrolled + n)),
    );
    await site.launch('verifier');
    const identifierStartSeconds = (await onceMs(() => site.launch('identifier'))) / 1000;
    return {
      ...amongFew,
      ...(await measureLookup(`lookup${many}`, embedder, index, second.timed)),
      ...(await measureRequests(`identify${many}`, site, second)),
      identifierStartSeconds,
      identifierRssMb: residentMb(site).identifier,
      ...training,
    };
  } finally {
    await Promise.all([sql.end(), database.close()]);
    await site.remove();
  }
}
