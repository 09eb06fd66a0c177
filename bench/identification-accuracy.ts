// How often the index alone misses the right account, on a corpus: `npm run bench:index -- CORPUS`. Its models are
// trained on the enrolment samples, as a site's are, and never on a probe. `npm run refit` measures what verification adds.
import { EmbeddingIndex, signature, type SignatureSignal } from '@paraph/methods';
import {
  accountEmbedding,
  gestureEmbedder,
  idGestureOf,
  signatureEmbedder,
  signatureEmbedding,
} from '@paraph/methods/internals';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { program } from 'commander';
import { readCorpus } from '../tools/refit/corpus';
import { progress, typicalMs } from './timing';

const options = program
  .name('npm run bench:index --')
  .argument('<corpus>', 'a .jsonl.gz corpus of signatures')
  .option('--among <n>', 'also search among this many accounts, filled up with generated ones', Number)
  .parse()
  .opts<{ among?: number }>();

type SignatureEmbedder = ReturnType<typeof signatureEmbedder>;

const accounts = readCorpus(program.args[0]).map(({ enroll, genuine }) => ({
  template: signature.enrol(
    enroll.map((capture) => signature.normalise(capture)),
    { purpose: 'id' },
  ).template,
  probes: genuine.slice(0, 15).map((capture) => signature.normalise(capture)),
}));
const templates = accounts.map(({ template }) => template);
const trials = accounts.flatMap(({ probes }, key) => probes.map((probe) => ({ probe, key })));
const rows: Record<string, Record<string, number>> = {};

async function measure(name: string, search: (probe: SignatureSignal) => number[], tried = trials): Promise<void> {
  const ranks: number[] = [];
  const ms = await typicalMs(tried, ({ probe, key }) => ranks.push(search(probe).indexOf(key)));
  const missed = (within: number): number => ranks.filter((rank) => rank < 0 || rank >= within).length;
  rows[name] = { probes: ranks.length, 'not first': missed(1), 'not among five': missed(5), ms: Number(ms.toFixed(2)) };
}

function indexOf(embedder: SignatureEmbedder): EmbeddingIndex {
  const index = new EmbeddingIndex();
  templates.forEach((template, key) => index.set(key, embedder.account(template)));
  return index;
}

function searchBy(embedder: SignatureEmbedder, index = indexOf(embedder), shortlist?: number) {
  return (probe: SignatureSignal): number[] => index.search(embedder.probe(probe), 5, { shortlist });
}

const model = await signatureEmbedding.train(templates, {});
if (!model?.network) throw new Error('The corpus has too few accounts to train the network');
const embedder = signatureEmbedder(model);
await measure('untrained', searchBy(signatureEmbedder()));
await measure('whitened', searchBy(signatureEmbedder({ whitening: model.whitening })));
await measure('CNN alone', searchBy(signatureEmbedder(model, 1)));
await measure('whitened and CNN', searchBy(embedder));

const elders = await signatureEmbedding.train(
  templates.filter((_, key) => key % 2 === 0),
  {},
);
await measure(
  'the same, for accounts not trained on',
  searchBy(signatureEmbedder(elders)),
  trials.filter(({ key }) => key % 2 === 1),
);

if (options.among) {
  progress(`Generating accounts up to ${options.among}`);
  const embedOne = gestureEmbedder(model);
  const inUse = (): number => (globalThis.gc?.(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const [before, index] = [inUse(), indexOf(embedder)];
  for (let key = index.size; key < options.among; key++) {
    const { kind, durationMs } = trials[key % trials.length].probe;
    const capture = syntheticWriter(key, { kind, durationMs: Math.max(1000, durationMs), rateHz: 30 }).sample(0);
    index.set(key, accountEmbedding([embedOne(idGestureOf(signature.normalise(capture)))]));
  }
  progress(`${Math.round((inUse() - before) / index.size)} bytes of memory an account`);
  await measure(`among ${index.size}, ${index.size - templates.length} of them generated`, searchBy(embedder, index));
  await measure(
    'the same, with no hash',
    searchBy(embedder, index, Infinity),
    trials.filter((_, i) => i % 3 === 0),
  );
}
console.table(rows);
