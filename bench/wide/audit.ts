import type { Request } from '@paraph/client';
import type { TestSite } from '../../test/site/site';
import { onceMs, range, typicalMs, type Figures } from '../timing';
import { LOG_DAYS, type Member } from './filled-site';

type Filter = Request<'listAudit'>;

const daysAgo = (days: number): string => new Date(Date.now() - days * 24 * 3600_000).toISOString();

/** "Old" ones find only entries from the log's first two days, and "absent" ones find nothing. */
const filtersFor = (members: Member[]): Record<string, Filter> => ({
  Latest: {},
  Person: { personId: members[0].value },
  Name: { search: `user${members.length - 1}` },
  CommonName: { search: 'stayer' },
  OldName: { search: 'leaver' },
  OldActor: { search: 'importer' },
  AbsentName: { search: 'nobody' },
  Event: { search: 'sign-in' },
  OldEvent: { search: 'person.created' },
  AbsentEvent: { search: 'person.erased' },
  Address: { search: '10.0.0.7' },
  OldAddress: { search: '10.9.9.9' },
  AbsentAddress: { search: '192.0.2.1' },
  WeekAgo: { to: daysAgo(7) },
  OldDay: { from: daysAgo(LOG_DAYS), to: daysAgo(LOG_DAYS - 1) },
  AbsentDay: { to: daysAgo(365) },
  OldNameWeekAgo: { search: 'leaver', to: daysAgo(7) },
  EventWeekAgo: { search: 'sign-in', to: daysAgo(7) },
});

/** The first page of each kind of search of the audit log, and one day's entries as CSV. */
export async function timeAudit({ admin }: TestSite, members: Member[]): Promise<Figures> {
  const figures: Figures = {};
  for (const [name, filter] of Object.entries(filtersFor(members))) {
    figures[`audit${name}Ms`] = await typicalMs(range(6), async () => {
      const { items } = await admin.call('listAudit', filter);
      if (name.startsWith('Absent') === items.length > 0) throw new Error(`${name} found ${items.length} entries`);
    });
  }
  const day = { from: daysAgo(8), to: daysAgo(7) };
  return { ...figures, auditExportDayMs: await onceMs(() => admin.call('exportAudit', day)) };
}
