import type { Scope } from '@paraph/contracts';
import { lists } from './lists';

const overview = {
  span: 'Period',
  spans: { day: '24 hours', week: '7 days', quarter: '90 days' },
  accepted: 'Accepted',
  rejected: 'Refused',
  share: 'Acceptance',
  median: 'Latest median',
  p50: 'Median',
  p99: '99th percentile',
  percent: (part: number, whole: number) => (whole ? `${((100 * part) / whole).toFixed(1)}%` : '–'),
  ms: (ms?: number | null) => (ms ? `${ms} ms` : '–'),
  attempts: { title: 'Sign-ins by gesture', about: 'Refusals count owners and impostors alike.' },
  attemptsSummary: (accepted: number, rejected: number) => `${accepted} accepted and ${rejected} refused`,
  latency: { title: 'Latency', about: 'Milliseconds in the server, for accepted attempts.' },
  latencySummary: (median: string, tail: string) => `Latest median ${median}, and 99th percentile ${tail}`,
};

const people = {
  search: 'Search by username, name or email',
  invite: { label: 'Invite someone', submit: 'Create invitation' },
  name: 'Full name (optional)',
  email: 'Email (optional)',
  emailVerified: { label: 'This email is known to be theirs', hint: 'Some applications refuse any other.' },
  admin: { label: 'Admin' },
  active: { label: 'Active', hint: 'Someone who is not can’t sign in.' },
  inactive: 'Inactive',
  invitation: (expiresAt: string) => ({
    title: 'Invitation link',
    lead: `Give it to them privately: whoever opens it gets the account. It works once, until ${lists.moment(expiresAt)}.`,
  }),
};

const person = {
  profile: 'Profile',
  fallbacks: (hasPassword: boolean, codes: number) => [
    hasPassword ? 'Has a password' : 'No password',
    `Recovery codes: ${codes}`,
  ],
  failures: 'Failures in a row',
  failure: ({ way, count, closed }: { way: string; count: number; closed: boolean }) =>
    `${way}: ${count}${closed ? ' (closed)' : ''}`,
  unlock: 'Unlock',
  invite: {
    label: 'New invitation',
    lead: 'It lets them add a device, and erases nothing. Any earlier one stops working.',
  },
  rollBack: {
    label: 'Roll back',
    lead: 'The gesture forgets what it has learnt from sign-ins, and returns to its samples.',
  },
  lastResorts: { title: 'Reset or erase', about: 'Reset an account that someone else may have got into.' },
  reset: (username: string) => ({
    label: 'Reset',
    title: `Reset ${username}?`,
    lead: 'Every gesture, device, password and recovery code is revoked, and you get a new invitation for them.',
  }),
  erase: (username: string) => ({
    label: 'Erase',
    title: `Erase ${username}?`,
    lead: 'The account and its biometric data are deleted. This can’t be undone.',
  }),
};

const groups = {
  about: 'Pools of shared devices are opened to groups.',
  none: 'No groups yet.',
  create: { label: 'New group', submit: 'Create' },
  size: (members: number) => (members === 1 ? '1 member' : `${lists.count(members)} members`),
  members: 'Members',
  noMembers: 'No members yet.',
  addMember: 'Add to group',
  nobody: (username: string) => `Nobody is called ${username}.`,
  rename: 'Rename',
  remove: (name: string) => ({ label: 'Delete', title: `Delete “${name}”?`, lead: 'Its members keep their accounts.' }),
};

