export * from './api-tokens';
export * from './assurance';
export * from './attributes';
export * from './badge-text';
export * from './captures';
export * from './limits';
export * from './messages';
export * from './parse';
export * from './problem-codes';
export * from './problems';
export * from './redirect-addresses';
export * from './roles';
export * from './receipts';
export * from './roster';
export * from './username-key';
export * from './vocabulary';
export type * from './audit-events';
export * from './bus';
export * from './saml';
export { Facing } from './space/facing';
export { rotated, type Point } from './space/vectors';
export * from './saml-metadata';
export * from './sso-views';
export * from './strict';
export * from './text';
export type { ApprovalStatus } from './api/approvals';
export { ApiSettings, EVERY_SCOPE, OIDC_SCOPES, RESERVED_SCOPES } from './api/apis';
export { ClientSettings, GRANT_TYPES, isSecondFactor } from './api/clients';
export { Configuration, type ConfigurationChange } from './api/configuration';
export {
  KEPT_DELIVERIES,
  MOST_WEBHOOKS,
  type SiteEvent,
  type WebhookDelivery,
  type WebhookSettings,
} from './api/events';
export type { ConsentChoice } from './api/consent';
export { Moment } from './api/fields';
export type { GestureEnrolment, PerformedGesture, RefusedTry } from './api/gestures';
export type { NewDevice } from './api/joining';
export type { Addition, NoticeCause } from './api/notice-records';
export type { Assertion, Attestation } from './api/passkeys';
export type { SamlSettings } from './api/saml';
export type { Step } from './api/sign-in';
export type { SiteTraining, TrainingRun } from './api/training';
export * from './api/openapi';
export * from './api/problem-meanings';
export * from './api/read-input';
export * from './api/routes';
export * from './api/schemas';
export { Language, languageTagIn, preferredLanguageIn } from './language';
