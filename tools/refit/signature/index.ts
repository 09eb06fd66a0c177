import { FUSIONS, matchOf, type Fusion, type Source } from '@paraph/methods/internals';
import { accountsOf } from '@paraph/evaluation';
import { readTakes } from '../corpus';
import { TooLittleData, unlessTooLittle, type Fitter } from '../fitter';
import { accountsIn, fileOf, holds } from '../folder';
import { crossFitted, reportHeldOut } from '../held-out';
import { among, fitFusions } from './fusions';
import { reportIdentification } from './identification';
import { suitesOf, type Suite } from './trials';
import { reportWeeks } from './weeks';

const CORPORA: Pick<Suite, 'corpus' | 'source' | 'use'>[] = [
  { corpus: 'air-signatures', source: 'air', use: 'both' },
  { corpus: 'air-symbols', source: 'air', use: 'both' },
  { corpus: 'imu-letters', source: 'imu', use: 'both' },
  { corpus: 'imu-letters', source: 'accelerometer', use: 'both' },
  { corpus: 'imu-days', source: 'accelerometer', use: 'both' },
  { corpus: 'touch-signatures', source: 'touch', use: 'both' },
  // Its guessers write the owner's phrase, only in another style.
  { corpus: 'touch-words', source: 'touch', use: 'weights' },
  { corpus: 'touch-digits', source: 'touch', use: 'calibration' },
];

/** A source that the suites cannot support is left out. */
function fusionsOf(suites: Suite[]): Partial<Record<Source, Fusion>> {
  const fit = fitFusions(suites);
  const sources = [...new Set(suites.map(({ source }) => source))];
  const fitted = sources.flatMap((source) => {
    const fusion = unlessTooLittle(`the source ${source}`, () => fit(source));
    return fusion ? [[source, fusion] as const] : [];
  });
  if (!fitted.length) throw new TooLittleData('no source has enough');
  return Object.fromEntries(fitted);
}

async function report(suites: Suite[], folder: string): Promise<void> {
  const apart = crossFitted('signature', (isFitted) => fusionsOf(among(suites, isFitted)));
  for (const { corpus, source, condition, trials } of suites.filter(({ use }) => use !== 'calibration')) {
    const tried = trials.flatMap(({ by, writer, trained, cues }) => {
      const fusion = apart?.[writer % 2][source];
      return trained && fusion ? [{ by, writer, match: matchOf(cues, fusion) }] : [];
    });
    if (tried.length) reportHeldOut(`${corpus} as ${source}, ${condition}`, tried, 'passcode');
    const fusions = apart?.flatMap((half) => half[source] ?? []);
    if (condition !== 'learning' || fusions?.length !== 2) continue;
    const accounts = accountsOf(readTakes(fileOf(folder, corpus)));
    await reportWeeks(corpus, accounts, fusions);
    await reportIdentification(corpus, accounts, fusions);
  }
}

export const signatureFitter: Fitter = {
  file: 'libs/methods/src/signature/fitted.json',
  fit(folder) {
    const present = CORPORA.filter(({ corpus }) => holds(folder, corpus));
    if (!present.length) throw new TooLittleData('there is none of its corpora');
    const suites = present.flatMap((each) => suitesOf(accountsIn(folder, each.corpus), each));
    const fitted = fusionsOf(suites);
    return report(suites, folder).then(() => ({ ...FUSIONS, ...fitted }));
  },
};
