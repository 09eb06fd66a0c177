import {
  evidenceOf,
  type Calibration,
  type Fusion,
  type Regression,
  type Regressions,
  type Source,
} from '@paraph/methods/internals';
import { mean, quantile } from '@paraph/signal';
import { fitCalibration } from '../calibrate';
import { TooLittleData } from '../fitter';
import { fitRegressions } from './regressions';
import { isUndisturbed, type Suite, type Trial } from './trials';

type Impostor = 'guesser' | 'informed';

/** The share of impostors below the level that learning must not raise: as far into the tail as the trials are steady. */
const LEVEL = { guesser: 0.99, informed: 0.98 };
const LEVELLING_STEPS = 4;

export const among = (suites: Suite[], isFitted: (writer: number) => boolean): Suite[] =>
  suites.map((suite) => ({ ...suite, trials: suite.trials.filter(({ writer }) => isFitted(writer)) }));

const evidenceAgainst = ({ by, cues }: Trial, regressions: Regressions): number =>
  evidenceOf(cues, regressions)[by === 'guesser' ? 'againstGuessers' : 'againstInformed'];

/** One sort of impostor in each undisturbed suite that may serve to calibrate against them. */
const impostorsIn = (suites: Suite[], by: Impostor): Suite[] =>
  suites
    .filter((suite) => isUndisturbed(suite) && suite.use !== (by === 'guesser' ? 'weights' : 'calibration'))
    .map((suite) => ({ ...suite, trials: suite.trials.filter((trial) => trial.by === by) }))
    .filter(({ trials }) => trials.length);

/** The evidence of those impostors, with and without a real cohort. */
const populations = (suites: Suite[], by: Impostor, evidence: (trial: Trial) => number): number[][] =>
  impostorsIn(suites, by).flatMap(({ trials }) =>
    [true, false].map((trained) => trials.filter((trial) => trial.trained === trained).map(evidence)),
  );

/** Too few guessers reach 40 to place it, so each population's rise from 10 to 30 is continued. */
function guessersCurve(guessers: number[][]): Calibration {
  const at40 = guessers.map((evidence) => 1.5 * quantile(evidence, 0.999) - 0.5 * quantile(evidence, 0.9));
  return [...fitCalibration(guessers, [3, 10, 20, 30]), [Math.max(...at40), 40]];
}

/**
 * Sets the weight of `learnt` so that the best impostors do as well against an account that has learnt as against a new
 * one. A regression heeds the bulk of the trials, and a bar is met in their tail.
 */
function levelled(regressions: Regressions, suites: Suite[]): Regressions {
  const level = (start: Regressions, name: keyof Regressions, by: Impostor): Regressions => {
    const [fresh, learning] = ['recorded', 'learning'].map((condition) =>
      impostorsIn(suites, by).filter((suite) => suite.condition === condition),
    );
    if (!learning.length) return start;
    const learnt = mean(learning.flatMap(({ trials }) => trials.map(({ cues }) => cues.learnt)));
    let current = start;
    for (let step = 0; step < LEVELLING_STEPS; step++) {
      const top = (each: Suite[]): number =>
        Math.max(
          ...populations(each, by, (trial) => evidenceAgainst(trial, current)).map((evidence) =>
            quantile(evidence, LEVEL[by]),
          ),
        );
      const { weights, bias } = current[name];
      const weight = (weights.learnt ?? 0) - (top(learning) - top(fresh)) / learnt;
      current = { ...current, [name]: { weights: { ...weights, learnt: weight }, bias } satisfies Regression };
    }
    return current;
  };
  return level(level(regressions, 'manner', 'informed'), 'content', 'guesser');
}

/** Fits all sources together, and returns the way to fit the weights and the calibration of each from there. */
export function fitFusions(suites: Suite[]): (source: Source) => Fusion {
  const writers = new Set(suites.flatMap(({ trials }) => trials.map(({ writer }) => writer % 2)));
  // Two folds, whether the suites hold both halves of the writers or one.
  const foldOf = (writer: number): number => (writers.size > 1 ? writer : Math.floor(writer / 2)) % 2;
  const fitOnAll = fitRegressions(suites);
  const others = [0, 1].map((fold) => among(suites, (writer) => foldOf(writer) !== fold));
  const fitApart = others.map(fitRegressions);

  return (source) => {
    const own = (each: Suite[]): Suite[] => each.filter((suite) => suite.source === source);
    if (!impostorsIn(own(suites), 'informed').length)
      throw new TooLittleData('it takes forgeries, or several writers of one content');
    const fresh = own(suites).filter(({ condition }) => condition === 'recorded');
    const regressions = levelled(fitOnAll(source), own(suites));
    const guessers = populations(fresh, 'guesser', (trial) => evidenceAgainst(trial, regressions));
    // The manner's weights fit their few writers closely, so its curve comes from writers that they have not seen.
    const apart = fitApart.map((fit, fold) => levelled(fit(source), own(others[fold])));
    const informed = populations(fresh, 'informed', (trial) => evidenceAgainst(trial, apart[foldOf(trial.writer)]));
    return { ...regressions, guessers: guessersCurve(guessers), informed: fitCalibration(informed, [3, 10, 20]) };
  };
}
