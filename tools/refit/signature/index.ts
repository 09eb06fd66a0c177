import type { Strictness } from '@paraph/contracts';
import { accepts, type Match } from '@paraph/methods';
import { evidenceOf, matchOf, type Calibration, type Fusion, type Source } from '@paraph/methods/internals';
import { quantile } from '@paraph/signal';
import { fitCalibration } from '../calibrate';
import type { Fitter } from '../fitter';
import { fitRegressions } from './regressions';
import { suitesOf, type Suite, type Trial } from './trials';

const SOURCES: Source[] = ['air', 'imu', 'accelerometer', 'touch'];

const allSuites = (folder: string): Suite[] => [
  ...suitesOf(folder, 'air-signatures', 'air'),
  ...suitesOf(folder, 'air-symbols', 'air'),
  ...suitesOf(folder, 'imu-letters', 'imu'),
  ...suitesOf(folder, 'imu-letters', 'accelerometer'),
  ...suitesOf(folder, 'touch-signatures', 'touch'),
  // Its guessers write the owner's phrase, only in another style.
  ...suitesOf(folder, 'touch-words', 'touch', 'weights'),
  ...suitesOf(folder, 'touch-digits', 'touch', 'calibration'),
];

/** The evidence of one sort of impostor in each undisturbed corpus, with and without a real cohort. */
function populations(suites: Suite[], by: Trial['by'], evidence: (trial: Trial) => number): number[][] {
  return suites
    .filter(({ condition, use }) => condition === 'recorded' && use !== (by === 'guesser' ? 'weights' : 'calibration'))
    .flatMap(({ trials }) => [true, false].map((trained) => trials.filter((t) => t.by === by && t.trained === trained)))
    .filter(({ length }) => length)
    .map((trials) => trials.map(evidence));
}

/** Too few guessers reach 40 to place it, so each population's rise from 10 to 30 is continued. */
function guessersCurve(guessers: number[][]): Calibration {
  const at40 = guessers.map((evidence) => 1.5 * quantile(evidence, 0.999) - 0.5 * quantile(evidence, 0.9));
  return [...fitCalibration(guessers, [3, 10, 20, 30]), [Math.max(...at40), 40]];
}

function fitFusions(suites: Suite[]): Record<string, Fusion> {
  const without = (half: number): Suite[] =>
    suites.map((suite) => ({ ...suite, trials: suite.trials.filter((trial) => trial.half !== half) }));
  const [fitOnAll, ...fitWithout] = [suites, without(0), without(1)].map(fitRegressions);

  const fusions = SOURCES.map((source): [Source, Fusion] => {
    const own = suites.filter((suite) => suite.source === source);
    const regressions = fitOnAll(source);
    const apart = fitWithout.map((fit) => fit(source));
    const guessers = guessersCurve(
      populations(own, 'guesser', ({ cues }) => evidenceOf(cues, regressions).againstGuessers),
    );
    // The manner's weights fit their few writers closely, so its curve comes from writers that they have not seen.
    const unseen = populations(own, 'informed', ({ cues, half }) => evidenceOf(cues, apart[half]).againstInformed);
    const curves = { guessers, informed: fitCalibration(unseen, [3, 10, 20]) };
    for (const suite of own) report(suite, ({ cues, half }) => matchOf(cues, { ...apart[half], ...curves }));
    return [source, { ...regressions, ...curves }];
  });
  return Object.fromEntries(fusions);
}

/** Who gets in at each strictness, by weights that were fitted on other writers. */
function report({ corpus, source, condition, trials }: Suite, judge: (trial: Trial) => Match): void {
  const shares = (['owner', 'guesser', 'informed'] as const).flatMap((by) => {
    const matches = trials.filter((trial) => trial.by === by && trial.trained).map(judge);
    const percent = (strictness: Strictness): string =>
      ((100 * matches.filter((match) => accepts(match, 'passcode', strictness)).length) / matches.length).toFixed(
        by === 'guesser' ? 3 : 1,
      );
    return matches.length ? [`${by} ${percent('standard')} / ${percent('strict')}% of ${matches.length}`] : [];
  });
  console.error(`  ${corpus} as ${source}, ${condition}: ${shares.join(', ')}`);
}

export const signatureFitter: Fitter = {
  file: 'libs/methods/src/signature/fitted.json',
  fit: (folder) => fitFusions(allSuites(folder)),
};
