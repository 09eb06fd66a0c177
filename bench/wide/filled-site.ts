// Fills a site by SQL, which takes seconds where its API would take minutes.
import { randomUUID } from 'node:crypto';
import postgres, { type Sql } from 'postgres';
import type { TestSite } from '../../test/site/site';

export const LOG_DAYS = 20;

/** A kiosk's number fills its last six digits. */
const KIOSK_ID = '00000000-0000-4000-8000-000000';
const IMPORTER = `token:${randomUUID()}`;

/** One of the generated people, as SCIM lists a group's members. */
export interface Member {
  value: string;
  display: string;
}

export async function withDatabase<Result>(site: TestSite, work: (sql: Sql) => Promise<Result>): Promise<Result> {
  const sql = postgres(String(site.servers?.postgres.url), { max: 1 });
  return work(sql).finally(() => sql.end());
}

/** They are called user1, user2 and so on, and one in ten has the family name Leaver. */
export const addPeople = (sql: Sql, count: number): Promise<Member[]> => sql<Member[]>`
  insert into people (username, username_key, name, email, external_id, created_at)
  select 'user' || n, 'user' || n, case when n % 10 = 0 then 'Lee Leaver' else 'Sam Stayer' end,
    'user' || n || '@example.com', 'id' || n, ${new Date()}::timestamptz + n * interval '1 ms'
  from generate_series(1, ${count}::int) n
  returning id as value, email as display`;

/** Everyone gets a QR badge, and joins one of the teams, which have 100 members each. */
async function addBadgesAndTeams(sql: Sql, people: number): Promise<void> {
  await sql`
    insert into badges (person_id, kind, hash, created_at) select id, 'qr', sha256(id::text::bytea), created_at from people`;
  await sql`insert into groups (name) select 'Team ' || n from generate_series(0, ${people / 100 - 1}::int) n`;
  await sql`
    insert into members select groups.id, people.id
    from people join groups on groups.name = 'Team ' || (substr(username, 5)::int - 1) / 100`;
}

/**
 * On the first day, a token called Importer creates everyone. On each later day, everyone signs in at one of the kiosks,
 * except that the leavers stop after the second day. There is a kiosk, with an address of its own, for every 25 people.
 */
async function writeLog(sql: Sql, people: number): Promise<void> {
  const kiosks = people / 25;
  await sql`select keep_name(${IMPORTER}, 'Importer', null, null, null)`;
  await sql`
    select keep_name('device:' || (${KIOSK_ID} || lpad(n::text, 6, '0')), 'Kiosk ' || n, null, null, null) from generate_series(0, ${kiosks}::int) n`;
  // Building the indexes afterwards is several times as quick as keeping them up.
  const indexes = await sql<{ name: string; definition: string }[]>`
    select indexname as name, indexdef as definition from pg_indexes where tablename = 'audit' and indexname <> 'audit_pkey'`;
  for (const { name } of indexes) await sql`drop index ${sql(name)}`;
  await sql`
    with person as materialized (
      select id, name, n, (${KIOSK_ID} || lpad((n % ${kiosks}::int)::text, 6, '0'))::uuid as device_id,
        '10.0.0.0'::inet + n % ${kiosks}::int as address
      from people, cast(substr(username, 5) as int) n
    )
    insert into audit (at, event, person_id, device_id, actor, address, detail)
    select ${new Date()}::timestamptz - (${LOG_DAYS}::int - day) * interval '1 day' + n * interval '1 second',
      case day when 0 then 'person.created' else 'sign-in.accepted' end, id, case when day > 0 then device_id end,
      case day when 0 then ${IMPORTER} end, case day when 0 then '10.9.9.9' else host(address) end,
      case day when 0 then '{"admin": false}'::jsonb else '{"acr": "shared", "amr": ["signature", "badge"]}' end
    from generate_series(0, ${LOG_DAYS - 1}::int) day, person where day < 2 or name <> 'Lee Leaver' order by day, n`;
  for (const { definition } of indexes) await sql.unsafe(definition);
}

/** For a new site on Postgres. Its audit log gets about 18 entries for each person. */
export const fill = (site: TestSite, people: number): Promise<Member[]> =>
  withDatabase(site, async (sql) => {
    const members = await addPeople(sql, people);
    await sql`analyze people`;
    await addBadgesAndTeams(sql, people);
    await writeLog(sql, people);
    await sql`vacuum analyze`;
    return members;
  });
