import { Repository } from './repository';
import { removeExpired, type Retention } from './upkeep/retention';

/** What the gateway does with the database as a whole. */
export class MaintenanceRepository extends Repository {
  async ping(): Promise<void> {
    await this.sql`select`;
  }

  removeExpired(retention: Retention, stopping: AbortSignal): Promise<Record<string, number>> {
    return removeExpired(this.sql, retention, stopping);
  }
}
