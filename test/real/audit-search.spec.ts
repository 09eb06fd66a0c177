import postgres from 'postgres';
import { join, kiosk, useSite } from '../site';

const running = useSite();

it('finds the same audit entries when a search fits thousands of names', async () => {
  const { site } = running;
  const [wanda, other] = [await join(site, { username: 'wanda', admin: true }), await join(site)];
  await wanda.own.call('unlockPerson', { id: other.id });
  await site.admin.call('createGroup', { name: 'Warehouse' });
  const shared = await kiosk(site, { name: 'Ward', everyone: true });
  await shared.signIn({ username: other.username }, other.hand.next());
  const found = async () => (await site.admin.call('listAudit', { search: 'wa' })).items;
  const before = await found();
  const events = ['person.created', 'person.unlocked', 'group.created', 'pool.created', 'sign-in.accepted'];
  expect(before.map(({ event }) => event)).toEqual(expect.arrayContaining(events));

  const sql = postgres(String(site.servers.postgres.url));
  await sql`insert into groups (name) select 'Wave ' || n from generate_series(1, 2500) n`.finally(() => sql.end());
  expect(await found()).toEqual(before);
});
