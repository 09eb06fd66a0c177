import {
  builtInStyles,
  digitEvidence,
  informedScoreOf,
  inkOf,
  parAt,
  parOf,
  parRise,
  pooled,
  studySite,
  type SiteModel,
} from '@paraph/methods/internals';
import { deviation, mean, quantile, seededRandom } from '@paraph/signal';
import { fitCalibration } from '../calibrate';
import { TooLittleData, type Fitter } from '../fitter';
import { holds } from '../folder';
import { crossFitted, reportHeldOut } from '../held-out';
import { fitLogistic, type Linear } from '../logistic';
import { stylesAmong } from './styles';
import { trialsAmong, type Trial } from './trials';
import { ENROLLED, readWriters, type DigitWriter } from './writers';

const RIDGE = 0.0005;
const SCORES = [3, 10, 15, 20, 25, 30];
const PIN_LENGTH = 4;
const LENGTHS = [PIN_LENGTH, 7];
/** What a PIN of four unrelated digits adds to the score. A code adds nothing. */
const secretOf = (length: number): number => (length === PIN_LENGTH ? 24 : 0);
const TEXTS_PER_TRIAL = 10;
/** Impostors' digits are twenty times as many as owners', and a share of them fits as well. */
const IMPOSTOR_STRIDE = 5;
const DIGITS = [...Array(10).keys()];

/** Half of a corpus as accounts, tried with the other half's styles, as a new site would be, and after learning. */
interface Site {
  parity: number;
  cohort: DigitWriter[];
  trials: Trial[];
  coldTrials: Trial[];
  learntTrials: Trial[];
}

const half = (writers: DigitWriter[], parity: number): DigitWriter[] => writers.filter((_, n) => n % 2 === parity);

/** `builtInWriters` are those whom the built-in styles come from. Without them, the styles are taken as they ship. */
function sitesOf(writers: DigitWriter[], builtInWriters?: DigitWriter[]): Site[] {
  return [0, 1].map((parity) => {
    const [accounts, cohort] = [half(writers, parity), half(writers, 1 - parity)];
    const styles = stylesAmong(cohort);
    const trials = trialsAmong(accounts, styles);
    const coldStyles = () =>
      builtInWriters ? stylesAmong(half(builtInWriters, 1 - parity)) : DIGITS.map(builtInStyles);
    const coldTrials = writers === builtInWriters ? trials : trialsAmong(accounts, coldStyles());
    return { parity, cohort, trials, coldTrials, learntTrials: trialsAmong(accounts, styles, true) };
  });
}

function fitWeighing(corpora: Site[][]): Linear {
  const groups = corpora.flatMap((sites) => {
    const trials = sites.flatMap((site) => [...site.trials, ...site.coldTrials]);
    return [true, false].map((genuine) => {
      const chosen = trials.filter((trial, n) => trial.genuine === genuine && (genuine || n % IMPOSTOR_STRIDE === 0));
      return { rows: chosen.flatMap(({ cues }) => cues), genuine, weight: 1 };
    });
  });
  return fitLogistic(groups, RIDGE);
}

const evidenceOf = (trials: Trial[], genuine: boolean, weighing: Linear): number[][] =>
  trials
    .filter((trial) => trial.asRecorded && trial.genuine === genuine)
    .map(({ cues }) => cues.map((digit) => digitEvidence(digit, weighing)));

function siteModelOf({ cohort }: Site, weighing: Linear): SiteModel {
  const hands = cohort.map((writer) => writer.map((captures) => captures.slice(0, ENROLLED).map(inkOf)));
  const model = studySite(hands, weighing);
  if (!model) throw new TooLittleData('its writers are too few to find styles in');
  return model;
}

/** Each impostor's lead in each digit, over the par that the site measures on its own cohort. */
function impostorLeads(site: Site, weighing: Linear): number[][] {
  const { par } = siteModelOf(site, weighing);
  return evidenceOf(site.trials, false, weighing).map((digits) => digits.map((evidence) => evidence - par));
}

/** How much par must rise for the best impostors to gain nothing from what an account has learnt. */
function learningRiseOf(sites: Site[], weighing: Linear): number {
  const [fresh, learnt] = [sites.flatMap(({ trials }) => trials), sites.flatMap(({ learntTrials }) => learntTrials)];
  const top = (trials: Trial[]): number => quantile(evidenceOf(trials, false, weighing).flat(), 0.97);
  const growth = mean(learnt.map((trial) => parRise(ENROLLED, trial.learnt, 1)));
  return growth && (top(learnt) - top(fresh)) / growth;
}

