import { dot } from '@paraph/signal';
import { signature } from '../signature';
import { syntheticWriter } from '../synthetic/writer';
import { channelsOf } from './channels';
import { gestureOf, split } from './gestures';
import { EmbeddingIndex } from './embedding-index';
import { embeddingGallery } from './gallery';
import { networkRunner } from './network';
import { retrain } from './retrain';
import { signatureEmbedding } from './signature-embedding';
import { unit } from './vectors';

process.env.PARAPH_TENSORFLOW = 'wasm';

function site(size, options) {
  const writers = Array.from({ length: size }, (_, seed) => syntheticWriter(seed, { durationMs: 2500, ...options }));
  return {
    templates: writers.map(
      (writer) =>
        signature.enrol(
          writer.samples(5).map((capture) => signature.normalise(capture)),
          { purpose: 'id' },
        ).template,
    ),
    probes: writers.map((writer) => signature.normalise(writer.sample(5))),
  };
}

describe('the embedding of IDs', () => {
  it.each(['air', 'imu', 'touch'])('puts the writer first with no training, for %s captures', async (kind) => {
    const { templates, probes } = site(8, { kind });
    const gallery = await embeddingGallery(
      signatureEmbedding,
      new Map(templates.map((template, i) => [`${i}`, template])),
      { train: false },
    );
    expect(probes.map((probe) => gallery(probe, 1)[0])).toEqual(probes.map((_, i) => `${i}`));
  });

  it('finds a writer who faces the other way', () => {
    const { templates } = site(8);
    const embedder = signatureEmbedding.embedder();
    const index = new EmbeddingIndex();
    templates.forEach((template, key) => index.set(key, embedder.account(template)));
    const turned = templates.map((_, seed) => {
      const { t, x, y, z } = syntheticWriter(seed, { durationMs: 2500 }).sample(5);
      return signature.normalise({ kind: 'air', t, x: x.map((value) => -value), y, z: z.map((value) => -value) });
    });
    expect(turned.map((probe) => index.search(embedder.probe(probe), 1)[0])).toEqual([...templates.keys()]);
  });

  it('follows a template as it learns', () => {
    const [template] = site(1).templates;
    const embedder = signatureEmbedding.embedder();
    const probe = signature.normalise(syntheticWriter(77, { durationMs: 2500, content: 0 }).sample(0));
    const updated = signature.learning.taught(template, [signature.matcher(template, {})(probe).lesson()]);
    const likeness = (one) => dot(embedder.probe(probe)[0], embedder.account(one));
    expect(likeness(updated)).toBeGreaterThan(likeness(template));
  });

  it('is not trained on a handful of accounts', async () => {
    expect(await retrain(signatureEmbedding, site(3).templates)).toEqual({});
  });

  it('trains a network that by itself tells apart people who write the same thing, and reports its progress', async () => {
    const { templates, probes } = site(16, { content: 99 });
    const progress = [];
    const { model } = await retrain(signatureEmbedding, templates, { onProgress: (share) => progress.push(share) });
    expect(progress.at(-1)).toBe(1);

    const run = networkRunner(model.network.weights);
    const embed = (signal) => unit(run(channelsOf(gestureOf(signal))));
    const enrolled = templates.map(({ samples }) => embed(samples[1]));
    const likeness = probes.map(embed).map((probe) => enrolled.map((other) => dot(probe, other)));
    expect(likeness.filter((row, i) => row[i] === Math.max(...row)).length).toBeGreaterThanOrEqual(14);
    expect(likeness.flat().reduce((sum, value) => sum + value) / 256).toBeLessThan(0.5);
  });

  it('never trains on the samples that it is judged by', async () => {
    const { templates, probes } = site(8);
    const swapped = templates.map((template, i) =>
      split(template).heldOut
        ? { ...template, centre: templates.at(i - 1).centre, samples: template.samples.with(0, probes.at(i - 1)) }
        : template,
    );
    expect(await signatureEmbedding.train(swapped, {})).toEqual(await signatureEmbedding.train(templates, {}));
    expect(signatureEmbedding.quality(swapped)).toBeLessThan(signatureEmbedding.quality(templates) / 2);
  });

  it('keeps the current model if a new one does worse', async () => {
    const { templates } = site(8);
    const { model: current } = await retrain(signatureEmbedding, templates);
    const blind = { whitening: { ...current.whitening, matrix: current.whitening.matrix.map(() => 1) } };
    const { model, quality } = await retrain({ ...signatureEmbedding, train: async () => blind }, templates, {
      current,
    });
    expect(model).toBeUndefined();
    expect(quality.trained).toBeLessThan(quality.current);
  });
});
