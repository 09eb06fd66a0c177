import { stretch, toSteps } from '@paraph/signal';
import type { Queries } from '../queries';
import type { Vault } from '../vault';

const tables = /* sql */ `
alter table traces rename to credential_traces;
alter index traces_pkey rename to credential_traces_pkey;

-- What the replay check keeps of a person's latest accepted sign-ins by one method, as a ring.
create table traces (
  person_id uuid references people on delete cascade,
  method text,
  slot smallint,
  sequence integer not null,
  traced_at timestamptz not null,
  sealed bytea not null,
  primary key (person_id, method, slot)
) with (fillfactor = 90);

-- What it keeps of enrolments. These outlive their credentials, since a gesture is often enrolled again.
create table enrolment_traces (
  credential_id uuid primary key,
  person_id uuid not null references people on delete cascade,
  method text not null,
  sequence integer not null,
  sealed bytea not null
);
create index on enrolment_traces (person_id, method);
alter table enrolment_traces alter sealed set storage external;
`;

const PEOPLE_AT_ONCE = 200;

interface Row {
  personId: string;
  method: string;
  credentialId: string;
  sequence: number;
  /** Where it goes in the new ring. The credentials' latest sign-ins share the last slot, and so on backwards. */
  slot: number;
  sealed: Buffer;
}

/** A digit was 24 places of x and of y in time, and as many along its line. It becomes 32 steps in time. */
const asSteps = (digit: Int8Array): Int8Array =>
  toSteps([0, 24].map((from) => stretch(digit.subarray(from, from + 24), 33)));

const rowsOf = (sql: Queries, personIds: string[]): Promise<Row[]> => sql<Row[]>`
  select person_id, method, credential_id, sequence, sealed, (max(age) over (partition by person_id, method) - age)::int as slot
  from (
    select *, row_number() over (partition by credential_id order by sequence desc) as age
    from credential_traces join credentials on id = credential_id where person_id = any(${personIds}::uuid[])
  ) aged`;

async function move(sql: Queries, vault: Vault, rows: Row[]): Promise<void> {
  const slots = new Map<string, Row & { traces: Int8Array[][] }>();
  for (const row of rows) {
    const place = `traces/${row.personId}/${row.method}/${row.slot}`;
    const trace = vault.open(`traces/${row.credentialId}/${row.sequence}`, row.sealed) as Int8Array[];
    const traces = [...(slots.get(place)?.traces ?? []), row.method === 'drawn-pin' ? trace.map(asSteps) : trace];
    slots.set(place, { ...row, traces });
  }
  const moved = [...slots].map(([place, { personId, method, slot, traces }]) => [
    personId,
    method,
    slot,
    vault.seal(place, traces).toString('hex'),
  ]);
  await sql`
    insert into traces
    select (entry->>0)::uuid, entry->>1, (entry->>2)::int, (entry->>2)::int, ${new Date()}, decode(entry->>3, 'hex')
    from json_array_elements(${JSON.stringify(moved)}::text::json) entry`;
}

/** Makes the replay check's memory the person's. Each row is sealed for its place, so SQL alone cannot move it. */
export async function personalTraces(sql: Queries, vault: Vault): Promise<void> {
  await sql.unsafe(tables);
  const people = await sql<{ personId: string }[]>`
    select distinct person_id from credentials where exists (select from credential_traces where credential_id = id)`;
  if (people.length) await vault.unlock(sql);
  for (let from = 0; from < people.length; from += PEOPLE_AT_ONCE) {
    const personIds = people.slice(from, from + PEOPLE_AT_ONCE).map(({ personId }) => personId);
    await move(sql, vault, await rowsOf(sql, personIds));
  }
  await sql`drop table credential_traces`;
}
