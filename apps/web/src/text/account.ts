import type { MethodName, Sensor } from '@paraph/contracts';
import { sensors, wordsFor } from './gestures';
import { lists } from './lists';

const waysLeft = {
  gesture: ({ method, sensor }: { method: MethodName; sensor: Sensor }) =>
    `${wordsFor({ method }).name} (${sensors[sensor].name})`,
  password: 'the password',
  left: (ways: string[], devices: number) =>
    `That leaves ${lists.all(ways)}, with ${devices === 1 ? '1 personal device' : `${devices} personal devices`}.`,
  nothingToShow: 'That leaves no gesture or password to sign in with.',
  onlyCodes: (count: number) => `Only a recovery code will open the account (${count} left), and each works once.`,
  noDevice: 'That leaves no personal device.',
  codes: (count: number) => `a recovery code (${count} left)`,
  passwordAndPasscode: 'the password and written passcode together',
  addDevice: (means: string[]) => `Adding one will take ${means.join(', or ')}.`,
  stillShared: 'Gestures go on working on shared devices.',
  lastWay: 'This is the last way into the account: only a new invitation from an admin will open it again.',
  lastAdmin: 'If the site has no other admin, that takes the command line on its server.',
};

export const account = {
  link: 'Account',
  adminLink: 'Admin',
  title: 'Your account',
  signedInAs: (username: string) => `Signed in as ${username}`,
  waysLeft,
  gestures: {
    title: 'Gestures',
    about: 'Each works on the kind of sensor that it was set up with.',
    add: 'Add a gesture',
    noneHere: (sensor: string) => `You have no gesture yet for this device’s sensor (${sensor.toLowerCase()}).`,
    setUp: 'Set one up',
    drifting: 'Your gesture has been failing lately. Choose “Add samples”, and it will follow how you move now.',
    addSamples: { label: 'Add samples', title: 'Add samples', lead: 'Make the gesture that you have now.' },
    replace: { label: 'Replace', title: 'Replace this gesture', lead: 'The old one works until the new one is saved.' },
    remove: (left: string) => ({
      title: 'Remove this gesture?',
      lead: `It stops working at once, and its samples are deleted. ${left}`,
    }),
  },
  devices: {
    title: 'Devices',
    about: 'Gestures and passwords count only on a known device.',
    add: 'Add a device',
    thisOne: 'This one',
    expiry: (instant: string) => `${lists.expiry(instant)}${Date.parse(instant) > Date.now() ? ' if unused' : ''}`,
    lastUsed: (instant: string) => `Last used ${lists.day(instant)}`,
    rename: { label: 'Rename', title: 'Rename this device' },
    remove: (name: string, left = '') => ({
      title: `Remove “${name}”?`,
      lead: `It’s signed out at once, and nobody can sign in on it until it’s added again. ${left}`,
    }),
  },
  fallbacks: {
    title: 'Other ways in',
    about: 'For when a gesture won’t do.',
    passwordSet: 'Works on known devices',
    noPassword: 'Not set',
    setPassword: 'Set a password',
    changePassword: 'Change password',
    removePassword: 'Remove your password?',
    codes: 'Recovery codes',
    codesLeft: (count: number) => `${count} left`,
    noCodes: 'You have no saved recovery codes. Choose “Get new codes”, so that losing this device can’t lock you out.',
    unsavedCodes:
      'You got new recovery codes, but didn’t say that you had saved them, so the earlier ones work too. Choose “Get new codes” to replace both.',
    newCodes: { label: 'Get new codes', lead: 'The codes that you have now work until you’ve saved the new ones.' },
  },
  history: {
    title: 'Recent activity',
    about: 'If any of this wasn’t you, replace your gestures and tell an admin.',
    more: 'Show more',
  },
  data: {
    title: 'Your data',
    about: 'An export includes your gestures’ samples, so keep it as safe as a password.',
    export: 'Export',
    file: 'my-account.json',
    erase: {
      label: 'Erase account',
      title: 'Erase your account?',
      lead: 'Your gestures, devices and codes are deleted. This can’t be undone.',
      submit: 'Erase for good',
    },
  },
};
