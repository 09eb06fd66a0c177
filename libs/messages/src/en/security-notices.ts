export const securityNotices = {
  causes: {
    'first-enrolment': 'Your account was set up, with {things}.',
    'enrolled-again': 'Your account was set up again with an invitation, and got {things}.',
    recovered: 'One of your recovery codes was used, and your account got {things}.',
    added: 'Your account got {things}.',
    vouched: 'A supervisor vouched for somebody to sign in as you.',
    'tries-spent': 'Somebody used up your tries at signing in.',
  },
  where: 'It happened on “{device}”.',
  who: 'It was done or approved by {actor}.',
  things: {
    device: 'the device “{name}”',
    badge: '{replaces, select, true {a new QR badge in place of the old one} other {a QR badge}}',
    card: '{replaces, select, true {a new door card in place of the old one} other {a door card}}',
    gesture:
      '{addsSamples, select, true {new samples for {gesture}} other {{replaces, select, true {{gesture} in place of the old one} other {{gesture}}}}}',
    password: '{replaces, select, true {a new password} other {a password}}',
    pin: '{replaces, select, true {a new PIN} other {a PIN}}',
    passkey: 'the passkey “{name}”',
    'recovery-codes': '{replaces, select, true {new recovery codes} other {recovery codes}}',
  },
  gestures: {
    id: 'a written ID',
    code: 'a set of drawn digits',
    signature: 'a written passcode',
    'drawn-pin': 'a drawn PIN',
    other: 'a gesture',
  },
  question: { title: 'Was this you?', lead: 'Report anything that you didn’t do, or didn’t ask for.' },
  mine: '{count, plural, one {Yes, go on} other {Yes to all, go on}}',
  notMe: 'That wasn’t me',
  confirm: {
    title: 'Report it?',
    lead: '{adds, select, true {Reporting it suspends what was added, and tells the admins.} other {Reporting it tells the admins.}}',
    submit: 'Report it',
  },
  reported: {
    title: 'The admins have been told',
    suspended: 'Suspended: {things}. Whoever was using that has been signed out.',
    notSuspended:
      'Nothing was suspended, since that can’t be done from here. Use the link in the latest mail to your own address, or ask your help desk.',
    next: 'If you can’t sign in, or think that somebody knows your passcode or password, ask your help desk.',
  },
  link: { title: 'Wasn’t this you?', lead: 'This happened to the account {username}. If it was you, close this page.' },
  deadLink: {
    title: 'That link has expired',
    lead: 'Sign in to see what has changed in your account, or tell your help desk.',
  },
  recent: { title: 'Recent changes', about: 'If one of these wasn’t you, report it.' },
  disputed: 'Reported',
} as const;

export const disputes = {
  title: 'Disputes',
  about: 'People have said that these weren’t them. What is suspended opens nothing until you decide.',
  none: 'Nothing is disputed.',
  alert: '{count, plural, one {A change to an account is disputed.} other {# changes to accounts are disputed.}}',
  open: 'Look into it',
  told: 'They were told: “{text}”',
  suspended: '{things, select, none {Nothing is suspended.} other {Suspended: {things}.}}',
  remove: {
    label: 'Remove',
    title: 'Remove it for good?',
    lead: 'This removes {things}, and brings back nothing that was replaced. If somebody else may still be able to sign in as {username}, reset the account too.',
  },
  reinstate: {
    label: 'Reinstate',
    title: 'Reinstate it?',
    lead: 'This lets {things} open the account again. First make sure, in person, that it belongs to {username}.',
  },
  close: { label: 'Close', title: 'Close this dispute?', lead: 'The account of {username} stays as it is.' },
} as const;

export const noticeMail = {
  subject:
    '{cause, select, first_enrolment {Your sign-in for {site} is set up} recovered {A recovery code was used at {site}} vouched {A supervisor signed you in at {site}} tries_spent {Your tries at {site} are used up} other {Your sign-in for {site} has changed}}',
  greeting: 'Hello {name},',
  when: 'That was on {instant, date, long} at {instant, time, long}, to the account {username}.',
  ask: 'If that was you, there is nothing to do. If not, open the link. {suspends, select, true {There you can suspend what was added, and tell the admins.} other {There you can tell the admins.}}',
  formerAddress:
    'The account’s address was changed in the last week, and its former address is told too. If you did not expect that change, tell your help desk.',
  help: 'The link works for two weeks, and never asks for a password or a gesture. Do not forward this mail.',
} as const;

export const disputeMail = {
  subject: '{username} has disputed a change at {site}',
  greeting: 'Hello {name},',
  disputed: '{username} was told the following, and has answered “That wasn’t me”.',
  suspended:
    '{things, select, none {Nothing was suspended.} other {Suspended: {things}.}} Somebody else may be able to sign in as them.',
  link: 'Look into it',
} as const;
