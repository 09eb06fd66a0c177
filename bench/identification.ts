import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Capture } from '@paraph/contracts';
import { EmbeddingIndex, embeddingOf, methodNamed, type Embedder } from '@paraph/methods';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { median, quantile, seededRandom } from '@paraph/signal';
import {
  ConsentsRepository,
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
import { blendFillers, storeFillers, type Filler } from './filler';
import { offerLoad, waitedMs } from './load';
import { residentMb } from './processes';
import { onceMs, progress, range, typicalMs, type Figures } from './timing';
import type { Writer } from './writers';

/** How many accounts the identifier proposes. */
const CANDIDATES = 5;
const EXHAUSTIVE_PROBES = 15;
/** Generated writers are numbered, and these ranges keep the three groups apart. */
const FIRST_SEED = { enrolled: 1000, stranger: 500_000, parent: 1_000_000 };
const GENERATED_PARENTS = 2000;
/** A device may fail only so often. */
const ATTEMPTS_PER_DEVICE = 15;
const SIGN_INS_PER_SECOND = 40;

/** The first three befall an enrolled person, and the last two a writer whom the site does not know. */
const OUTCOMES = ['Right', 'NotFound', 'WrongPerson', 'StrangerRefused', 'StrangerAdmitted'] as const;

interface Probe {
  capture: Capture;
  /** Who wrote it. Unset for a stranger. */
  username?: string;
}

type Probes = Record<'warmUp' | 'timed', Probe[]>;
type Kiosk = Awaited<ReturnType<typeof kiosk>>;

interface Timed {
  outcome: (typeof OUTCOMES)[number];
  durationMs: number;
}

const signature = methodNamed('signature');
const embedding = embeddingOf('signature');

const idWriter = (seed: number): Writer => syntheticWriter(seed, { kind: 'air', durationMs: 6000, rateHz: 100 });
const usernameOf = (key: number): string => `known-${key}`;

const templateOf = (writer: Writer): unknown =>
  signature.enrol(
    range(5).map((n) => signature.normalise(writer.sample(n))),
    { purpose: 'id' },
  ).template;

async function enrolIds(database: Database, templates: unknown[]): Promise<void> {
  for (const [i, template] of templates.entries()) {
    const person = await new PeopleRepository(database).create({ username: usernameOf(i) });
    // The site's model is trained only on people who agreed to that.
    await new ConsentsRepository(database).give(person.id, { version: 0 }, true);
    const credential = await new CredentialsRepository(database).begin(person.id, {
      method: 'signature',
      purpose: 'id',
      sensor: 'file',
      kind: 'air',
    });
    await new TemplatesRepository(database).add(credential.id, signature.format, { template });
    await new CredentialsRepository(database).activate(credential);
  }
}

/** Sends one identification from a shared device, and times that request alone. */
async function identify(device: Kiosk, { capture, username }: Probe): Promise<Timed> {
  const { nonce } = await device.challenge();
  const startedMs = performance.now();
  const found = await device.api
    .call('identify', { nonce, gesture: { capture } }, device.identity)
    .catch(unlessUnidentified);
  const durationMs = performance.now() - startedMs;
  if (!username) return { durationMs, outcome: found ? 'StrangerAdmitted' : 'StrangerRefused' };
  if (!found) return { durationMs, outcome: 'NotFound' };
  return { durationMs, outcome: found.username === username ? 'Right' : 'WrongPerson' };
}

function unlessUnidentified(error: unknown): undefined {
  if ((error as { code?: string }).code !== 'unidentified') throw error;
}

async function identifyAll(site: TestSite, probes: Probe[]): Promise<Timed[]> {
  const answers = [];
  for (let from = 0; from < probes.length; from += ATTEMPTS_PER_DEVICE) {
    const device = await kiosk(site);
    for (const probe of probes.slice(from, from + ATTEMPTS_PER_DEVICE)) answers.push(await identify(device, probe));
  }
  return answers;
}

/** The whole identification over HTTP, verification included: how often each outcome occurs, and how long it takes. */
async function measureRequests(name: string, site: TestSite, { warmUp, timed }: Probes): Promise<Figures> {
  await identifyAll(site, warmUp);
  const answers = await identifyAll(site, timed);
  const timesOf = (some: Timed[]): number[] => some.map(({ durationMs }) => durationMs);
  const figures = { [`${name}Ms`]: median(timesOf(answers)), [`${name}P95Ms`]: quantile(timesOf(answers), 0.95) };
  for (const outcome of OUTCOMES) {
    const times = timesOf(answers.filter((answer) => answer.outcome === outcome));
    figures[`${name}${outcome}`] = times.length;
    if (times.length) figures[`${name}${outcome}Ms`] = median(times);
  }
  return figures;
}

/**
 * The index alone, in process: from a preprocessed gesture to its candidates, with no verification. That is the step
 * for which FMCode reports under 1 ms. The key of an enrolled ID is its place among the templates.
 */
async function measureLookup(
  name: string,
  embedder: Embedder,
  index: EmbeddingIndex,
  probes: Probe[],
): Promise<Figures> {
  const signals = probes.map(({ capture }) => signature.normalise(capture));
  const views = signals.map((signal) => embedder.probe(signal));
  const missed = probes.filter(
    ({ username }, i) => username && !index.search(views[i], CANDIDATES).map(usernameOf).includes(username),
  );
  return {
    [`${name}Ms`]: await typicalMs(signals, (signal) => index.search(embedder.probe(signal), CANDIDATES)),
    [`${name}SearchMs`]: await typicalMs(views, (view) => index.search(view, CANDIDATES)),
    [`${name}Missed`]: missed.length,
  };
}

/** The matcher on every account, with no index, in process. That is the search for which FMCode reports over 1 s. */
function exhaustiveMs(templates: unknown[], probes: Probe[]): Promise<number> {
  const matchers = templates.map((template) => signature.matcher(template, {}));
  const signals = probes.slice(0, EXHAUSTIVE_PROBES).map(({ capture }) => signature.normalise(capture));
  return typicalMs(signals, (signal) => matchers.map((match) => match(signal)));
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
      p99GrowthInTraining: waitedMs(during.answers, 0.99) / waitedMs(after.answers, 0.99),
    };
  } finally {
    await crowd.close();
  }
}

