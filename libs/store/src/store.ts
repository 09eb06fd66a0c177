import type { Database } from './database';
import type { Write } from './queries';
import { Transactions } from './transactions';
import { removeExpired, type Retention } from './upkeep/retention';
import { ApiTokensRepository } from './api-tokens';
import { AttemptsRepository } from './attempts';
import { AuditRepository } from './audit';
import { ClaimantsRepository } from './claimants';
import { ClientsRepository } from './clients';
import { CredentialsRepository } from './credentials';
import { DevicesRepository } from './devices';
import { DirectoryRepository } from './directory';
import { GroupsRepository } from './groups';
import { LogoutsRepository } from './logouts';
import { ModelsRepository } from './models';
import { OidcRecordsRepository } from './oidc-records';
import { PeopleRepository } from './people';
import { PolicyRepository } from './policy';
import { PoolsRepository } from './pools';
import { PopulationsRepository } from './populations';
import { RecoveryCodesRepository } from './recovery-codes';
import { SessionsRepository } from './sessions';
import { SignInCountsRepository } from './sign-in-counts';
import { SigningKeysRepository } from './signing-keys';
import { SiteModelsRepository } from './site-models';
import { SsoSessionsRepository } from './sso-sessions';
import { TicketsRepository } from './tickets';

/** The gateway's repositories, until its modules inject their own. */
export class Store {
  readonly apiTokens = new ApiTokensRepository(this.database);
  readonly attempts = new AttemptsRepository(this.database);
  readonly audit = new AuditRepository(this.database);
  readonly claimants = new ClaimantsRepository(this.database);
  readonly clients = new ClientsRepository(this.database);
  readonly credentials = new CredentialsRepository(this.database);
  readonly devices = new DevicesRepository(this.database);
  readonly directory = new DirectoryRepository(this.database);
  readonly groups = new GroupsRepository(this.database);
  readonly logouts = new LogoutsRepository(this.database);
  readonly models = new ModelsRepository(this.database);
  readonly oidcRecords = new OidcRecordsRepository(this.database);
  readonly people = new PeopleRepository(this.database);
  readonly policy = new PolicyRepository(this.database);
  readonly pools = new PoolsRepository(this.database);
  readonly populations = new PopulationsRepository(this.database);
  readonly recoveryCodes = new RecoveryCodesRepository(this.database);
  readonly sessions = new SessionsRepository(this.database);
  readonly signInCounts = new SignInCountsRepository(this.database);
  readonly signingKeys = new SigningKeysRepository(this.database);
  readonly siteModels = new SiteModelsRepository(this.database);
  readonly ssoSessions = new SsoSessionsRepository(this.database);
  readonly tickets = new TicketsRepository(this.database);
  readonly vault = this.database.vault;

  constructor(private readonly database: Database) {}

  transaction<Result>(work: (records: Records) => Promise<Result>): Promise<Result> {
    return this.database.transaction(() => work(this));
  }

  together(...writes: Write[]): Promise<void> {
    return new Transactions(this.database).together(...writes);
  }

  ping(): Promise<void> {
    return this.database.ping();
  }

  removeExpired(retention: Retention, stopping: AbortSignal): Promise<Record<string, number>> {
    return removeExpired(this.database.sql, retention, stopping);
  }
}

export type Records = Store;
