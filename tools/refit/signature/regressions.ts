import type { Cues, Regression, Regressions, Source } from '@paraph/methods/internals';
import { fitLogistic, type Group } from '../logistic';
import { isUndisturbed, type Suite, type Trial } from './trials';

interface Recipe {
  cues: (keyof Cues)[];
  /** How much each sort of impostor counts, against 1 for the owners. */
  impostors: Partial<Record<Trial['by'], number>>;
  ridge: number;
}

const SHARED: Recipe['cues'] = [
  'margin',
  'unsteadiness',
  'untrained',
  'learnt',
  'position',
  'direction',
  'acceleration',
  'cut',
  'turn',
  'spectrum',
];

const CONTENT: Recipe = { cues: SHARED, impostors: { guesser: 1 }, ridge: 3e-4 };
const MANNER: Recipe = {
  cues: [
    ...SHARED,
    'velocity',
    'extra',
    'bend',
    'curl',
    'detail',
    'positionRatio',
    'velocityRatio',
    'extraRatio',
    'accelerationRatio',
    'curlRatio',
    'detailRatio',
    'smoothness',
    'duration',
    'size',
    'winding',
    'length',
    'extraAmount',
  ],
  impostors: { guesser: 0.3, informed: 1 },
  ridge: 1e-3,
};

/** No other cue may speak for an attempt: a weight that rewards being further off is an artefact, and an opening. */
const MAY_BE_POSITIVE: (keyof Cues)[] = ['margin', 'unsteadiness', 'learnt'];
/** How strongly a source's weights are drawn to those of all sources together, for want of writers of its own. */
const PULL_TO_POOL = 1e-3;
const DISTURBED_WEIGHT = 0.2;

/** More trials of one sort than this change no weight. */
const MOST_ROWS = 2000;

/** Trials come in pairs, with and without a trained model, so the stride is odd. */
function thinned(trials: Trial[]): Trial[] {
  const stride = 2 * Math.floor(trials.length / MOST_ROWS / 2) + 1;
  return trials.filter((_, i) => i % stride === 0);
}

function groupsOf(suites: Suite[], cues: Recipe['cues'], { impostors }: Recipe): Group[] {
  return suites
    .filter(({ use, condition }) => use !== 'calibration' && condition !== 'mixed enrolment')
    .flatMap((suite) =>
      Object.entries({ owner: 1, ...impostors })
        .map(([by, weight]) => ({
          rows: thinned(suite.trials.filter((trial) => trial.by === by)).map((trial) =>
            cues.map((name) => trial.cues[name]),
          ),
          genuine: by === 'owner',
          weight: weight * (isUndisturbed(suite) ? 1 : DISTURBED_WEIGHT),
        }))
        .filter(({ rows }) => rows.length),
    );
}

function fitRegression(suites: Suite[], recipe: Recipe, pool?: Regression, cues = recipe.cues): Regression {
  const prior = cues.map((name) => pool?.weights[name] ?? 0);
  const { weights, bias } = fitLogistic(groupsOf(suites, cues, recipe), pool ? PULL_TO_POOL : recipe.ridge, prior);
  const sound = cues.filter((name, i) => weights[i] <= 0 || MAY_BE_POSITIVE.includes(name));
  if (pool && sound.length < cues.length) return fitRegression(suites, recipe, pool, sound);
  return { weights: Object.fromEntries(cues.map((name, i) => [name, weights[i]])), bias };
}

/** Fits all sources together, and returns the way to fit each by itself from there. */
export function fitRegressions(suites: Suite[]): (source: Source) => Regressions {
  const [content, manner] = [fitRegression(suites, CONTENT), fitRegression(suites, MANNER)];
  return (source) => {
    const own = (suite: Suite): boolean => suite.source === source;
    return {
      content: fitRegression(suites.filter(own), CONTENT, content),
      manner: fitRegression(suites.filter(own), MANNER, manner),
    };
  };
}
