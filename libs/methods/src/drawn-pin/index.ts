import type { Method } from '../method';
import { enrol } from './gate';
import { drawnDigits, type DrawnDigits } from './ink';
import { learning, upgrade } from './learning';
import { matcher } from './matcher';
import { ALL_DIGITS, askCode, suggestPin } from './passwords';
import { read } from './reader';
import { replay } from './replay';
import type { SiteModel } from './site-model';
import type { DrawnPinLesson, DrawnPinTemplate } from './template';
import { trainSite } from './train-site';

/** Digits drawn one at a time, after BioTouchPass (Tolosana, Vera-Rodriguez and Fierrez). */
export const drawnPin: Method<DrawnDigits, DrawnPinTemplate, never, SiteModel, DrawnPinLesson> = {
  name: 'drawn-pin',
  kinds: ['digits'],
  format: 2,
  modelFormat: 1,
  uses: {
    passcode: { standing: 'alone', samples: 3, suggest: suggestPin },
    code: {
      standing: 'second-factor',
      samples: 3,
      suggest: () => ({ text: ALL_DIGITS, entropyBits: 0 }),
      ask: askCode,
    },
  },
  normalise: drawnDigits,
  enrol,
  samplesOf: ({ samples }) => samples,
  matcher,
  // It keeps a profile of each drawing, and with it the slab that the profile was cut from.
  matcherExpansion: 14,
  trainSite,
  upgrade,
  learning,
  read,
  replay,
};
