import { Inject, Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Chore, log, SETTINGS, type Settings } from '@paraph/service';
import { MaintenanceRepository } from '@paraph/store';
import { ApiTokensService } from '../../directory/api-tokens.service';
import { CLOSED_AFTER, STRANGERS_FAILURES } from '../../rate-limits/rules';
import { KEY_RETIREMENT_MS } from '../../sessions/signing-keys';
import { MINUTE_MS } from '../../site/durations';
import { ExpiryReminders } from './expiry-reminders';
import { GestureExpiry } from './gesture-expiry';
import { Timekeeping } from './timekeeping';

/** Removes what has expired, at each start and every five minutes. Nothing depends on it for being refused in time. */
@Injectable()
export class Retention implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly chore = new Chore('Removing expired rows', 5 * MINUTE_MS, (stopping) => this.sweep(stopping));

  constructor(
    private readonly database: MaintenanceRepository,
    private readonly timekeeping: Timekeeping,
    private readonly apiTokens: ApiTokensService,
    private readonly gestures: GestureExpiry,
    private readonly reminders: ExpiryReminders,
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
    // The clock may have been corrected while no gateway ran, or it may be another replica's that is fast.
    await this.timekeeping.mendFutureTimes();
    await this.apiTokens.announceExpiries();
    await this.gestures.sweep(stopping);
    const retention = {
      auditDays: this.settings.PARAPH_AUDIT_DAYS,
      closedAfter: CLOSED_AFTER,
      strangers: STRANGERS_FAILURES,
      keyRetirementMs: KEY_RETIREMENT_MS,
    };
    const removed = await this.database.removeExpired(retention, stopping);
    if (Object.keys(removed).length) log.info({ removed }, 'Expired rows were removed');
    await this.reminders.sweep(stopping);
  }
}
