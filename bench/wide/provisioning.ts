import { Scim } from '../../test/site/scim';
import type { TestSite } from '../../test/site/site';
import { onceMs, range, typicalMs, type Figures } from '../timing';
import type { Member } from './filled-site';

/** SCIM's requests, with everyone in one group. */
export async function timeProvisioning(site: TestSite, members: Member[]): Promise<Figures> {
  const scim = await Scim.connect(site);
  const { id } = (await scim.create('/Groups', { displayName: 'Everyone' })) as { id: string };
  const group = `/Groups/${id}`;

  async function send(...request: Parameters<Scim['send']>): Promise<void> {
    const { status } = await scim.send(...request);
    if (status >= 300) throw new Error(`${request[0]} ${request[1]} was answered with ${status}`);
  }
  const edit = (op: string, value: object[]) => send('PATCH', group, { Operations: [{ op, path: 'members', value }] });
  const find = (path: string, filter: string) => send('GET', `${path}?excludedAttributes=members&filter=${filter}`);
  const often = (work: (n: number) => unknown) => typicalMs(range(9), work);

  return {
    scimFillGroupMs: await onceMs(() => edit('add', members)),
    scimFindByNameMs: await often((n) => find('/Users', `userName eq "User${n}"`)),
    scimFindByEmailMs: await often((n) => find('/Users', `emails[type eq "work"].value eq "user${n}@example.com"`)),
    scimFindMemberMs: await often((n) => find('/Groups', `id eq "${id}" and members eq "${members[n].value}"`)),
    scimCreateUserMs: await often((n) => send('POST', '/Users', { userName: `newcomer${n}` })),
    scimLastPageMs: await often(() => send('GET', `/Users?startIndex=${members.length - 99}`)),
    scimRemoveMemberMs: await often((n) => edit('remove', [members[n]])),
    scimAddMemberMs: await often((n) => edit('add', [members[n]])),
    scimReplaceGroupMs: await onceMs(() => edit('replace', members.slice(100))),
    scimReadGroupMs: await onceMs(() => send('GET', group)),
    scimDeleteGroupMs: await onceMs(() => send('DELETE', group)),
  };
}
