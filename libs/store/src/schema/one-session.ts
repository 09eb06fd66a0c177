export const oneSession = /* sql */ `
-- A device expires once it has been idle for long. The clock of each existing one starts now.
alter table devices
  add last_sign_in_at timestamptz,
  add idle_since timestamptz,
  -- The pool token that registered it, if one did.
  add pool_token_hash bytea,
  -- It came by a pairing code, and the person has not yet said that it is theirs.
  add unconfirmed boolean not null default false,
  set (fillfactor = 80);
update devices set
  idle_since = current_setting('paraph.now')::timestamptz,
  last_sign_in_at = (select started_at from sessions where device_id = devices.id);
alter table devices alter idle_since set not null;

-- Which token registered a device was not recorded. So each counts as the present token's, unless an admin added it.
update devices set pool_token_hash = coalesce(pools.token_hash, '')
from pools where pools.id = pool_id and devices.id not in (
  select device_id from audit where event = 'device.shared' and actor is not null and device_id is not null
);

-- Goes up whenever all of a person's sessions end, so that a sign-in which was under way just then is void too.
alter table people add sessions_version integer not null default 0;

-- One session for a person on a device. Its id is the sid in their tokens.
drop trigger end_sso_session on sessions;
drop function end_sso_session;
alter table sessions rename to latest_sign_ins;
alter table sso_sessions rename to sessions;
alter table sessions drop acr, drop strictness, add version integer not null default 0;
insert into sessions (device_id, person_id, signed_in_at, expires_at)
select device_id, person_id, started_at,
  started_at + case acr when 'personal' then interval '30 days' else interval '15 minutes' end
from latest_sign_ins where secret_hash is not null
on conflict (device_id) do nothing;

-- Each time that the person proved who they are within a session. A bearer secret or a cookie stands for one of these.
create table sign_ins (
  secret_hash bytea primary key,
  session_id uuid not null references sessions on delete cascade,
  proofs jsonb not null,
  at timestamptz not null,
  cookie_hash bytea
);
create index on sign_ins (session_id, at);
create unique index on sign_ins (cookie_hash) where cookie_hash is not null;

insert into sign_ins (secret_hash, session_id, at, cookie_hash, proofs)
select secret_hash, sessions.id, started_at,
  (
    select hash from oidc_records
    where session_id = sessions.id and client_id is null and not second_factor_only
      and expires_at > current_setting('paraph.now')::timestamptz
    order by expires_at desc limit 1
  ),
  jsonb_build_array(jsonb_build_object(
    'kind', case
      when second_factor_only then 'drawn-code'
      when amr && '{signature, drawn-pin, hand-geometry}' then 'gesture'
      else 'password'
    end,
    'amr', array_remove(array_remove(amr, 'swk'), 'mfa'),
    'strictness', strictness
  )) || case when 'swk' = any(amr) then '[{"kind": "device-key", "amr": ["swk"]}]' else '[]' end::jsonb
from latest_sign_ins join sessions using (device_id, person_id) where secret_hash is not null;
delete from oidc_records where session_id is not null and client_id is null;
drop table latest_sign_ins;

-- Gives the person's session on a device, and ends anybody else's. The update makes sign-ins on one device take turns.
create function open_session(
  device uuid, person uuid, person_version integer, moment timestamptz, expiry timestamptz, forget_before timestamptz,
  out session uuid
) language plpgsql as $$
begin
  update devices set last_sign_in_at = moment, idle_since = moment where id = device;
  if not found then
    raise check_violation using constraint = 'device_still_known';
  elsif not exists (select from people where id = person and sessions_version = person_version) then
    raise check_violation using constraint = 'account_unchanged';
  end if;
  update sessions set signed_in_at = moment, expires_at = expiry
  where device_id = device and person_id = person and version = person_version and expires_at > moment
  returning id into session;
  if found then
    delete from sign_ins where session_id = session and at < forget_before;
  else
    delete from sessions where device_id = device;
    insert into sessions (device_id, person_id, version, signed_in_at, expires_at)
    values (device, person, person_version, moment, expiry) returning id into session;
  end if;
end $$;
`;
