import type { Right } from '../roles';
import type { Scope } from '../vocabulary';

/**
 * Who may call a route: anyone; a `device`, which signs the body; an `app`, with its client id and secret;
 * anyone with a `session`; a session whose sign-in is
 * good enough for the named act (docs/reference/assurance.md); or, for a scope, an admin or an API token that has it.
 */
export type Access = 'anyone' | 'device' | 'app' | 'session' | AccountAct | Scope;

export const ACCOUNT_ACTS = [
  'view-account',
  'add-gesture',
  'change-gestures',
  'change-account',
  'learn-tries',
  'answer-notices',
  'give-consent',
] as const;
export type AccountAct = (typeof ACCOUNT_ACTS)[number];

export type Verb = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/**
 * A route that names a right is also open to the roles that have it. Its handler must keep to the caller's groups, by
 * `Administrator.reach` for a list and by `Authority` for one person.
 */
export type Route = readonly [verb: Verb, path: string, access: Access, right?: Right];

/** Apart from the schemas, so that a page can call the API without loading them. */
export const ROUTES = {
  createChallenge: ['POST', '/v1/challenges', 'anyone'],
  attempt: ['POST', '/v1/attempts', 'device'],
  checkWait: ['POST', '/v1/waits', 'device'],
  scanBadge: ['POST', '/v1/badge-scans', 'device'],
  identify: ['POST', '/v1/identifications', 'device'],
  signInWithPassword: ['POST', '/v1/password-attempts', 'device'],
  signInWithPin: ['POST', '/v1/pin-attempts', 'device'],
  requestSignInCode: ['POST', '/v1/sign-in-codes', 'device'],
  signInWithOwnDevice: ['POST', '/v1/own-device-attempts', 'device'],
  vouch: ['POST', '/v1/vouched-sign-ins', 'device'],
  signOut: ['DELETE', '/v1/session', 'session'],
  signOutDevice: ['POST', '/v1/devices/sign-out', 'device'],
  listMyApps: ['GET', '/v1/me/apps', 'session'],
  listDeviceApps: ['POST', '/v1/devices/apps', 'device'],
  getKeys: ['GET', '/v1/keys', 'anyone'],
  listMethods: ['GET', '/v1/methods', 'anyone'],
  getConsentNotice: ['GET', '/v1/consent-notice', 'anyone'],

  inspectInvitation: ['POST', '/v1/invitations/inspect', 'anyone'],
  acceptInvitation: ['POST', '/v1/invitations/accept', 'anyone'],
  acceptSharedInvitation: ['POST', '/v1/invitations/accept-shared', 'device'],
  beginUpstream: ['POST', '/v1/upstream/begin', 'anyone'],
  finishUpstream: ['POST', '/v1/upstream/finish', 'anyone'],
  pairDevice: ['POST', '/v1/devices/pair', 'anyone'],
  recover: ['POST', '/v1/devices/recover', 'anyone'],
  bindWithPasswordAndGesture: ['POST', '/v1/devices/prove', 'anyone'],
  joinPool: ['POST', '/v1/devices/join-pool', 'anyone'],
  joinDevice: ['POST', '/v1/devices/join-device', 'anyone'],
  vouchForApp: ['POST', '/v1/devices/app-codes', 'device'],
  resumeSession: ['POST', '/v1/devices/resume-session', 'device'],
  checkDevice: ['POST', '/v1/devices/check', 'device'],
  retireDevice: ['POST', '/v1/devices/retire', 'device'],
  approveEnrolment: ['POST', '/v1/supervised-enrolments', 'device'],
  requestGrant: ['POST', '/v1/grants', 'device'],
  checkGrant: ['POST', '/v1/grants/check', 'anyone'],
  enrolWithGrant: ['POST', '/v1/grants/enrol', 'device'],

  getAccount: ['GET', '/v1/me', 'view-account'],
  listMyHistory: ['GET', '/v1/me/history', 'view-account'],
  setMyLanguage: ['PUT', '/v1/me/language', 'view-account'],
  enrol: ['POST', '/v1/me/gestures', 'add-gesture'],
  learnTries: ['POST', '/v1/me/tries', 'learn-tries'],
  confirmMyGesture: ['POST', '/v1/me/gestures/:id/confirm', 'change-account'],
  revokeMyGesture: ['DELETE', '/v1/me/gestures/:id', 'change-gestures'],
  eraseMyGestures: ['DELETE', '/v1/me/gestures', 'change-gestures'],
  setMyConsent: ['PUT', '/v1/me/consent', 'give-consent'],
  setPin: ['PUT', '/v1/me/pin', 'change-gestures'],
  removePin: ['DELETE', '/v1/me/pin', 'change-gestures'],
  confirmMyDevice: ['POST', '/v1/me/devices/:id/confirm', 'change-account'],
  renameMyDevice: ['PATCH', '/v1/me/devices/:id', 'change-account'],
  revokeMyDevice: ['DELETE', '/v1/me/devices/:id', 'change-account'],
  setPassword: ['PUT', '/v1/me/password', 'change-account'],
  removePassword: ['DELETE', '/v1/me/password', 'change-account'],
  replaceRecoveryCodes: ['POST', '/v1/me/recovery-codes', 'change-account'],
  confirmRecoveryCodes: ['POST', '/v1/me/recovery-codes/confirm', 'change-account'],
  createPairing: ['POST', '/v1/me/pairings', 'change-account'],
  inspectGrant: ['POST', '/v1/me/grants/inspect', 'change-account'],
  approveGrant: ['POST', '/v1/me/grants', 'change-account'],
  inspectSignInCode: ['POST', '/v1/me/sign-in-codes/inspect', 'change-account'],
  approveSignInCode: ['POST', '/v1/me/sign-in-codes', 'change-account'],
  exportMyData: ['GET', '/v1/me/export', 'change-account'],
  eraseMe: ['DELETE', '/v1/me', 'change-account'],

  listMyNotices: ['GET', '/v1/me/notices', 'view-account'],
  acknowledgeNotices: ['POST', '/v1/me/notices/acknowledge', 'answer-notices'],
  disputeNotice: ['POST', '/v1/me/notices/:id/dispute', 'answer-notices'],
  inspectNoticeLink: ['POST', '/v1/disputes/inspect-link', 'anyone'],
  disputeNoticeByLink: ['POST', '/v1/disputes', 'anyone'],
  listDisputes: ['GET', '/v1/disputes', 'people'],
  resolveDispute: ['POST', '/v1/disputes/:id/resolve', 'people'],

  createPasskeyChallenge: ['POST', '/v1/passkey-challenges', 'anyone'],
  signInWithPasskey: ['POST', '/v1/passkey-attempts', 'device'],
  bindWithPasskey: ['POST', '/v1/devices/passkey', 'anyone'],
  listSecurityKeys: ['POST', '/v1/security-key-lists', 'device'],
  tapSecurityKey: ['POST', '/v1/security-key-taps', 'device'],
  beginPasskey: ['POST', '/v1/me/passkey-challenges', 'change-gestures'],
  addPasskey: ['POST', '/v1/me/passkeys', 'change-gestures'],
  renameMyPasskey: ['PATCH', '/v1/me/passkeys/:id', 'change-gestures'],
  confirmMyPasskey: ['POST', '/v1/me/passkeys/:id/confirm', 'change-account'],
  removeMyPasskey: ['DELETE', '/v1/me/passkeys/:id', 'change-gestures'],
  revokePasskey: ['DELETE', '/v1/passkeys/:id', 'people', 'badge'],

  createApproval: ['POST', '/v1/approvals', 'app'],
  getApproval: ['GET', '/v1/approvals/:id', 'app'],
  cancelApproval: ['POST', '/v1/approvals/:id/cancel', 'app'],
  checkApproval: ['POST', '/v1/approvals/check', 'anyone'],
  inspectApproval: ['POST', '/v1/approvals/inspect', 'device'],
  signApproval: ['POST', '/v1/approvals/sign', 'device'],
  declineApproval: ['POST', '/v1/approvals/decline', 'device'],
  getReceiptKeys: ['GET', '/v1/receipt-keys', 'anyone'],
  rotateReceiptKey: ['POST', '/v1/receipt-keys', 'site'],
  compromiseReceiptKey: ['POST', '/v1/receipt-keys/:id/compromise', 'site'],

  listPeople: ['GET', '/v1/people', 'people', 'read'],
  createPerson: ['POST', '/v1/people', 'people'],
  getPerson: ['GET', '/v1/people/:id', 'people', 'read'],
  updatePerson: ['PATCH', '/v1/people/:id', 'people'],
  erasePerson: ['DELETE', '/v1/people/:id', 'people'],
  invitePerson: ['POST', '/v1/people/:id/invitation', 'people', 'invite'],
  unlockPerson: ['POST', '/v1/people/:id/unlock', 'people', 'unlock'],
  resetPerson: ['POST', '/v1/people/:id/reset', 'people'],
  withdrawConsent: ['DELETE', '/v1/people/:id/gestures', 'people'],
  revokeGesture: ['DELETE', '/v1/gestures/:id', 'people'],
  rollBackGesture: ['POST', '/v1/gestures/:id/rollback', 'people'],
  recoverAdmin: ['POST', '/v1/admin-recovery', 'admins'],

  issueBadge: ['POST', '/v1/people/:id/badge', 'people', 'badge'],
  setCard: ['PUT', '/v1/people/:id/card', 'people', 'badge'],
  updateBadge: ['PATCH', '/v1/badges/:id', 'people', 'badge'],
  revokeBadge: ['DELETE', '/v1/badges/:id', 'people', 'badge'],

  listRoles: ['GET', '/v1/roles', 'admins'],
  giveRole: ['PUT', '/v1/people/:id/roles/:role', 'admins'],
  takeRole: ['DELETE', '/v1/people/:id/roles/:role', 'admins'],
  listSignIns: ['GET', '/v1/people/:id/sign-ins', 'audit', 'read'],
  listEnrolmentRequests: ['GET', '/v1/enrolment-requests', 'admins', 'invite'],
  requestEnrolment: ['POST', '/v1/people/:id/enrolment-requests', 'admins', 'invite'],
  secondEnrolment: ['POST', '/v1/enrolment-requests/:id/second', 'admins', 'invite'],
  cancelEnrolment: ['DELETE', '/v1/enrolment-requests/:id', 'admins', 'invite'],

  previewImport: ['POST', '/v1/imports/preview', 'people'],
  importPeople: ['POST', '/v1/imports', 'people'],
  issueSheets: ['POST', '/v1/sheets', 'people', 'invite'],
  issueBadges: ['POST', '/v1/badges', 'people', 'badge'],
  mailInvitations: ['POST', '/v1/invitation-mails', 'people', 'invite'],
  getMailStatus: ['GET', '/v1/mail-status', 'people', 'read'],
  listUnenrolled: ['GET', '/v1/reports/unenrolled', 'people', 'read'],
  listExpiring: ['GET', '/v1/reports/expiring', 'people', 'read'],
  listFailing: ['GET', '/v1/reports/failing', 'people', 'read'],

  listGroups: ['GET', '/v1/groups', 'people', 'read'],
  createGroup: ['POST', '/v1/groups', 'people'],
  renameGroup: ['PATCH', '/v1/groups/:id', 'people'],
  deleteGroup: ['DELETE', '/v1/groups/:id', 'people'],
  addMember: ['PUT', '/v1/groups/:id/members/:personId', 'people'],
  removeMember: ['DELETE', '/v1/groups/:id/members/:personId', 'people'],

  listPools: ['GET', '/v1/pools', 'devices'],
  createPool: ['POST', '/v1/pools', 'devices'],
  updatePool: ['PATCH', '/v1/pools/:id', 'devices'],
  deletePool: ['DELETE', '/v1/pools/:id', 'devices'],
  issuePoolToken: ['POST', '/v1/pools/:id/token', 'devices'],
  confirmPoolToken: ['POST', '/v1/pools/:id/token/confirm', 'devices'],
  revokePoolToken: ['DELETE', '/v1/pools/:id/token', 'devices'],
  addSharedDevice: ['POST', '/v1/pools/:id/devices', 'devices'],
  registerDevices: ['POST', '/v1/pools/:id/serials', 'devices'],
  listDevices: ['GET', '/v1/devices', 'devices'],
  renameDevice: ['PATCH', '/v1/devices/:id', 'devices'],
  revokeDevice: ['DELETE', '/v1/devices/:id', 'devices'],
  restoreDevice: ['POST', '/v1/devices/:id/restore', 'devices'],
  forgetDevice: ['POST', '/v1/devices/:id/forget', 'devices'],
  revokeDeviceKey: ['DELETE', '/v1/devices/:id/keys/:keyId', 'devices'],
  // Whoever can vouch for a key can collect the sign-ins at that device, an admin's too.
  vouchForDeviceKey: ['POST', '/v1/devices/:id/keys/:keyId/vouch', 'admins'],

  listClients: ['GET', '/v1/clients', 'clients'],
  createClient: ['POST', '/v1/clients', 'clients'],
  getClient: ['GET', '/v1/clients/:id', 'clients'],
  replaceClient: ['PUT', '/v1/clients/:id', 'clients'],
  updateClient: ['PATCH', '/v1/clients/:id', 'clients'],
  deleteClient: ['DELETE', '/v1/clients/:id', 'clients'],
  replaceClientSecret: ['POST', '/v1/clients/:id/secret', 'clients'],
  confirmClientSecret: ['POST', '/v1/clients/:id/secret/confirm', 'clients'],
  readSamlMetadata: ['POST', '/v1/saml-metadata', 'clients'],
  listApis: ['GET', '/v1/apis', 'clients'],
  createApi: ['POST', '/v1/apis', 'clients'],
  getApi: ['GET', '/v1/apis/:id', 'clients'],
  updateApi: ['PATCH', '/v1/apis/:id', 'clients'],
  deleteApi: ['DELETE', '/v1/apis/:id', 'clients'],
  listSigningKeys: ['GET', '/v1/signing-keys', 'site'],
  rotateSigningKeys: ['POST', '/v1/signing-keys', 'site'],

  listAudit: ['GET', '/v1/audit', 'audit', 'audit'],
  exportAudit: ['GET', '/v1/audit.csv', 'audit', 'audit'],
  getStatistics: ['GET', '/v1/statistics', 'audit', 'audit'],

  listEvents: ['GET', '/v1/events', 'audit'],
  listEventTypes: ['GET', '/v1/event-types', 'audit'],
  listWebhooks: ['GET', '/v1/webhooks', 'site'],
  createWebhook: ['POST', '/v1/webhooks', 'site'],
  getWebhook: ['GET', '/v1/webhooks/:id', 'site'],
  updateWebhook: ['PATCH', '/v1/webhooks/:id', 'site'],
  deleteWebhook: ['DELETE', '/v1/webhooks/:id', 'site'],
  replaceWebhookSecret: ['POST', '/v1/webhooks/:id/secret', 'site'],
  testWebhook: ['POST', '/v1/webhooks/:id/test', 'site'],
  retryWebhook: ['POST', '/v1/webhooks/:id/retry', 'site'],
  listWebhookDeliveries: ['GET', '/v1/webhooks/:id/deliveries', 'site'],

  getPolicy: ['GET', '/v1/policy', 'site'],
  setPolicy: ['PUT', '/v1/policy', 'site'],
  setConsentNotice: ['PUT', '/v1/consent-notice', 'site'],
  listConsentNotices: ['GET', '/v1/consent-notice/versions', 'site'],
  getConfiguration: ['GET', '/v1/configuration', 'site'],
  applyConfiguration: ['POST', '/v1/configuration', 'site'],
  getTraining: ['GET', '/v1/training', 'site'],
  startTraining: ['POST', '/v1/training/:id/start', 'site'],
  rollBackModel: ['POST', '/v1/training/:id/rollback', 'site'],
  listApiTokens: ['GET', '/v1/api-tokens', 'admins', 'delegate'],
  createApiToken: ['POST', '/v1/api-tokens', 'admins', 'delegate'],
  revokeApiToken: ['DELETE', '/v1/api-tokens/:id', 'admins', 'delegate'],
} as const satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;

