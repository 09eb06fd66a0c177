// Finds the latest audit entries that meet a filter. Left to itself, Postgres reads the log backwards until the page is full,
// which reads all of it when the matches are rare or old. So each query here can take only the index that suits it.
import { isIP } from 'node:net';
import type { AuditEventName } from '@paraph/contracts';
import type { Fragment } from 'postgres';
import { termsOf, type Queries } from './queries';
import { isWithin, type Reach } from './reach';

export interface AuditFilter {
  search?: string;
  personId?: string;
  from?: string;
  to?: string;
  events?: readonly AuditEventName[];
  /** It leaves only the entries about the present members of those groups. */
  reach?: Reach;
}

/** Gives the ids of the latest matches, newest first. */
export type AuditFinder = (count: number, belowId?: string) => Promise<string[]>;

/** The entries in which an indexed expression has one of the values that a query gives. */
interface Lookup {
  key: Fragment;
  values: Fragment;
}

/** One search in two forms: a condition to hold an entry against, and lookups that together find the same entries. */
interface Search {
  isMet: Fragment;
  lookups: Lookup[];
}

/** A block is 4,096 ids, as in the index that `schema/audit-search.ts` makes. */
type Blocks = Record<'first' | 'last', string | null>;

/** A search that fits more names than this is so broad that listing them would take longer than filling a page. */
const MOST_LISTED_NAMES = 2000;

/** For groups with no more members than this, a page is put together from each member's latest entries. */
const FEW_MEMBERS = 200;

/** Reading backwards is tried first, for this many entries for each that is wanted. It is the quicker way to a common match. */
const READ_FOR_EACH_WANTED = 30;

/** The events in the log whose names begin with some text. It steps through the index from one name to the next. */
const eventsStartingWith = (sql: Queries, start: string): Fragment => sql`
  with recursive names (name) as (
    select min(event) from audit where event >= ${start}
    union all select (select min(event) from audit where event > name) from names where starts_with(name, ${start})
  ) select name from names where starts_with(name, ${start})`;

function lookupsOfNames(sql: Queries, refs: Fragment): Lookup[] {
  const idsOf = (kind: string): Fragment =>
    sql`select split_part(ref, ':', 2)::uuid from (${refs}) refs (ref) where starts_with(ref, ${kind})`;
  return [
    { key: sql`person_id`, values: idsOf('person:') },
    { key: sql`device_id`, values: idsOf('device:') },
    { key: sql`actor`, values: refs },
    {
      key: sql`subject_of(event, detail)`,
      values: sql`select ref from (${refs}) refs (ref) where ref not like 'person:%'`,
    },
  ];
}

const mentionsOneThat = (sql: Queries, isNamed: Fragment): Fragment => sql`(
  select bool_or(${isNamed} or exists (select from audit_names pool where pool.ref = named.pool_ref and ${isNamed}))
  from audit_names named where ref = any(array[
    'person:' || audit.person_id, 'device:' || device_id, actor, subject_of(event, detail) collate "default"
  ])
)`;

async function searchFor(sql: Queries, text: string): Promise<Search> {
  const isNamed = sql`words @@ (select prefixes_of(${termsOf(text)}::text[]))`;
  const named = sql`
    with named as materialized (select ref from audit_names where ${isNamed})
    select ref from named union all select ref from audit_names where pool_ref = any(array(select ref from named))`;
  const refs = (await sql<{ ref: string }[]>`${named} limit ${MOST_LISTED_NAMES + 1}`).map(({ ref }) => ref);
  const isBroad = refs.length > MOST_LISTED_NAMES;

  const ofNames = refs.length ? lookupsOfNames(sql, isBroad ? named : sql`select unnest(${refs}::text[])`) : [];
  const others = [
    { key: sql`event`, values: eventsStartingWith(sql, text.toLowerCase()) },
    ...(isIP(text) ? [{ key: sql`address`, values: sql`select ${text.toLowerCase()}::text` }] : []),
  ];
  const finds = ({ key, values }: Lookup): Fragment => sql`${key} in (${values})`;
  const conditions = [...others.map(finds), ...(isBroad ? [mentionsOneThat(sql, isNamed)] : ofNames.map(finds))];
  return { isMet: sql`(${sql`or`.join(conditions)})`, lookups: [...others, ...ofNames] };
}

