import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Capture, CaptureKind } from '@paraph/contracts';
import { EmbeddingIndex, embeddingOf, methodNamed } from '@paraph/methods';
import { syntheticWriter, type SyntheticKind } from '@paraph/methods/synthetic';
import { median } from '@paraph/signal';
import {
  CredentialsRepository,
  Database,
  PeopleRepository,
  SiteModelsRepository,
  TemplatesRepository,
} from '@paraph/store';
import postgres, { type Sql } from 'postgres';
import { kiosk } from '../test/site/people';
import { TestSite } from '../test/site/site';
import { Crowd } from './crowd';
import { blendFillers, storeFillers } from './filler';
import { offerLoad } from './load';
import { residentMb } from './processes';
import { progress, range } from './timing';
import type { Writer } from './writers';

const ACCOUNTS = 200;
const GENERATED_PARENTS = 2000;
/** A device may fail only so often. */
const ATTEMPTS_PER_DEVICE = 15;
const SIGN_INS_PER_SECOND = 40;

const signature = methodNamed('signature');
const embedding = embeddingOf('signature');

const templateOf = (writer: Writer): unknown =>
  signature.enrol(
    range(5).map((n) => signature.normalise(writer.sample(n))),
    { purpose: 'id' },
  ).template;

async function enrolIds(database: Database, templates: unknown[], kind: CaptureKind): Promise<void> {
  for (const [i, template] of templates.entries()) {
    const person = await new PeopleRepository(database).create({ username: `known-${i}` });
    const credential = await new CredentialsRepository(database).begin(person.id, {
      method: 'signature',
      purpose: 'id',
      sensor: 'file',
      kind,
    });
    await new TemplatesRepository(database).add(credential.id, signature.format, { template });
    await new CredentialsRepository(database).activate(credential);
  }
}

/** The median time of the identification request alone, from a shared device, for the captures that it accepts. */
async function identifyMs(site: TestSite, captures: Capture[]): Promise<number> {
  const times = [];
  for (let from = 0; from < captures.length; from += ATTEMPTS_PER_DEVICE) {
    const device = await kiosk(site);
    for (const capture of captures.slice(from, from + ATTEMPTS_PER_DEVICE)) {
      const { nonce } = await device.challenge();
      const startedMs = performance.now();
      try {
        await device.api.call('identify', { nonce, gesture: { capture } }, device.identity);
        times.push(performance.now() - startedMs);
      } catch (error) {
        if ((error as { code?: string }).code !== 'unidentified') throw error;
      }
    }
  }
  progress(`  ${times.length} of ${captures.length} identified`);
  return median(times.slice(Math.floor(times.length / 3)));
}

/** Trains the IDs' model from nothing, and compares sign-ins meanwhile with sign-ins afterwards. */
async function measureTraining(site: TestSite, writerOf: (account: number) => Writer) {
  const status = async () => (await site.admin.call('getTraining')).siteModels[0];
  const crowd = new Crowd(site);
  try {
    await crowd.grow(20, writerOf);
    await offerLoad(crowd, SIGN_INS_PER_SECOND, 4);
    if ((await status()).state !== 'training') await site.admin.call('startTraining', { id: (await status()).id });
    const during = await offerLoad(crowd, SIGN_INS_PER_SECOND, 8);
    while ((await status()).state !== 'idle') await sleep(500);
    await sleep(1000);
    const after = await offerLoad(crowd, SIGN_INS_PER_SECOND, 8);
    const { lastRun, live } = await status();
    if (!lastRun || !live) throw new Error(`No model went live: ${JSON.stringify(lastRun)}`);
    return {
      modelId: live.id,
      cnnTrainSeconds: lastRun.durationMs / 1000,
      p99GrowthInTraining: during.p99Ms / after.p99Ms,
    };
  } finally {
    await crowd.close();
  }
}

/** Fills the site up, and gives a real template to each filler that one of the probes will bring before the verifier. */
async function fill(
  sql: Sql,
  database: Database,
  modelId: number,
  known: { templates: unknown[]; probes: Capture[] },
  count: number,
): Promise<void> {
  const embedder = embedding.embedder(await new SiteModelsRepository(database).open(modelId, embedding.format));
  const parentOf = (n: number) =>
    syntheticWriter(1_000_000 + n, { kind: known.probes[0].kind as SyntheticKind, durationMs: 6000 });
  const fillers = blendFillers(
    embedder,
    range(GENERATED_PARENTS).map((n) => signature.normalise(parentOf(n).sample(0))),
    count,
  );
  await storeFillers(sql, database, fillers, modelId);

  const index = new EmbeddingIndex();
  fillers.forEach((filler, key) => index.set(key, filler.embedding));
  known.templates.forEach((template, i) => index.set(count + i, embedder.account(template)));
  const proposed = new Set(
    known.probes.flatMap((probe) => index.search(embedder.probe(signature.normalise(probe)), 6)),
  );
  for (const { credentialId, parent } of fillers.filter((_, key) => proposed.has(key))) {
    const sealed = database.vault.seal(`templates/${credentialId}`, {
      template: templateOf(parentOf(parent)),
    });
    await sql`update templates set sealed = ${sealed} where credential_id = ${credentialId}`;
  }
}

/** Measures identification over HTTP, verification included, among 200 accounts and then among `accounts`. */
export async function measureIdentification(writerOf: (account: number) => Writer, accounts = 100_000) {
  const siteKey = randomBytes(32);
  const site = await TestSite.start({ parts: 'real', env: { PARAPH_SITE_KEY: siteKey.toString('base64') } });
  const url = site.servers?.postgres.url ?? '';
  const [sql, database] = [
    postgres(url, { max: 1 }),
    await Database.open(url, { max: 1 }, () => Promise.resolve([siteKey])),
  ];
  const stop = (name: string) => site.replicas.find(({ service }) => service === name)?.child.stop();
  try {
    const writers = range(ACCOUNTS).map((n) => writerOf(1000 + n));
    const templates = writers.map(templateOf);
    const attempts = (n: number): Capture[] => writers.map((writer) => writer.sample(n));
    progress(`Training on ${ACCOUNTS} IDs`);
    await enrolIds(database, templates, writers[0].sample(0).kind);
    const { modelId, ...training } = await measureTraining(site, writerOf);
    const identify200Ms = await identifyMs(site, [...attempts(5), ...attempts(6)]);

    progress(`Filling up to ${accounts}`);
    await Promise.all([stop('trainer'), stop('identifier')]);
    const probes = attempts(7);
    await fill(sql, database, modelId, { templates, probes }, accounts - ACCOUNTS);
    const startedMs = performance.now();
    await site.launch('identifier');
    const identifierStartSeconds = (performance.now() - startedMs) / 1000;
    const identify100kMs = await identifyMs(site, probes);
    return {
      identify200Ms,
      identify100kMs,
      identifierStartSeconds,
      identifierRssMb: residentMb(site).identifier,
      ...training,
    };
  } finally {
    await Promise.all([sql.end(), database.close()]);
    await site.remove();
  }
}
