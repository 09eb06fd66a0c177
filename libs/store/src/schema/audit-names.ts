export const auditNames = /* sql */ `
-- What the audit log calls each person, device, pool, group, app and API token. A name outlives what it names, except
-- that a person's, and their own devices', go when they are erased.
create table audit_names (
  -- Such as group:ID, which is also how an entry names its actor.
  ref text primary key,
  name text not null,
  -- What finds it. A thing that has been renamed keeps the words of its earlier names.
  words tsvector not null,
  person_id uuid references people on delete cascade,
  -- A shared device's pool.
  pool_ref text
);
create index on audit_names using gin (words) with (fastupdate = off);
create index on audit_names (person_id) where person_id is not null;
create index on audit_names (pool_ref) where pool_ref is not null;

-- Each word whole, and in its parts: ada.lovelace is found by "ada.l" and by "love".
-- This and keep_name are in PL/pgSQL because SQL functions would be planned anew for each person of an import.
create function words_of(name text) returns tsvector language plpgsql immutable as $$
begin
  return array_to_tsvector(array(
    select left(word, 400) from search_key(name) key,
      unnest(regexp_split_to_array(key, '[\\s,]+') || regexp_split_to_array(key, '[\\s!-/:-@[-\`{-~]+')) word
    where word <> ''
  ));
end $$;

-- The query for words that begin with each of the terms.
create function prefixes_of(terms text[]) returns tsquery language sql immutable as $$
  select string_agg(array_to_tsvector(array[left(key, 400)])::text || ':*', ' & ')::tsquery
  from unnest(terms) term, search_key(term) key where key <> ''
$$;

create function keep_name(ref text, name text, alias text, person_id uuid, pool_id uuid) returns void language plpgsql as $$
begin
  insert into audit_names values (ref, name, words_of(concat_ws(' ', name, alias)), person_id, 'pool:' || pool_id)
  on conflict on constraint audit_names_pkey do update set name = excluded.name,
    words = case when excluded.person_id is null then audit_names.words || excluded.words else excluded.words end;
end $$;

create function name_for_audit() returns trigger language plpgsql as $$
begin
  case tg_argv[0]
    when 'person' then perform keep_name('person:' || new.id, new.username, new.name, new.id, null);
    when 'device' then perform keep_name('device:' || new.id, new.name, null, new.person_id, new.pool_id);
    when 'client' then perform keep_name('client:' || new.id, coalesce(new.settings ->> 'name', new.id), new.id, null, null);
    else perform keep_name(tg_argv[0] || ':' || new.id, new.name, null, null, null);
  end case;
  return null;
end $$;
create trigger name_for_audit after insert or update of username, name on people
  for each row execute function name_for_audit('person');
create trigger name_for_audit after insert or update of name on devices for each row execute function name_for_audit('device');
create trigger name_for_audit after insert or update of name on pools for each row execute function name_for_audit('pool');
create trigger name_for_audit after insert or update of name on groups for each row execute function name_for_audit('group');
create trigger name_for_audit after insert on api_tokens for each row execute function name_for_audit('token');
create trigger name_for_audit after insert or update of settings on clients
  for each row execute function name_for_audit('client');

-- The pool, group, app or API token that an entry is about.
create function subject_of(event text, detail jsonb) returns text language sql immutable as $$
  select case split_part(event, '.', 1)
    when 'group' then 'group:' || (detail ->> 'id')
    when 'api-token' then 'token:' || (detail ->> 'id')
    when 'client' then 'client:' || (detail ->> 'id')
    when 'sso' then 'client:' || (detail ->> 'client')
    else 'pool:' || (detail ->> 'poolId')
  end
$$;

-- Earlier entries gave a pool by its name alone, and listed every field that a request had sent, changed or not.
update audit set detail = detail || jsonb_build_object('poolId', coalesce(
  (select id from pools where name = detail ->> 'pool'), md5(detail ->> 'pool')::uuid
)) where event like 'pool.%';
update audit set detail = detail - 'fields' || jsonb_build_object('sent', detail -> 'fields') where event = 'person.changed';

-- What is gone already is named as those entries named it.
select keep_name(subject_of(event, detail), name, null, null, null)
from (
  select event, detail, coalesce(detail ->> 'pool', detail ->> 'name') as name from audit
  where event like any ('{pool.%, group.%, api-token.%, client.%}') order by id
) named where name is not null;
select keep_name('person:' || id, username, name, id, null) from people;
select keep_name('device:' || id, name, null, person_id, pool_id) from devices;
select keep_name('pool:' || id, name, null, null, null) from pools;
select keep_name('group:' || id, name, null, null, null) from groups;
select keep_name('token:' || id, name, null, null, null) from api_tokens;
select keep_name('client:' || id, coalesce(settings ->> 'name', id), id, null, null) from clients;

alter table audit add address text;
create index on audit (device_id, id) where device_id is not null;
create index on audit (actor, id) where actor is not null;
create index on audit (subject_of(event, detail), id) where subject_of(event, detail) is not null;
-- The planner takes no statistics from a partial index, and would scan the whole log for a rare subject.
create statistics audit_subjects on (subject_of(event, detail)) from audit;

-- An address can tell who somebody was, so an erased person's go with their name.
create function forget_addresses() returns trigger language plpgsql as $$
begin
  update audit set address = null
  where address is not null and (actor = 'person:' || old.id or (person_id = old.id and coalesce(actor, 'upstream') = 'upstream'));
  return null;
end $$;
create trigger forget_addresses after delete on people for each row execute function forget_addresses();
`;