function describeImpostors(leads: number[][]): { meanLead: number; correlation: number } {
  const sharedVariance = (deviation(leads.map(mean)) / deviation(leads.flat())) ** 2;
  return { meanLead: mean(leads.flat()), correlation: (DIGITS.length * sharedVariance - 1) / (DIGITS.length - 1) };
}

/** The digits, first those whose owners stand furthest from impostors. */
function rankDigits(trials: Trial[], weighing: Linear): string {
  const [owners, impostors] = [true, false].map((genuine) => evidenceOf(trials, genuine, weighing));
  const merits = DIGITS.map((digit) => {
    const [own, other] = [owners, impostors].map((rows) => rows.map((row) => row[digit]));
    return (mean(own) - mean(other)) / Math.hypot(deviation(own), deviation(other));
  });
  return DIGITS.toSorted((a, b) => merits[b] - merits[a]).join('');
}

function fitConstants(corpora: Site[][]) {
  const weighing = fitWeighing(corpora);
  const leads = corpora.map((sites) => sites.flatMap((site) => impostorLeads(site, weighing)));
  const impostors = describeImpostors(leads.flat());
  const random = seededRandom(1);
  const inTexts = (digits: number[], length: number): number[] =>
    Array.from({ length: TEXTS_PER_TRIAL }, () => pooled(random.shuffled(digits).slice(0, length), length, impostors));
  const populations = leads.flatMap((rows) => LENGTHS.map((length) => rows.flatMap((row) => inTexts(row, length))));
  const coldPars = corpora.map((sites) =>
    parOf(
      evidenceOf(
        sites.flatMap((site) => site.coldTrials),
        false,
        weighing,
      ).flat(),
    ),
  );
  return {
    weighing,
    builtInPar: Math.max(...coldPars),
    learningRise: Math.max(...corpora.map((sites) => learningRiseOf(sites, weighing))),
    impostors,
    calibration: fitCalibration(populations, SCORES),
    digitsByMerit: rankDigits(
      corpora.flat().flatMap(({ trials }) => trials),
      weighing,
    ),
  };
}

/** Scores random texts by their handwriting alone, at sites that have found their own styles. */
function report(names: string[], corpora: Site[][]): void {
  const apart = crossFitted('drawn-pin', (isFitted) =>
    fitConstants(corpora.map((sites) => sites.filter(({ parity }) => isFitted(parity)))),
  );
  if (!apart) return;
  const random = seededRandom(2);
  corpora.forEach((sites, corpus) => {
    const pars = sites.map((site) =>
      parAt(siteModelOf(site, apart[site.parity].weighing), apart[site.parity].builtInPar),
    );
    for (const length of LENGTHS) {
      for (const state of ['trials', 'learntTrials'] as const) {
        const tried = sites.flatMap(({ parity, [state]: trials }) => {
          const { weighing, impostors, calibration, learningRise } = apart[parity];
          return trials
            .filter(({ asRecorded }) => asRecorded)
            .flatMap(({ genuine, owner, learnt, cues }) => {
              const par = pars[parity] + parRise(ENROLLED, learnt, learningRise);
              const leads = cues.map((digit) => digitEvidence(digit, weighing) - par);
              return Array.from({ length: TEXTS_PER_TRIAL }, () => {
                const informedScore = informedScoreOf(
                  pooled(random.shuffled(leads).slice(0, length), length, impostors),
                  calibration,
                );
                const match = { score: secretOf(length) + informedScore, informedScore };
                return { by: genuine ? ('owner' as const) : ('informed' as const), writer: 2 * owner + parity, match };
              });
            });
        });
        const title = `${names[corpus]}, ${length} digits, ${state === 'trials' ? 'new' : 'after learning'}`;
        reportHeldOut(title, tried, length === PIN_LENGTH ? 'passcode' : 'code');
      }
    }
  });
}

export const drawnPinMatcher: Fitter = {
  file: 'libs/methods/src/drawn-pin/tuned.json',
  fit(folder) {
    const names = (['pen-digits', 'touch-digits'] as const).filter((name) => holds(folder, name));
    if (!names.length) throw new TooLittleData('there is neither pen-digits.jsonl.gz nor touch-digits.jsonl.gz');
    const writers = names.map((name) => readWriters(folder, name));
    const pendigits = names[0] === 'pen-digits' ? writers[0] : undefined;
    const corpora = writers.map((each) => sitesOf(each, pendigits));
    const constants = fitConstants(corpora);
    report(names, corpora);
    return constants;
  },
};
