import { join } from 'node:path';
import type { Method } from '@paraph/methods';
import {
  HAND_TRAITS,
  handGeometry,
  likenessTo,
  SLIDER_TRAITS,
  sliders,
  trainTraits,
  votesOf,
  type TraitGroup,
  type Traits,
} from '@paraph/methods/internals';
import { halves, readCorpus } from './corpus';
import type { Fitter } from './fitter';
import { calibratedWeighing, fitWeights, type Trials } from './weighing';

interface Person {
  samples: Traits[];
  probes: Traits[];
}

type Cues = (owner: Person, cohort: Person[]) => (probe: Traits) => number[];

const RIDGE = 0.05;
const PRIOR = 0.3;
/** The forests have seen the same traits, so likeness is held close to no weight beside their votes. */
const VOTE_RIDGE = 1;
const VOTE_PRIOR = [0.7, 0.35];

/** Each half of the writers in turn holds the accounts and their impostors, and the other half is the cohort. */
function trialsOf(people: Person[][], cues: Cues): Trials {
  const trials: Trials = { genuine: [], impostor: [] };
  people.forEach((members, half) => {
    for (const owner of members) {
      const cuesOf = cues(owner, people[1 - half]);
      for (const member of members)
        trials[member === owner ? 'genuine' : 'impostor'].push(...member.probes.map(cuesOf));
    }
  });
  return trials;
}

const likenessAndVote =
  (groups: readonly TraitGroup[]): Cues =>
  (owner, cohort) => {
    const likenessOf = likenessTo(owner.samples, groups);
    const model = trainTraits(owner.samples, groups, cohort);
    return (probe) => [...likenessOf(probe), ...votesOf(model, probe)];
  };

function traitFitter(
  method: Pick<Method<Traits>, 'name' | 'uses' | 'normalise'>,
  groups: readonly TraitGroup[],
  corpus: string,
): Fitter {
  return {
    file: `libs/methods/src/${method.name}/fitted.json`,
    fit(folder) {
      const accounts = readCorpus(join(folder, `${corpus}.jsonl.gz`));
      // With as many samples as a person is asked for, and with all that the corpus has.
      const enrolments = [method.uses.passcode?.samples, undefined].map((count) =>
        halves(accounts, 'writer').map((inHalf) =>
          accounts.filter(inHalf).map(({ enroll, genuine }) => ({
            samples: enroll.slice(0, count).map((capture) => method.normalise(capture)),
            probes: genuine.map((capture) => method.normalise(capture)),
          })),
        ),
      );
      const likeness = enrolments.map((people) => trialsOf(people, ({ samples }) => likenessTo(samples, groups)));
      const withForests = enrolments.map((people) => trialsOf(people, likenessAndVote(groups)));
      const prior = likeness[0].genuine[0].map(() => PRIOR);
      return {
        likeness: calibratedWeighing(fitWeights(likeness, prior, RIDGE), likeness),
        withForests: calibratedWeighing(
          fitWeights(withForests, [...prior.map(() => 0), ...VOTE_PRIOR], VOTE_RIDGE),
          withForests,
        ),
      };
    },
  };
}

export const handGeometryFitter = traitFitter(handGeometry, HAND_TRAITS, 'hand-geometry');
export const slidersFitter = traitFitter(sliders, SLIDER_TRAITS, 'touch-swipes');