/** The first and the last block of ids that has an entry from the period. Both are null if none has. */
async function blocksOf(sql: Queries, isInPeriod: Fragment): Promise<Blocks> {
  const [blocks] = await sql<Blocks[]>`
    select min(block) as first, max(block) as last
    from generate_series((select min(id) >> 12 from audit), (select max(id) >> 12 from audit)) block,
      lateral (select from audit where id >> 12 = any(array[block]) and ${isInPeriod} order by id >> 12, at limit 1) found`;
  return blocks;
}

/** Those whom the filter is limited to, if they are few. */
async function fewPeopleOf(sql: Queries, { personId, reach }: AuditFilter): Promise<string[] | undefined> {
  if (!personId && !reach) return undefined;
  if (personId && !reach) return [personId];
  const conditions = sql`and`.join([isWithin(sql, 'id', reach), personId && sql`id = ${personId}`]);
  const people = await sql<{ id: string }[]>`select id from people where ${conditions} limit ${FEW_MEMBERS + 1}`;
  return people.length > FEW_MEMBERS ? undefined : people.map(({ id }) => id);
}

/** With `= any`, and not `=`, only the key's own index gives the order, so Postgres cannot choose to read the log backwards. */
function lookUp(sql: Queries, lookups: Lookup[], conditions: Fragment, count: number): Fragment {
  const latest = ({ key, values }: Lookup): Fragment => sql`(
    select id from (${values}) sought (value), lateral (
      select id from audit where ${key} = any(array[value]) and ${conditions} order by ${key} desc, id desc limit ${count}
    ) own order by id desc limit ${count}
  )`;
  return sql`select id from (${sql`union`.join(lookups.map(latest))}) found`;
}

export async function finderFor(sql: Queries, filter: AuditFilter): Promise<AuditFinder> {
  const { from, to, events, reach } = filter;
  const isInPeriod = sql`and`.join([sql`true`, from && sql`at >= ${from}`, to && sql`at < ${to}`]);
  const [search, people, blocks] = await Promise.all([
    filter.search ? searchFor(sql, filter.search) : undefined,
    fewPeopleOf(sql, filter),
    from || to ? blocksOf(sql, isInPeriod) : undefined,
  ]);

  return async (count, belowId) => {
    const isInRange = sql`and`.join([
      sql`true`,
      blocks && sql`id >= ${blocks.first}::bigint << 12 and id < (${blocks.last}::bigint + 1) << 12`,
      belowId && sql`id < ${belowId}`,
    ]);
    const isWanted = sql`and`.join([
      isInRange,
      // `is true` keeps Postgres from searching these two's indexes again for each value of a lookup.
      sql`(${isInPeriod}) is true`,
      events && sql`(event = any(${[...events]})) is true`,
      !people && isWithin(sql, 'person_id', reach),
    ]);
    const isMatch = sql`and`.join([isWanted, search?.isMet]);
    const latest = async (ids: Fragment): Promise<string[]> =>
      (await sql<{ id: string }[]>`${ids} order by id desc limit ${count}`).map(({ id }) => id);

    if (people) {
      const theirs = { key: sql`person_id`, values: sql`select unnest(${people}::uuid[])` };
      return latest(lookUp(sql, [theirs], isMatch, count));
    }
    if (!search) return latest(sql`select id from audit where ${isMatch}`);
    const recent = sql`select * from audit where ${isInRange} order by id desc limit ${READ_FOR_EACH_WANTED * count}`;
    const found = await latest(sql`select id from (${recent}) audit where ${isMatch}`);
    return found.length === count ? found : latest(lookUp(sql, search.lookups, isWanted, count));
  };
}