const pools = {
  about: 'Kiosks and headsets join a pool by opening its link.',
  create: { label: 'New pool', submit: 'Create' },
  openTo: 'Open to',
  everyone: 'Everyone',
  audience: (everyone: boolean, groupNames: string[]) =>
    `Open to ${everyone ? 'everyone' : groupNames.join(', ') || 'nobody'}`,
  supplements: 'Also ask for',
  supplementsHint: 'People must set these up before they can sign in with a gesture here.',
  networks: { label: 'Networks (optional)', hint: 'The link works only from these, such as 192.0.2.0/24.' },
  link: 'Link for devices',
  noLink: 'None',
  linkWorks: (networks: string[]) => `Works from ${networks.join(', ') || 'anywhere'}`,
  newLink: { label: 'New link', lead: 'Any earlier link stops working. Devices that have joined stay.' },
  shownLink: {
    title: 'Link for shared devices',
    lead: 'Make it each device’s start page, so that one that loses its storage joins again. It’s shown only now.',
  },
  token: 'An app of your own takes the pool’s token instead:',
  revokeLink: { label: 'Revoke', title: 'Revoke this link?', lead: 'Devices that have joined stay.' },
  remove: (name: string) => ({ label: 'Delete', title: `Delete “${name}”?`, lead: 'All its devices are removed.' }),
};

const audit = {
  search: 'Start of a username or event',
  from: 'From',
  to: 'To',
  entries: 'Entries',
  columns: ['Time', 'Event', 'Person', 'Device'],
  export: 'Export CSV',
  file: 'audit.csv',
};

const training = {
  accounts: { title: 'Each account’s model', about: 'A new gesture works at once, and is refined in the background.' },
  site: { title: 'Models that accounts share', about: 'Trained when enough people have enrolled on a sensor.' },
  counts: (trained: number, waiting: number) => `${lists.count(trained)} trained, ${lists.count(waiting)} waiting`,
  last: (instant: string) => `Last at ${lists.moment(instant)}`,
  identification: 'Finding who wrote an ID',
  states: { waiting: () => 'Waiting', training: (share: number) => `Training, ${Math.round(100 * share)}%` },
  live: (accounts: number, instant: string) => `Trained on ${lists.count(accounts)} accounts, ${lists.moment(instant)}`,
  untrained: 'Works untrained',
  outcomes: {
    live: '',
    worse: 'The last run did worse, and was set aside',
    'too-few': 'Too few people so far',
    failed: 'The last run failed',
  },
  start: 'Train now',
  rollBack: {
    label: 'Roll back',
    lead: 'The live model is deleted, and the one before it takes over, if there is one.',
  },
};

const strictness = {
  label: 'Strictness',
  about: 'For the whole site. A pool or an application can only raise it.',
  change: 'Change strictness',
  standard: {
    label: 'Standard',
    hint: 'Set to let in 1 guess in 10,000, and 1 try in 10 by someone who knows the secret.',
  },
  strict: { label: 'Strict', hint: 'Set to let in 1 in 100,000 and 1 in 100. People retry more often.' },
};

const tokens = {
  title: 'API tokens',
  about: 'For scripts, the command line and provisioning.',
  create: { label: 'New token', submit: 'Create' },
  may: 'It may',
  scopes: {
    people: 'Manage people and groups',
    devices: 'Manage pools and devices',
    audit: 'Read the audit log and statistics',
    site: 'Set the strictness, and train',
    clients: 'Manage applications',
    scim: 'Provision through SCIM',
    admins: 'Manage admins and tokens',
  } satisfies Record<Scope, string>,
  days: { label: 'Days until it expires', hint: 'Leave it empty for never.' },
  expires: (instant: string) => `Expires ${lists.day(instant)}`,
  shown: { title: 'Your API token', lead: 'It’s shown only now.' },
  revoke: (name: string) => ({ label: 'Revoke', title: `Revoke “${name}”?`, lead: 'It stops working at once.' }),
};

const tabs = {
  overview: 'Overview',
  people: 'People',
  groups: 'Groups',
  pools: 'Device pools',
  audit: 'Audit log',
  training: 'Training',
  settings: 'Settings',
};

export const admin = {
  title: 'Admin',
  onlyAdmins: {
    title: 'This page is for admins',
    lead: 'Your account isn’t an admin’s. An admin of this site can change that.',
    toAccount: 'Go to your account',
  },
  tabs,
  overview,
  people,
  person,
  groups,
  pools,
  audit,
  training,
  strictness,
  tokens,
};
