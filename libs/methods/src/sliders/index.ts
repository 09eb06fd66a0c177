import { median } from '@paraph/signal';
import { asSupplement, SUPPLEMENT_CEILING } from '../fuse';
import type { Method } from '../method';
import { scoresAmong, trainTraits, traitJudge, votesOf, type TraitModel, type TraitScheme } from '../traits/judge';
import type { Traits } from '../traits/traits';
import fitted from './fitted.json' with { type: 'json' };
import { likeliest } from './likeliest';
import { replay } from './replay';
import { SLIDER_TRAITS, sliderSignalOf } from './signal';

export const SLIDER_SCHEME: TraitScheme = { groups: SLIDER_TRAITS, fitted, mostGain: 6 };

const judge = (samples: Traits[], model?: TraitModel) => traitJudge(samples, SLIDER_SCHEME, model);

/** A sample that scores less against the others is less like them than nine strangers in ten are. */
const LEAST_AGREEMENT = 0.5;

/** Five sliders, each dragged once. There is no secret, so every impostor is informed. */
export const sliders: Method<Traits, Traits[], TraitModel> = {
  name: 'sliders',
  kinds: ['touch'],
  format: 1,
  modelFormat: 1,
  uses: { passcode: { standing: 'supplement', samples: 10 } },
  normalise: sliderSignalOf,

  enrol(samples) {
    const scores = scoresAmong(samples, judge);
    const worst = Math.min(...scores);
    const advice = 'Move the sliders with the same finger each time, at the pace that comes naturally.';
    return {
      template: samples,
      strength: asSupplement(median(scores)) / SUPPLEMENT_CEILING,
      refusal:
        worst < LEAST_AGREEMENT
          ? { reason: 'inconsistent', advice, messageId: 'sliders-differ', sample: scores.indexOf(worst) }
          : undefined,
    };
  },

  samplesOf: (samples) => samples,

  matcher(samples, { model }) {
    const scoreOf = judge(samples, model);
    return (probe) => {
      const score = asSupplement(scoreOf(probe));
      return { score, informedScore: score };
    };
  },

  train: (samples, cohort) => trainTraits(samples, SLIDER_TRAITS, cohort),

  gallery(accounts, { train }) {
    const writers = [...accounts].map(([id, samples]) => ({ id, samples }));
    const judges = writers.map(({ id, samples }) => {
      const others = train ? writers.filter((other) => other.id !== id) : [];
      const model = trainTraits(samples, SLIDER_TRAITS, others);
      // Each forest has met all of the group, so the one that sees every trait ranks them best.
      return [id, model.forests.length ? (probe: Traits) => votesOf(model, probe)[0] : judge(samples)] as const;
    });
    return Promise.resolve(likeliest(judges));
  },

  replay,
};
