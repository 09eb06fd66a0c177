import { fingerPoses, poseCues, weighed, type Weighing } from '@paraph/methods/internals';
import type { Fitter } from './fitter';
import { accountsIn } from './folder';
import { crossFitted, reportHeldOut, type Tried } from './held-out';
import { calibratedWeighing, fitWeights } from './weighing';

const RIDGE = 0.05;
const PRIOR = 0.7;

interface Trial extends Omit<Tried, 'match'> {
  /** The writer who made the attempt. */
  author: number;
  cues: number[];
}

function trialsIn(folder: string): Trial[] {
  const accounts = accountsIn(folder, 'hand-poses').map((account) => ({
    ...account,
    cuesOf: poseCues(account.enroll.map((capture) => fingerPoses.normalise(capture))),
    probes: account.genuine.map((capture) => fingerPoses.normalise(capture)),
  }));
  return accounts.flatMap((owner) =>
    accounts
      .filter((other) => other === owner || other.writer !== owner.writer)
      .flatMap((other) => {
        const by = other === owner ? 'owner' : other.content === owner.content ? 'informed' : 'guesser';
        return other.probes.map((probe): Trial => ({
          by,
          writer: owner.writer,
          author: other.writer,
          cues: owner.cuesOf(probe),
        }));
      }),
  );
}

function fitWeighings(trials: Trial[]): Record<'informed' | 'guessing', Weighing> {
  const cuesBy = (by: Trial['by']): number[][] => trials.filter((trial) => trial.by === by).map(({ cues }) => cues);
  const genuine = cuesBy('owner');
  const [known, guessed] = [cuesBy('informed'), cuesBy('guesser')].map((impostor) => ({ genuine, impostor }));
  const weights = fitWeights([known, guessed], genuine.at(0)?.map(() => PRIOR) ?? [], RIDGE);
  return { informed: calibratedWeighing(weights, [known]), guessing: calibratedWeighing(weights, [guessed]) };
}

function report(trials: Trial[]): void {
  const withinHalves = trials.filter(({ writer, author }) => writer % 2 === author % 2);
  const apart = crossFitted('finger-poses', (isFitted) =>
    fitWeighings(withinHalves.filter(({ writer }) => isFitted(writer))),
  );
  if (!apart) return;
  const tried = withinHalves.map(({ by, writer, cues }) => {
    const { informed, guessing } = apart[writer % 2];
    return { by, writer, match: { score: weighed(cues, guessing), informedScore: weighed(cues, informed) } };
  });
  reportHeldOut('hand-poses, by manner alone', tried);
}

export const fingerPosesFitter: Fitter = {
  file: 'libs/methods/src/finger-poses/fitted.json',
  fit(folder) {
    const trials = trialsIn(folder);
    const fitted = fitWeighings(trials);
    report(trials);
    return fitted;
  },
};
