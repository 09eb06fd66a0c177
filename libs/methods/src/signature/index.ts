import type { Capture } from '@paraph/contracts';
import { embeddingGallery } from '../identification/gallery';
import { signatureEmbedding } from '../identification/signature-embedding';
import { withScratch } from '@paraph/signal';
import type { Method } from '../method';
import { negativesFor } from './cohort';
import { trainEnsemble } from './ensemble';
import { examplesFor } from './examples';
import { gate } from './gate';
import { learning, lessonOf, type SignatureLesson } from './learning';
import { compareSignature } from './matcher';
import { mirrorsOf } from './mirrors';
import { overlay } from './overlay';
import { preprocess, type Stage } from './preprocess';
import { badCapture, type SignatureCapture } from './readings';
import { replay } from './replay';
import type { SignatureSignal } from './signal';
import { buildTemplate, overlayOf, type SignatureModel, type SignatureTemplate } from './template';
import { upgrade } from './upgrade';

export const signature: Method<SignatureSignal, SignatureTemplate, SignatureModel, never, SignatureLesson> = {
  name: 'signature',
  kinds: ['air', 'imu', 'touch'],
  format: 2,
  modelFormat: 1,
  uses: { passcode: { standing: 'alone', samples: 5 }, id: { standing: 'supplement', samples: 5 } },

  normalise: (capture) => withScratch(() => preprocess(written(capture))),

  enrol(samples, { purpose }) {
    const overlaid = overlay(samples);
    return { template: buildTemplate(samples, overlaid), ...gate(samples, overlaid, purpose) };
  },

  samplesOf: ({ samples }) => samples,

  matcher(template, { model }) {
    // A verifier keeps many matchers, and the samples are half of a template.
    const lean = { ...template, samples: [] };
    const measure = (probe: SignatureSignal, withLesson: boolean) =>
      withScratch(() => {
        const found = compareSignature(lean, probe, model);
        return found && { match: found.match, lesson: withLesson ? lessonOf(lean, found) : undefined };
      });
    return (probe, _, hints) => {
      const found = measure(probe, hints?.mayLearn ?? false);
      if (!found) return { score: 0, informedScore: 0 };
      return { lesson: () => (found.lesson ?? measure(probe, true)?.lesson) as SignatureLesson, ...found.match };
    };
  },

  matcherExpansion: 1,

  train(template, cohort) {
    const { signals, generatedShare } = negativesFor(template.source, cohort);
    return { ...trainEnsemble(examplesFor(overlayOf(template), signals)), generatedShare };
  },

  mirrors: mirrorsOf,
  upgrade,
  learning,
  replay,
  embedding: signatureEmbedding,
  gallery: (accounts, options) => embeddingGallery(signatureEmbedding, accounts, options),
};

function written(capture: Capture): SignatureCapture {
  if (capture.kind === 'hand' || capture.kind === 'digits')
    throw badCapture(`A ${capture.kind} capture is no signature`);
  return capture;
}

/** A capture after each stage of preprocessing, for plots. Throws what `normalise` throws. */
export function preprocessingStages(capture: Capture): Stage[] {
  const stages: Stage[] = [];
  preprocess(written(capture), (stage) => stages.push(stage));
  return stages;
}
