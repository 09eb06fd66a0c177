export { ApiTokensRepository } from './api-tokens';
export { AttemptsRepository, type Counter, type Debtor, type Reservation, type SpendableNonce } from './attempts';
export { AuditRepository, type AuditEntry, type AuditEvent } from './audit';
export { ClaimantsRepository, type Claimant } from './claimants';
export { ClientsRepository, type Client } from './clients';
export { CredentialsRepository, type Credential, type CredentialSlot } from './credentials';
export { KEY_POLL_MS } from './data-keys';
export * from './database';
export * from './database-problems';
export { DevicesRepository, type KnownDevice } from './devices';
export { DirectoryRepository, type GroupRef, type Listing, type Member, type Slice } from './directory';
export { FIELD_TYPES, type Comparison, type Condition, type Field } from './directory-conditions';
export * from './embedded/embedded-database';
export { GroupsRepository, type Group } from './groups';
export { IdsRepository, embeddingPlace, type IdCursor, type IdSource } from './ids';
export { LogoutsRepository, type Logout } from './logouts';
export { ModelsRepository } from './models';
export { OidcRecordsRepository } from './oidc-records';
export { PeopleRepository, type Person, type PersonChanges } from './people';
export { PolicyRepository } from './policy';
export { PoolsRepository, type Pool, type PoolChanges } from './pools';
export {
  PopulationsRepository,
  populationName,
  type Lease,
  type Population,
  type PopulationName,
  type Sample,
} from './populations';
export type { Write } from './queries';
export { RecoveryCodesRepository } from './recovery-codes';
export { SessionsRepository, type Session } from './sessions';
export { SignInCountsRepository, type SignInCount } from './sign-in-counts';
export { SigningKeysRepository, type SigningKey } from './signing-keys';
export { SiteModelsRepository, type SiteModelFacts } from './site-models';
export { SsoSessionsRepository, type SsoSession } from './sso-sessions';
export * from './store';
export { TemplatesRepository, type StoredTemplate, type TemplateWithLessons } from './templates';
export { TicketsRepository, type Ticket, type TicketKind } from './tickets';
export { TracesRepository, REMEMBERED_SIGN_INS, type Traced } from './traces';
export * from './transactions';
export { Vault, type SiteKeySource } from './vault';
