export const badge = {
  ask: {
    both: 'Scan your badge, or tap your card',
    badge: 'Scan your badge',
    card: 'Tap your card',
    key: 'Have your security key ready',
    username: 'Type the username',
  },
  card: 'Door card',
  key: 'Security key',
  scanInstead: 'Use a badge',
  idInstead: 'Use a written ID',
  typeUsername: 'Type your username',
  anotherBadge: 'Another badge',
  useCamera: 'Use the camera',
  cameraView: 'What the camera sees',
  noCamera: 'The camera can’t be used. Allow it in the browser’s settings, or use a scanner.',
  sheetInstead: 'That is a set-up sheet. Scan a badge.',
  noGesture: 'This badge’s holder has no gesture that this device takes.',
  notSetUp: 'You haven’t set up a way to sign in here yet.',
} as const;

export const pin = {
  way: { name: 'Badge and PIN', about: 'Type your PIN or your password, and write nothing.' },
  label: 'PIN or password',
  instead: 'Use a PIN instead',
  choose: {
    title: 'Choose a PIN',
    lead: 'You’ll type it after scanning your badge. It stores nothing of how you move.',
  },
  field: { label: 'New PIN', hint: 'Six digits or more. Avoid runs, repeats and dates.' },
  again: 'The same PIN again',
  differs: 'The two PINs differ.',
  saved: { title: 'You’re set up', lead: 'To sign in, scan your badge and type your PIN.' },
  row: {
    name: 'PIN for your badge',
    set: 'Works with your QR badge at shared devices',
    change: 'Change PIN',
    add: 'Set a PIN',
    remove: 'Remove your PIN?',
  },
} as const;

export const firstTime = {
  lead: 'Scan your set-up sheet, or type its code.',
  code: 'Code on your sheet',
  supervisor: { name: 'A supervisor is with me', about: 'They approve with their own badge and gesture.' },
  ownDevice: { name: 'I can sign in on my phone', about: 'Or on another device of your own.' },
  elsewhere: {
    title: 'Take your sheet to a shared device',
    lead: 'It doesn’t work on a phone. At a kiosk or a workstation, choose “First time here?” and scan the sheet there.',
  },
} as const;

export const supervision = {
  choice: { name: 'Ask a supervisor', about: 'They vouch for one sign-in, with their own badge and gesture.' },
  forWhom: 'First, who is it for?',
  cardHolder: 'this card’s holder',
  vouch: {
    title: 'Vouch for {name}',
    lead: 'Supervisor: go on only if you know this person and they are beside you. The log will name you.',
  },
  approve: {
    title: 'Let {name} set up',
    lead: 'Supervisor: go on only if you know this person and they are beside you. The log will name you.',
  },
  second: {
    title: 'Second the set-up of {name}',
    lead: 'They have been set up before, so this takes a second supervisor, somebody from the help desk, or an admin.',
  },
} as const;

export const kioskHome = {
  lead: 'Every app here opens as you, until you sign out or the next badge is scanned.',
  vouched: 'A supervisor vouched for this sign-in. It can’t sign anything, or change your account.',
  data: {
    link: 'My data',
    title: 'Your data',
    lead: 'Others use this device too, so nothing about you can be saved on it.',
    copy: 'For a copy of your data, ask your supervisor. An admin then gives you a link, with which you save the copy on a private computer.',
    account:
      'Your supervisor can also show you your latest sign-ins, and help you change your PIN. Your account opens at a shared device only with a badge and a gesture.',
  },
} as const;

export const kioskAccount = {
  link: 'My gestures and activity',
  lead: 'Your gestures and activity take your badge and gesture once more.',
  activity: { name: 'Your activity', about: 'Where and when you signed in, and what has changed.' },
  pin: {
    name: '{hasPin, select, true {Change your PIN} other {Set a PIN}}',
    about: 'With your badge, for when you can’t write.',
  },
  erase: { name: 'Erase your gestures', about: 'Withdraws your consent. Your account stays.' },
  pinFirst: {
    title: 'First, another way in',
    lead: 'With no gesture, you can still sign in with your badge and a PIN. Choose one now.',
  },
  noPin: 'Erase without a PIN',
  eraseQuestion: {
    title: 'Erase your gestures?',
    lead: 'Your consent ends, their samples are deleted, and you’re signed out everywhere. {hasOtherWay, select, true {You’ll sign in with your badge and your PIN or password.} other {You’ll have no way to sign in here by yourself, until you’re set up again. That takes an admin, or two supervisors.}}',
  },
  eraseForGood: 'Erase for good',
  pinSaved: 'Your PIN is saved.',
  replaced: 'Your new gesture is saved.',
  samplesAdded: 'Your samples are added.',
} as const;
