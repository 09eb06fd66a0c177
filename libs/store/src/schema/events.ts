export const events = /* sql */ `
-- One row, with the highest id that has been removed from the audit log. A reader whose cursor is below it has missed entries.
create table audit_removals (last_id bigint not null);
insert into audit_removals values (0);

create function note_audit_removal() returns trigger language plpgsql as $$
begin
  update audit_removals set last_id = latest.id from (select max(id) as id from removed) latest where latest.id > last_id;
  return null;
end $$;
create trigger note_audit_removal after delete on audit referencing old table as removed
  for each statement execute function note_audit_removal();

-- At most one row, with how far the gateways have written the feed to their logs.
create table event_log_cursor (cursor text not null);
create unique index on event_log_cursor ((true));

-- A webhook reads the feed from its cursor, so no event is copied or queued for it.
create table webhooks (
  id text not null,
  url text not null,
  types text[] not null,
  paused boolean not null,
  -- Its signing secrets, and its Authorization header.
  sealed bytea not null,
  -- Of the present secret, so that a restore can tell that it was replaced.
  secret_hash bytea not null,
  -- Likewise of the Authorization header. While this is null the webhook has none, whatever is sealed.
  authorization_hash bytea,
  created_at timestamptz not null,
  cursor text not null,
  -- The tries that have failed since one last succeeded.
  failures integer not null default 0,
  failing_since timestamptz,
  failing_event_id text,
  skipped_event_id text,
  due_at timestamptz not null,
  -- Counts an admin's changes, so that a failure from before one does not put off the next try.
  revision integer not null default 0,
  lease uuid,
  leased_until timestamptz
);
-- Made before the primary key, so that this is the index that refuses a second use of an id.
create unique index webhook_id_taken on webhooks (lower(id));
alter table webhooks add primary key (id);

-- Each webhook's latest tries. It names no person.
create table webhook_deliveries (
  id bigint generated always as identity primary key,
  webhook_id text not null references webhooks on delete cascade,
  at timestamptz not null,
  event_id text not null,
  type text not null,
  outcome text not null,
  status integer,
  duration_ms integer not null
);
create index on webhook_deliveries (webhook_id, id);
`;