export const ROUTES_WITH_CAPTURES: RouteName[] = [
  'attempt',
  'identify',
  'vouch',
  'approveEnrolment',
  'signApproval',
  'acceptInvitation',
  'acceptSharedInvitation',
  'bindWithPasswordAndGesture',
  'enrolWithGrant',
  'enrol',
  'addPasskey',
  'learnTries',
];

export const ROUTES_WITH_FILES: RouteName[] = [
  'applyConfiguration',
  'setConsentNotice',
  'previewImport',
  'importPeople',
];

/** These spend a code or make something, so a plain repeat would fail. Under the same key, a repeat gets the first answer. */
export const IDEMPOTENT_ROUTES: RouteName[] = [
  'acceptInvitation',
  'acceptSharedInvitation',
  'finishUpstream',
  'pairDevice',
  'recover',
  'joinPool',
  'enrolWithGrant',
  'signInWithOwnDevice',
  'vouch',
  'approveEnrolment',
  'enrol',
  'addPasskey',
  'createApproval',
  'signApproval',
  'approveGrant',
  'approveSignInCode',
  'createPerson',
  'issueBadge',
  'importPeople',
  'issueSheets',
  'issueBadges',
  'mailInvitations',
  'requestEnrolment',
  'createGroup',
  'createPool',
  'addSharedDevice',
  'createClient',
  'createApi',
  'createWebhook',
  'replaceWebhookSecret',
  'createApiToken',
];

export const IDEMPOTENCY_HEADER = 'idempotency-key';

/** ECDSA with P-256 and SHA-256 over the body's bytes, as base64url. The body holds the nonce and the captures. */
export const SIGNATURE_HEADER = 'paraph-signature';

/** Goes before the code that a new key signs, so that the signature can never pass for a request's. */
export const JOIN_DEVICE_PREFIX = 'paraph-join-device:';

/** Whether input that is not in the path travels as a JSON body; otherwise it is the query. */
export const hasBody = (verb: Verb): boolean => verb !== 'GET' && verb !== 'DELETE';
