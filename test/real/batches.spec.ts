import { randomBytes } from 'node:crypto';
import { Database } from '@paraph/store';
import { startServers } from '../site/servers';

const siteKey = randomBytes(32);
let servers, database;
beforeAll(async () => {
  servers = await startServers();
  database = await Database.open(servers.postgres.url, { max: 8 }, async () => [siteKey]);
  await database.pool`create table counters as select id, 0 as count from generate_series(1, 3) id`;
});
beforeEach(() => database.pool`update counters set count = 0`);
afterAll(async () => {
  await database?.close();
  await Promise.all([servers?.nats.remove(), servers?.postgres.remove()]);
});

const raise = (id) =>
  database.batches.add((sql) => sql`update counters set count = count + 1 where id = ${id} returning txid_current()`);
const counts = async () => (await database.pool`select count from counters order by id`).map(({ count }) => count);

describe("different requests' statements", () => {
  it('share a transaction, whose settings end with it', async () => {
    const [[first], [second]] = await Promise.all([raise(1), raise(2)]);
    expect(first).toEqual(second);
    expect(await counts()).toEqual([1, 1, 0]);
    const shown = await Promise.all(Array.from({ length: 8 }, () => database.pool`show lock_timeout`));
    expect(new Set(shown.map(([{ lockTimeout }]) => lockTimeout))).toEqual(new Set(['0']));
  });

  it.each([
    ['the server', 'one'],
    ['the driver', undefined],
  ])('are each applied once, when %s refuses one of them', async (_, badId) => {
    const outcomes = await Promise.allSettled([raise(1), raise(badId), raise(3)]);
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(await counts()).toEqual([1, 0, 1]);
  });

  it('are not sent again after an error that came once they were committed', async () => {
    const unreadable = (sql) => sql`select 1 as one`.parsers({ 23: () => JSON.parse('{') });
    const outcomes = await Promise.allSettled([raise(1), database.batches.add(unreadable), raise(3)]);
    expect(outcomes[1].status).toBe('rejected');
    expect(await counts()).toEqual([1, 0, 1]);
  });

  it('do not wait for a lock that only one of them needs, nor keep their own from its holder', async () => {
    let waiting;
    await database.pool.begin(async (sql) => {
      await sql`update counters set count = count + 10 where id = 2`;
      const before = raise(1);
      waiting = raise(2);
      await Promise.all([before, raise(3)]);
      await sql`update counters set count = count + 10 where id = 1`;
    });
    await waiting;
    expect(await counts()).toEqual([11, 11, 1]);
  });

  it('are planned once, even if they scan a table and were first sent outside a batch', async () => {
    const single = await Database.open(servers.postgres.url, { max: 1 }, async () => [siteKey]);
    const scan = (sql) => sql`select count as scanned from counters where id = ${1}`;
    for (let i = 0; i < 3; i++) await scan(single.pool);
    for (let i = 0; i < 10; i++) await single.batches.add(scan);
    const plans = await single.pool`
      select generic_plans::int from pg_prepared_statements where statement like 'select count as scanned%'`;
    await single.close();
    expect([...plans]).toEqual([{ genericPlans: 10 }]);
  });

  it("stay out of a caller's own transaction", async () => {
    await database.transaction(async () => expect(database.batches).toBeUndefined());
  });
});
