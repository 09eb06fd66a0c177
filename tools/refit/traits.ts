import type { Match, Method } from '@paraph/methods';
import {
  HAND_SCHEME,
  handGeometry,
  likenessTo,
  SLIDER_SCHEME,
  sliders,
  trainTraits,
  traitJudge,
  votesOf,
  withPin,
  type TraitModel,
  type Traits,
  type TraitScheme,
} from '@paraph/methods/internals';
import { TooLittleData, type Fitter } from './fitter';
import { accountsIn } from './folder';
import { crossFitted, reportHeldOut } from './held-out';
import { calibratedWeighing, fitWeights, type Trials } from './weighing';

interface Person {
  writer: number;
  samples: Traits[];
  probes: Traits[];
}

type Owner = Person & { model: TraitModel };

const RIDGE = 0.05;
const PRIOR = 0.3;
/** The forests have seen the same traits, so likeness is held close to no weight beside their votes. */
const VOTE_RIDGE = 1;
const VOTE_PRIOR = [0.7, 0.35];

/** An account is tried by the writers of its own half. The other half is its cohort. */
const sameHalf = (a: Person, b: Person): boolean => a.writer % 2 === b.writer % 2;

function trialsOf(owners: Owner[], cues: (owner: Owner) => (probe: Traits) => number[]): Trials {
  const trials: Trials = { genuine: [], impostor: [] };
  for (const owner of owners) {
    const cuesOf = cues(owner);
    for (const member of owners.filter((other) => sameHalf(owner, other)))
      trials[member === owner ? 'genuine' : 'impostor'].push(...member.probes.map(cuesOf));
  }
  return trials;
}

function fitScheme(enrolments: Owner[][], { groups }: TraitScheme): TraitScheme['fitted'] {
  const likeness = enrolments.map((owners) => trialsOf(owners, ({ samples }) => likenessTo(samples, groups)));
  const withForests = enrolments.map((owners) =>
    trialsOf(owners, ({ samples, model }) => {
      const likenessOf = likenessTo(samples, groups);
      return (probe) => [...likenessOf(probe), ...votesOf(model, probe)];
    }),
  );
  const prior = likeness[0].genuine.at(0)?.map(() => PRIOR) ?? [];
  return {
    likeness: calibratedWeighing(fitWeights(likeness, prior, RIDGE), likeness),
    withForests: calibratedWeighing(
      fitWeights(withForests, [...prior.map(() => 0), ...VOTE_PRIOR], VOTE_RIDGE),
      withForests,
    ),
  };
}

interface Subject {
  method: Pick<Method<Traits>, 'name' | 'uses' | 'normalise'>;
  scheme: TraitScheme;
  corpus: string;
  /** For a method that signs in by itself. */
  matchOf?: (score: number) => Match;
}

function report(enrolments: Owner[][], { method, scheme, matchOf }: Subject): void {
  const apart = crossFitted(method.name, (isFitted) =>
    fitScheme(
      enrolments.map((owners) => owners.filter(({ writer }) => isFitted(writer))),
      scheme,
    ),
  );
  if (!apart) return;
  for (const owners of enrolments) {
    for (const trained of [false, true]) {
      const tried = owners.flatMap((owner) => {
        const { writer, samples, model } = owner;
        const scoreOf = traitJudge(samples, { ...scheme, fitted: apart[writer % 2] }, trained ? model : undefined);
        return owners
          .filter((member) => sameHalf(owner, member))
          .flatMap((member) =>
            member.probes.map(scoreOf).map((score) => ({
              by: member === owner ? ('owner' as const) : ('informed' as const),
              writer,
              match: matchOf?.(score) ?? { score, informedScore: score },
            })),
          );
      });
      const title = `${owners[0].samples.length} samples, ${trained ? 'with' : 'without'} forests`;
      reportHeldOut(title, tried, matchOf && 'passcode');
    }
  }
}

function traitFitter(subject: Subject): Fitter {
  const { method, scheme, corpus } = subject;
  return {
    file: `libs/methods/src/${method.name}/fitted.json`,
    fit(folder) {
      const accounts = accountsIn(folder, corpus);
      // With as many samples as a person is asked for, and with all that the corpus has.
      const counts = new Set([method.uses.passcode?.samples, Math.max(...accounts.map(({ enroll }) => enroll.length))]);
      const enrolments = [...counts].map((count) => {
        const people = accounts.map(({ writer, enroll, genuine }) => ({
          writer,
          samples: enroll.slice(0, count).map((capture) => method.normalise(capture)),
          probes: genuine.map((capture) => method.normalise(capture)),
        }));
        return people.map((owner) => {
          const model = trainTraits(
            owner.samples,
            scheme.groups,
            people.filter((other) => !sameHalf(owner, other)),
          );
          if (!model.forests.length) throw new TooLittleData(`${corpus} has too few writers to grow forests against`);
          return { ...owner, model };
        });
      });
      const fitted = fitScheme(enrolments, scheme);
      report(enrolments, subject);
      return fitted;
    },
  };
}

export const handGeometryFitter = traitFitter({
  method: handGeometry,
  scheme: HAND_SCHEME,
  corpus: 'hand-geometry',
  matchOf: withPin,
});
export const slidersFitter = traitFitter({ method: sliders, scheme: SLIDER_SCHEME, corpus: 'touch-swipes' });