/** Gives a real template to each filler that a probe will bring before the verifier, so that it costs a whole match. */
async function giveTemplates(sql: Sql, { vault }: Database, fillers: Filler[]): Promise<void> {
  const templates = new Map<number, unknown>();
  for (const { credentialId, parent } of fillers) {
    if (!templates.has(parent)) templates.set(parent, templateOf(idWriter(FIRST_SEED.parent + parent)));
    const sealed = vault.seal(`templates/${credentialId}`, { template: templates.get(parent) });
    await sql`update templates set sealed = ${sealed} where credential_id = ${credentialId}`;
  }
}

/**
 * A quarter of the enrolled people warm the services up. Each of the others is then identified once, as at the start of
 * a shift, and so are a third as many strangers. Each `round` takes fresh gestures.
 */
function probesOf(enrolled: number, round: number): Probes {
  const quarter = Math.floor(enrolled / 4);
  const ownerOf = (key: number, take: number): Probe => ({
    capture: idWriter(FIRST_SEED.enrolled + key).sample(5 + 2 * round + take),
    username: usernameOf(key),
  });
  const strangers = range(quarter).map((n) => ({ capture: idWriter(FIRST_SEED.stranger + n).sample(round) }));
  const owners = range(enrolled - quarter).map((n) => ownerOf(quarter + n, 0));
  return {
    warmUp: [0, 1].flatMap((take) => range(quarter).map((key) => ownerOf(key, take))),
    timed: seededRandom(round).shuffled([...owners, ...strangers]),
  };
}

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
