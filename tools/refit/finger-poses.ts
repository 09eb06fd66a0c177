import { join } from 'node:path';
import { fingerPoses, poseCues } from '@paraph/methods/internals';
import { readCorpus } from './corpus';
import type { Fitter } from './fitter';
import { calibratedWeighing, fitWeights } from './weighing';

const RIDGE = 0.05;
const PRIOR = 0.7;

export const fingerPosesFitter: Fitter = {
  file: 'libs/methods/src/finger-poses/fitted.json',
  fit(folder) {
    const accounts = readCorpus(join(folder, 'hand-poses.jsonl.gz')).map((account) => ({
      ...account,
      cuesOf: poseCues(account.enroll.map((capture) => fingerPoses.normalise(capture))),
      probes: account.genuine.map((capture) => fingerPoses.normalise(capture)),
    }));
    const [genuine, informed, guessing]: number[][][] = [[], [], []];
    for (const owner of accounts) {
      genuine.push(...owner.probes.map(owner.cuesOf));
      for (const { content, probes } of accounts.filter(({ writer }) => writer !== owner.writer)) {
        (content === owner.content ? informed : guessing).push(...probes.map(owner.cuesOf));
      }
    }
    const [known, guessed] = [informed, guessing].map((impostor) => ({ genuine, impostor }));
    const weights = fitWeights(
      [known, guessed],
      genuine[0].map(() => PRIOR),
      RIDGE,
    );
    return { informed: calibratedWeighing(weights, [known]), guessing: calibratedWeighing(weights, [guessed]) };
  },
};
