import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { Outbox } from '../../mail/outbox';
import { Batches } from './batches';
import { PeopleImport } from './people-import';
import { RolloutReports } from './reports';

@Controller()
export class RosterController {
  constructor(
    private readonly imports: PeopleImport,
    private readonly batches: Batches,
    private readonly reports: RolloutReports,
    private readonly outbox: Outbox,
  ) {}

  @Endpoint('previewImport')
  preview(file: Input<'previewImport'>, administrator: Administrator): Promise<Output<'previewImport'>> {
    return this.imports.preview(file, administrator);
  }

  @Endpoint('importPeople')
  apply(file: Input<'importPeople'>, administrator: Administrator): Promise<Output<'importPeople'>> {
    return this.imports.apply(file, administrator);
  }

  @Endpoint('issueSheets')
  sheets(asked: Input<'issueSheets'>, administrator: Administrator): Promise<Output<'issueSheets'>> {
    return this.batches.sheets(asked, administrator);
  }

  @Endpoint('issueBadges')
  badges(asked: Input<'issueBadges'>, administrator: Administrator): Promise<Output<'issueBadges'>> {
    return this.batches.qrBadges(asked, administrator);
  }

  @Endpoint('mailInvitations')
  mail(asked: Input<'mailInvitations'>, administrator: Administrator): Promise<Output<'mailInvitations'>> {
    return this.batches.mails(asked, administrator);
  }

  @Endpoint('getMailStatus')
  mailStatus(_: Input<'getMailStatus'>, { reach }: Administrator): Promise<Output<'getMailStatus'>> {
    return this.outbox.status(reach);
  }

  @Endpoint('listUnenrolled')
  unenrolled(filter: Input<'listUnenrolled'>, administrator: Administrator): Promise<Output<'listUnenrolled'>> {
    return this.reports.unenrolled(filter, administrator);
  }

  @Endpoint('listExpiring')
  expiring(filter: Input<'listExpiring'>, administrator: Administrator): Promise<Output<'listExpiring'>> {
    return this.reports.expiring(filter, administrator);
  }

  @Endpoint('listFailing')
  failing(filter: Input<'listFailing'>, administrator: Administrator): Promise<Output<'listFailing'>> {
    return this.reports.failing(filter, administrator);
  }
}
