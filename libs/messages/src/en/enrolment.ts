export const invitation = {
  welcome: '{name, select, none {Welcome to {site}} other {Welcome, {name}}}',
  firstAdmin: 'This link makes you the admin.',
  username: 'Choose a username',
  usePassword: 'Use a password instead',
  passwordLead: 'A password works on the devices that you add. You can set up a gesture later.',
  keep: '{hasGestures, select, true {Keep my gestures, and just add this device} other {Just add this device}}',
  spent: {
    title: 'This link no longer works',
    lead: 'An invitation works once, and expires. If you have used it, sign in. If not, ask an admin for a new one.',
  },
} as const;

export const enrolment = {
  choose: 'Choose a gesture',
  otherMethods: 'Other gestures',
  plan: 'You’ll {task} {samples} times, so that the site learns how you move.',
  agree: 'Agree and start',
  samples: 'Samples',
  again: '{left, plural, =1 {Once more, the same way.} other {Again, the same way. # to go.}}',
  saving: 'Checking your samples…',
  redo: 'Redo sample {place}',
  startOver: 'Start over',
  skipId: 'Skip: I’ll type my username',
  refused: '{place, select, none {Let’s start over.} other {Redo sample {place}.}} {advice}',
  mismatch: {
    sensor: 'Use the same thing every time: a mouse, a finger and a pen all move differently.',
    pin: 'That PIN wasn’t the same as the first. Type it again, or start over.',
  },
  newPassword: { label: 'New password', hint: 'Eight characters or more. A few unrelated words work well.' },
} as const;

export const choosePin = {
  title: 'Choose your PIN',
  known: 'Type your PIN',
  lead: 'This one is made of digits that tell writers apart well. Keep it, or type your own.',
  label: 'PIN',
  entropy: 'A suggested PIN is one of {count, number}, or {bits, number, ::.0} bits. Your handwriting adds to that.',
  another: 'Suggest another',
} as const;

export const strength = {
  label: 'Strength',
  weak: { name: 'Fair.', advice: 'A longer one, done the same way each time, is harder to copy.' },
  good: { name: 'Good.', advice: 'Keep it out of sight, like a password.' },
  strong: { name: 'Strong.', advice: 'You repeat it well, and it’s hard to copy.' },
} as const;

export const practice = {
  title: 'Now try it',
  saved: 'Saved',
  redo: 'Choose a different one',
  skip: 'Skip',
} as const;

export const recoveryCodes = {
  title: 'Save your recovery codes',
  lead: 'If you lose this device or can’t make your gesture, each code gets you in once. They’re shown only now.',
  heading: 'Recovery codes of {username} for {site} ({url})',
  file: 'recovery-codes.txt',
  saved: 'I’ve saved them',
} as const;

export const shownCode = {
  typeAt: 'Or open {url} and type',
} as const;

export const grant = {
  title: 'Set up your gesture here',
  lead: 'Scan this with a device on which you can already sign in.',
  enrolled: 'You’re set up',
  noDevice: 'No such device? Ask a supervisor, or the help desk for a set-up sheet.',
  supplementOnly: 'Add only a second gesture',
} as const;

export const held = {
  question: {
    title: 'You have this one already',
    lead: '“{gesture}” is set up for this kind of sensor ({sensor}), and works on every device that has one.',
  },
  keep: 'Keep it',
  replace: 'Replace it',
  otherSensor: 'Use another sensor',
  replacing: 'If you replace it, the old one stops working everywhere, and you’re signed out elsewhere.',
} as const;
