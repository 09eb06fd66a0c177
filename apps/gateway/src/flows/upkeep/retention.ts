import { Inject, Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Chore, log, SETTINGS, type Settings } from '@paraph/service';
import { MaintenanceRepository } from '@paraph/store';
import { ApiTokensService } from '../../directory/api-tokens.service';
import { CLOSED_AFTER } from '../../rate-limits/rules';
import { MINUTE_MS } from '../../site/durations';

/** Removes what has expired, at each start and every five minutes. Nothing depends on it for being refused in time. */
@Injectable()
export class Retention implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly chore = new Chore('Removing expired rows', 5 * MINUTE_MS, (stopping) => this.sweep(stopping));

  constructor(
    private readonly database: MaintenanceRepository,
    private readonly apiTokens: ApiTokensService,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    // The first sweep waits, so that it does not hold up the start on the embedded database's one connection.
    setTimeout(() => this.chore.wake(), 2000).unref();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.chore.stop();
  }

  private async sweep(stopping: AbortSignal): Promise<void> {
    await this.apiTokens.announceExpiries();
    const retention = { auditDays: this.settings.PARAPH_AUDIT_DAYS, closedAfter: CLOSED_AFTER };
    const removed = await this.database.removeExpired(retention, stopping);
    if (Object.keys(removed).length) log.info({ removed }, 'Expired rows were removed');
  }
}
