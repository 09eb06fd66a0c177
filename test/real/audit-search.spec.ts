import postgres from 'postgres';
import { join, kiosk, useSite } from '../site';

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });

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

it('finds old entries behind thousands of others, and those that a wrong clock has dated', async () => {
  const { site } = running;
  const { id } = await site.admin.call('createPerson', { username: 'oldtimer' });
  const sql = postgres(String(site.servers.postgres.url));
  const write = async (count, at, event, address, personId = null) =>
    (
      await sql`
        insert into audit (at, event, address, person_id, detail)
        select ${at}::timestamptz, ${event}, ${address}, ${personId}::uuid, '{}' from generate_series(1, ${count}::int) returning id`
    ).map((entry) => entry.id);
  const day = (n) => new Date(Date.now() - n * 24 * 3600_000).toISOString();
  const old = await write(7, day(20), 'pin.set', '192.0.2.1', id);
  await write(5000, day(10), 'sign-out', '192.0.2.2');
  const misdated = await write(2, day(20), 'pin.removed', '192.0.2.1', id);
  await write(5000, day(5), 'sign-out', '192.0.2.2');
  const recent = await write(2, day(2), 'pin.set', '192.0.2.1', id);
  await sql.end();

  async function found(filter, after) {
    const { items, next } = await site.admin.call('listAudit', { ...filter, after, limit: 3 });
    return [...(next ? await found(filter, next) : []), ...items.map((entry) => entry.id).reverse()];
  }
  for (const filter of [{ search: 'pin.' }, { search: '192.0.2.1' }, { search: 'oldtimer' }, { personId: id }]) {
    expect(await found({ ...filter, to: day(1) })).toEqual([...old, ...misdated, ...recent]);
    expect(await found({ ...filter, to: day(15) })).toEqual([...old, ...misdated]);
  }
  expect(await found({ from: day(21), to: day(19) })).toEqual([...old, ...misdated]);
  expect(await found({ from: day(3), to: day(1) })).toEqual(recent);
  expect(await found({ to: day(30) })).toEqual([]);
});
