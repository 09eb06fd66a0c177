/** The server words the notice from these, and stores the result with each consent. */
export const consentNotice = {
  stored: 'How you move is biometric data. This site stores it encrypted, to recognise you when you sign in or sign.',
  voluntary:
    'You don’t have to agree: there are other ways to sign in. You can withdraw at any time, in your account or through an admin, which erases it.',
  kept: 'Your gestures are destroyed {leaverDays, plural, one {# day} other {# days}} after your account is deactivated, or once you haven’t used them for {unusedDays, plural, one {# day} other {# days}}.',
  cohort: 'Optional: also use my gestures as examples of “someone else”, to help the site tell people apart.',
} as const;

export const consent = {
  title: 'Biometric data',
  version: 'Version {version, number} of this site’s notice.',
  changed: {
    title: 'The notice about your gestures has changed',
    lead: 'Please read it. Until you agree, what you agreed to before still stands.',
  },
  agree: 'I agree',
  later: 'Not now',
  withdraw: 'Withdraw and erase my gestures',
  elsewhere: 'To withdraw, sign in on your own device, or here with your badge and gesture. Or ask an admin.',
  question: {
    title: 'Withdraw your consent?',
    lead: 'Your gestures are erased, and your other sessions end. Your account stays. {hasPassword, select, true {You’ll sign in with your password.} other {You have no password, so set one first, or you’ll need a recovery code or an invitation to get back in.}}',
  },
  standing: 'Your consent',
  none: 'There is no consent, and no gestures are kept.',
  given: '{version, plural, =0 {Agreed on {at, date, medium}} other {Agreed to version # on {at, date, medium}}}',
  outdated: 'Notice has changed',
  expires: 'Gestures are destroyed on {at, date, medium}, unless something changes',
  read: 'Read the notice',
  readAgreed: 'What was agreed',
  cohort: {
    name: 'Examples for other people’s models',
    state: '{cohort, select, true {The gestures are used for this.} other {The gestures are not used for this.}}',
    toggle: '{cohort, select, true {Stop} other {Allow}}',
    choice: '{cohort, select, true {Stop serving as an example} other {Serve as an example}}',
    saved: 'Your choice is saved.',
  },
} as const;

export const expiryMail = {
  subject: 'Your gestures at {site} will soon be destroyed',
  greeting: 'Hello {name},',
  unused:
    'The gestures of your account {username}, such as a written passcode, have not been used for some time. They will be destroyed on {instant, date, long} at {instant, time, long}.',
  keep: 'To keep them, sign in once with a gesture before then. A PIN, a password or a passkey does not count.',
  otherwise:
    'Otherwise your account stays, and so do any other ways to sign in. If you need a gesture later, ask your supervisor or your help desk.',
} as const;

export const consentAdmin = {
  title: 'Consent notice',
  about: 'What people agree to before they enrol, and how long their gestures are kept.',
  version: 'Version {version, number}',
  current: 'Current',
  builtIn: 'Built-in text',
  terms:
    'Kept {leaverDays, plural, one {# day} other {# days}} after deactivation, {unusedDays, plural, one {# day} other {# days}} unused',
  people: '{people, plural, one {# person has} other {# people have}} agreed',
  edit: {
    label: 'Change the notice',
    lead: 'Any change makes a new version. Everyone with gestures is asked at their next sign-in, and can put it off.',
    submit: 'Publish',
  },
  language: { label: 'Language', hint: 'A tag, such as en or pt-BR.' },
  text: {
    label: 'Text',
    hint: 'Say who keeps the data, why, and how to withdraw. How long it is kept is added for you. Empty text removes the language; with none, the built-in text is shown.',
  },
  addLanguage: 'Add a language',
  leaverDays: { label: 'Days after deactivation' },
  unusedDays: {
    label: 'Days without use',
    hint: 'A shorter term holds for everyone after a week, and then destroys what is older.',
  },
  holder: 'Consent',
  withdraw: {
    label: 'Withdraw consent',
    title: 'Withdraw the consent of {username}?',
    lead: 'Do this when they ask. All their gestures are erased, and their sessions end. Their account, badge, PIN and password stay.',
  },
} as const;
