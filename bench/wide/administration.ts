import type { TestSite } from '../../test/site/site';
import { range, typicalMs, type Figures } from '../timing';
import type { Member } from './filled-site';

/** What the admin pages ask for. The search is for text that nobody has, which takes longest. */
export async function timeAdministration({ admin }: TestSite, members: Member[]): Promise<Figures> {
  const often = (work: (n: number) => unknown) => typicalMs(range(6), work);
  return {
    listPeopleMs: await often(() => admin.call('listPeople', {})),
    searchPeopleMs: await often((n) => admin.call('listPeople', { search: `nobody${n}` })),
    showPersonMs: await often((n) => admin.call('getPerson', { id: members[n].value })),
    listUnenrolledMs: await often(() => admin.call('listUnenrolled', {})),
    listFailingMs: await typicalMs(range(3), () => admin.call('listFailing', {})),
  };
}
