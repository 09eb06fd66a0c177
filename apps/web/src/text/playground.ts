const oneIn = (score: number): string => `1 in ${Number((10 ** (score / 10)).toPrecision(1)).toLocaleString('en')}`;

/** Ten points above the bar is the strict one. Far beyond that, no count of impostors bears a score out. */
const odds = (score: number, bar: number): string =>
  score > bar + 10 ? `Under ${oneIn(bar + 10)}` : `About ${oneIn(score)}`;

export const playground = {
  title: 'Playground',
  lead: 'The site’s own matcher, running in this page. There’s no account, and nothing is stored or sent.',
  teach: (samples: number) => `Write a word ${samples} times`,
  tryIt: 'Try it, or let a friend try',
  files: 'Or drop recordings here',
  tooLarge: (file: string) => `${file} is too large to be a recording.`,
  notAFile: (file: string) => `${file} can’t be read. If it’s a folder, drop the files in it.`,
  questions: {
    submit: 'Read again',
    rate: 'Samples a second',
    aspect: 'The picture’s width divided by its height',
    columns: { t: 'Heading of the time column', x: 'Heading of x', y: 'Heading of y', z: 'Heading of z' },
    hand: { label: 'Which hand writes?', choices: { left: 'Left', right: 'Right' } },
    kind: {
      label: 'What was recorded?',
      choices: { touch: 'Writing on a screen', air: 'A fingertip in the air', imu: 'A phone’s motion' },
    },
    timeUnit: {
      label: 'Unit of time',
      choices: { s: 'Seconds', ms: 'Milliseconds', us: 'Microseconds', ns: 'Nanoseconds' },
    },
    unit: {
      label: 'Unit of position or acceleration',
      choices: { mm: 'Millimetres', cm: 'Centimetres', m: 'Metres', in: 'Inches', 'm/s2': 'm/s²', g: 'g', mg: 'mg' },
    },
    gyroUnit: { label: 'Unit of the gyroscope', choices: { 'rad/s': 'Radians a second', 'deg/s': 'Degrees a second' } },
  },
  otherKind: 'That came from another kind of sensor than the samples did.',
  result: 'Score',
  waiting: 'Once it knows your word, each try is scored here.',
  ready: 'Ready. Write it once more.',
  wouldRefuse: (advice: string, sample?: number) =>
    `A real enrolment would refuse ${sample === undefined ? 'these samples' : `sample ${sample + 1}`}. ${advice}`,
  verdicts: {
    strict: 'Accepted, even when strict',
    standard: 'Accepted',
    refused: 'Refused',
    copy: 'Refused as a copy of a sample',
  },
  scores: { score: 'Against a guesser', informedScore: 'Against someone who knows the word' },
  meaning: (score: number, bar: number) => `${odds(score, bar)} would do this well. It takes ${bar} to sign in.`,
  nearestSample: 'Nearest sample',
  thisTry: 'This try',
  signals: { title: 'Signals', about: 'Movement along each axis, over time.' },
  aligned: { title: 'Aligned', about: 'The same, with time stretched to fit.' },
  path: { title: 'Rhythm', about: 'The straighter, the more alike in pace.' },
};
