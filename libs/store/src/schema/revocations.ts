export const revocations = /* sql */ `
-- A grant is something that a row allows or holds, written as KIND:KEY. This table has each one that was ever taken away,
-- and the gateways copy it to a file that is in no backup. upkeep/apply-revocations.ts undoes each kind after a restore.
create table revocations (
  digest bytea primary key,
  -- Goes up each time that the grant is taken away or given back. So it is odd while revoked, and the highest is the latest.
  turn integer not null,
  -- See id_revision(), whose order lets a reader skip nothing.
  revision integer not null
);
create index on revocations (revision);

-- Where gateways have kept that file, so that a restore into another folder can find it.
create table revocation_files (path text primary key);

create function digest_of_grant(text) returns bytea language sql immutable
  return substring(sha256(convert_to($1, 'UTF8')) for 16);

create function is_revoked(grants text[], kind text) returns boolean language sql stable as $$
  select exists (
    select from unnest(grants) one join revocations on digest = digest_of_grant(one)
    where starts_with(one, kind || ':') and turn % 2 = 1
  )
$$;

-- A null among a row's grants stands for nothing.
create function grants_of(people) returns text[] language sql stable as $$
  select array[
    'person:' || $1.id,
    case when $1.active then 'active:' || $1.id end,
    case when $1.admin then 'admin:' || $1.id end,
    case when not $1.was_reset then 'never-reset:' || $1.id end,
    case when $1.consent_version is not null then 'consent:' || $1.id end,
    case when $1.in_cohort then 'cohort:' || $1.id end,
    'password:' || $1.password_hash
  ] || array(select 'role:' || $1.id || role from unnest($1.roles) role)
$$;
create function grants_of(credentials) returns text[] language sql stable
  as $$ select array[case when $1.active then 'gesture:' || $1.id end] $$;
create function grants_of(typed_pins) returns text[] language sql stable as $$ select array['pin:' || $1.hash] $$;
create function grants_of(recovery_codes) returns text[] language sql stable
  as $$ select array['recovery-code:' || encode($1.hash, 'hex')] $$;
create function grants_of(passkeys) returns text[] language sql stable
  as $$ select array[case when $1.suspended_at is null then 'passkey:' || $1.id end] $$;
create function grants_of(noticed_credentials) returns text[] language sql stable
  as $$ select array[case when $1.suspended_by is null then 'undisputed:' || $1.person_id || $1.ref end] $$;
create function grants_of(badges) returns text[] language sql stable
  as $$ select array[case when $1.revoked_at is null then 'badge:' || $1.id end] $$;
create function grants_of(tickets) returns text[] language sql stable
  as $$ select array[case when $1.kind in ('invitation', 'sheet') then 'invitation:' || encode($1.hash, 'hex') end] $$;
create function grants_of(devices) returns text[] language sql stable
  as $$ select array['device:' || $1.id, case when $1.revoked_at is null then 'serial:' || $1.id end] $$;
create function grants_of(device_keys) returns text[] language sql stable
  as $$ select array['device-key:' || $1.id] $$;
create function grants_of(pools) returns text[] language sql stable as $$
  select array[
    'pool-token:' || encode($1.token_hash, 'hex'),
    'pool-token:' || encode($1.previous_token_hash, 'hex'),
    case when $1.everyone then 'open-pool:' || $1.id end
  ]
$$;
create function grants_of(pool_groups) returns text[] language sql stable
  as $$ select array['pool-group:' || $1.pool_id || $1.group_id] $$;
create function grants_of(members) returns text[] language sql stable
  as $$ select array['member:' || $1.group_id || $1.person_id] $$;
create function grants_of(role_groups) returns text[] language sql stable
  as $$ select array['role-group:' || $1.person_id || $1.role || $1.group_id] $$;
create function grants_of(api_tokens) returns text[] language sql stable as $$ select array['api-token:' || $1.id] $$;
create function grants_of(api_token_groups) returns text[] language sql stable
  as $$ select array['token-group:' || $1.token_id || $1.group_id] $$;
create function grants_of(clients) returns text[] language sql stable as $$
  select array[
    'app:' || $1.id,
    'app-secret:' || $1.id || encode($1.secret_hash, 'hex'),
    'app-secret:' || $1.id || encode($1.previous_secret_hash, 'hex')
  ]
$$;
create function grants_of(webhooks) returns text[] language sql stable as $$
  select array[
    'webhook:' || $1.id || ' ' || $1.url,
    'webhook-secret:' || $1.id || encode($1.secret_hash, 'hex'),
    'webhook-authorization:' || $1.id || encode($1.authorization_hash, 'hex')
  ]
$$;
create function grants_of(signing_keys) returns text[] language sql stable
  as $$ select array['signing-key:' || $1.id] $$;
create function grants_of(receipt_keys) returns text[] language sql stable
  as $$ select array[case when $1.compromised_at is null then 'receipt-key:' || $1.id end] $$;

create function note_revocations() returns trigger language plpgsql as $$
declare
  before text[] := case when tg_op = 'INSERT' then '{}' else array_remove(grants_of(old), null) end;
  after text[] := case when tg_op = 'DELETE' then '{}' else array_remove(grants_of(new), null) end;
  owner uuid;
  one text;
begin
  if before = after then return null; end if;
  -- One entry stands for all that an erased person had.
  if tg_op = 'DELETE' then
    owner := to_jsonb(old) ->> 'person_id';
    if owner is not null and not exists (select from people where id = owner) then return null; end if;
    if tg_table_name = 'people' then before := before[1:1]; end if;
  end if;
  foreach one in array before loop
    continue when one = any(after);
    insert into revocations as known values (digest_of_grant(one), 1, id_revision())
    on conflict (digest) do update set turn = known.turn + 1, revision = excluded.revision where known.turn % 2 = 0;
  end loop;
  foreach one in array after loop
    continue when one = any(before) or not exists (select from revocations where digest = digest_of_grant(one));
    perform id_revision();
    update revocations set turn = turn + 1, revision = id_revision() where digest = digest_of_grant(one) and turn % 2 = 1;
  end loop;
  return null;
end $$;

-- Triggers, because a cascade, an import and a directory revoke things too. They are deferred, as id_revision() requires.
-- An insert is watched only where the same grant can be given again.
do $$
declare
  watched record;
begin
  for watched in select * from (values
    ('people', 'delete or update of active, admin, roles, password_hash, was_reset, consent_version, in_cohort'),
    ('credentials', 'delete'),
    ('typed_pins', 'delete or update of hash'),
    ('recovery_codes', 'delete'),
    ('passkeys', 'delete or update of suspended_at'),
    ('noticed_credentials', 'update of suspended_by'),
    ('badges', 'delete or update of revoked_at'),
    ('tickets', 'delete'),
    ('devices', 'delete or update of revoked_at'),
    ('device_keys', 'delete'),
    ('pools', 'delete or update of token_hash, previous_token_hash, everyone'),
    ('pool_groups', 'insert or delete'),
    ('members', 'insert or delete'),
    ('role_groups', 'insert or delete'),
    ('api_tokens', 'delete'),
    ('api_token_groups', 'delete'),
    ('clients', 'insert or delete or update of secret_hash, previous_secret_hash'),
    ('webhooks', 'insert or delete or update of url, secret_hash, authorization_hash'),
    ('signing_keys', 'delete'),
    ('receipt_keys', 'update of compromised_at')
  ) as list (name, events) loop
    execute format(
      'create constraint trigger note_revocations after %s on %I initially deferred for each row execute function note_revocations()',
      watched.events, watched.name
    );
  end loop;
end $$;
`;
