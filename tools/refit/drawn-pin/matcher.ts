import { digitEvidence, inkOf, parOf, pooled, studySite } from '@paraph/methods/internals';
import { deviation, mean, seededRandom } from '@paraph/signal';
import { fitCalibration } from '../calibrate';
import type { Fitter } from '../fitter';
import { fitLogistic, type Linear } from '../logistic';
import { stylesAmong } from './styles';
import { trialsAmong, type Trial } from './trials';
import { ENROLLED, readWriters, type DigitWriter } from './writers';

const RIDGE = 0.0005;
const SCORES = [3, 10, 15, 20, 25, 30];
const LENGTHS = [4, 7];
const TEXTS_PER_TRIAL = 10;
/** Impostors' digits are twenty times as many as owners', and a share of them fits as well. */
const IMPOSTOR_STRIDE = 5;
const DIGITS = [...Array(10).keys()];

/** Half of a corpus as accounts, tried once with the other half's styles and once as a new site would be. */
interface Site {
  cohort: DigitWriter[];
  trials: Trial[];
  coldTrials: Trial[];
}

const half = (writers: DigitWriter[], parity: number): DigitWriter[] => writers.filter((_, n) => n % 2 === parity);

function sitesOf(writers: DigitWriter[], builtInWriters: DigitWriter[]): Site[] {
  return [0, 1].map((parity) => {
    const [accounts, cohort] = [half(writers, parity), half(writers, 1 - parity)];
    const trials = trialsAmong(accounts, stylesAmong(cohort));
    const coldTrials =
      writers === builtInWriters ? trials : trialsAmong(accounts, stylesAmong(half(builtInWriters, 1 - parity)));
    return { cohort, trials, coldTrials };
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

/** Each impostor's lead in each digit, over the par that the site measures on its own cohort. */
function impostorLeads({ cohort, trials }: Site, weighing: Linear): number[][] {
  const hands = cohort.map((writer) => writer.map((captures) => captures.slice(0, ENROLLED).map(inkOf)));
  const site = studySite(hands, weighing);
  if (!site) throw new Error('A corpus of digits needs 20 writers or more');
  return evidenceOf(trials, false, weighing).map((digits) => digits.map((evidence) => evidence - site.par));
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

export const drawnPinMatcher: Fitter = {
  file: 'libs/methods/src/drawn-pin/tuned.json',
  fit(folder) {
    const pendigits = readWriters(folder, 'pen-digits');
    const corpora = [pendigits, readWriters(folder, 'touch-digits')].map((writers) => sitesOf(writers, pendigits));
    const weighing = fitWeighing(corpora);
    const leads = corpora.map((sites) => sites.flatMap((site) => impostorLeads(site, weighing)));
    const impostors = describeImpostors(leads.flat());
    const random = seededRandom(1);
    const inTexts = (digits: number[], length: number): number[] =>
      Array.from({ length: TEXTS_PER_TRIAL }, () =>
        pooled(random.shuffled(digits).slice(0, length), length, impostors),
      );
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
      impostors,
      calibration: fitCalibration(populations, SCORES),
      digitsByMerit: rankDigits(
        corpora.flat().flatMap(({ trials }) => trials),
        weighing,
      ),
    };
  },
};
