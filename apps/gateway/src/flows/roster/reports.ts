import { Injectable } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { ConsentsRepository, RefusalsRepository, RosterRepository } from '@paraph/store';
import { termFor } from '../../audit/terms';
import type { Administrator } from '../../http/callers';
import { DAY_MS } from '../../site/durations';
import { Languages } from '../../site/languages';
import { Selections } from './selections';

/** Anybody is refused now and then. It keeps happening if it is this often, and either this share or all in a row. */
const KEEPS_FAILING = { refusals: 3, share: 0.25 };

/** How a rollout is going. A role's holder sees only the people of their groups, and only those people's sign-ins. */
@Injectable()
export class RolloutReports {
  constructor(
    private readonly languages: Languages,
    private readonly selections: Selections,
    private readonly roster: RosterRepository,
    private readonly refusals: RefusalsRepository,
    private readonly consents: ConsentsRepository,
  ) {}

  async unenrolled(
    { groupId, ...filter }: Input<'listUnenrolled'>,
    administrator: Administrator,
  ): Promise<Output<'listUnenrolled'>> {
    const selection = await this.selections.of({ groupId }, administrator);
    const { items, next } = await this.roster.unenrolled(selection, filter);
    return {
      ...(await this.roster.progress(selection)),
      next,
      items: items.map((entry) => ({
        ...entry,
        person: entry,
        mail: entry.mailState && { state: entry.mailState, failure: entry.mailFailure },
      })),
    };
  }

  async expiring(
    { groupId, ...paging }: Input<'listExpiring'>,
    administrator: Administrator,
  ): Promise<Output<'listExpiring'>> {
    const { items, next } = await this.consents.expiring(await this.selections.of({ groupId }, administrator), paging);
    return { next, items: items.map((person) => ({ person, gesturesExpireAt: person.gesturesExpireAt })) };
  }

  async failing(
    { groupId, days, limit }: Input<'listFailing'>,
    administrator: Administrator,
  ): Promise<Output<'listFailing'>> {
    const selection = await this.selections.of({ groupId }, administrator);
    const question = { ...KEEPS_FAILING, selection, since: new Date(Date.now() - days * DAY_MS), limit };
    const { people, devices } = await this.refusals.worst(question);
    return {
      people: people.map(({ causes, lastRefusedAt, ...failing }) => ({
        ...failing,
        lastRefusedAt: new Date(lastRefusedAt),
        causes: causes.map((each) => ({
          ...each,
          words: termFor(this.languages.wordsIn().activityTerms.refusals, each.cause),
        })),
      })),
      devices,
    };
  }
}
