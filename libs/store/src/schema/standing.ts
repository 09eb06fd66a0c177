export const standing = /* sql */ `
-- What a sign-in of less than full standing has made is provisional: worth no more than that, until the given time.
alter table credentials
  add ceiling text,
  add provisional_until timestamptz,
  add enrolled_on uuid references devices on delete set null;
create index on credentials (enrolled_on) where enrolled_on is not null;
alter table recovery_codes add ceiling text, add provisional_until timestamptz;

-- The standing of whoever issued or approved a code. One that approves a sign-in also carries their proofs.
alter table tickets
  add standing text not null default 'full',
  add proofs jsonb not null default '[]',
  add confirmation_hash bytea,
  add approved_on uuid references devices on delete cascade,
  -- An invitation that an admin has sent to their own account.
  add self_issued boolean not null default false;
create index on tickets (approved_on) where approved_on is not null;
update tickets set kind = 'enrolment-code', standing = 'password' where kind = 'grant';

alter table policy
  drop has_directory,
  add methods text[] not null default '{signature, drawn-pin, hand-geometry, drawn-code, password, own-device}';
alter table pools
  add methods text[] not null default '{signature, drawn-pin, hand-geometry, drawn-code, own-device}';
update pools set methods = methods || '{password}' where strictness = 'standard' and supplements = '{}';

-- A token ends with the token that made it. For existing ones, the audit log tells which that was.
alter table api_tokens
  add parent_id uuid references api_tokens on delete cascade,
  add expiry_announced boolean not null default false;
update api_tokens set parent_id = parent.id
from audit join api_tokens parent on actor = 'token:' || parent.id
where event = 'api-token.created' and detail ->> 'id' = api_tokens.id::text;

-- The groups that may use an app. A name is tied to a group as soon as there is one, and then follows it through renames.
create table client_groups (
  client_id text references clients on delete cascade,
  name text,
  group_id uuid references groups on delete set null,
  primary key (client_id, name)
);
create index on client_groups (group_id);
insert into client_groups
select distinct clients.id, named, groups.id
from clients cross join jsonb_array_elements_text(settings -> 'groups') named
left join groups on lower(groups.name) = lower(named);
update clients set settings = settings - 'groups';

-- How much of their budget of tries at shared devices a person has lost to near misses.
create table shared_tries (
  person_id uuid primary key references people on delete cascade,
  spent integer not null
);
`;
