import { Injectable } from '@nestjs/common';
import { ClientsRepository, Transactions } from '@paraph/store';
import { appAsksMore } from '../../assurance/policies';
import { supplementStep } from '../../authenticators/gesture/steps';
import { AppsService, type AppChange } from '../../directory/apps.service';

@Injectable()
export class AppsAdministration {
  constructor(
    private readonly apps: AppsService,
    private readonly clients: ClientsRepository,
    private readonly transactions: Transactions,
  ) {}

  /** Adds or changes an app. If it now asks more of a sign-in, everyone is signed out of it. */
  save(change: AppChange): Promise<void> {
    const { before, settings } = change;
    settings.supplements.forEach(supplementStep);
    return this.transactions.run(async () => {
      if (before && appAsksMore(before, settings)) await this.clients.signEveryoneOut(settings.id);
      await this.apps.save(change);
    });
  }
}
