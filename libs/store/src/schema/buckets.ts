export const buckets = /* sql */ `
-- A leaky bucket for each device or address: every failure moves empty_at further into the future.
alter table debts rename to rate_limit_buckets;
alter table rate_limit_buckets rename source to key;
alter table rate_limit_buckets rename paid_up_at to empty_at;

-- Counts an attempt as failed before it is judged, so that parallel attempts cannot outrun a limit.
drop function reserve_attempt;
create function reserve_attempt(
  moment timestamptz, nonce bytea, nonce_expires_at timestamptz,
  bucket text, cost_ms integer, capacity_ms integer,
  name bytea, way_in text, waits_ms integer[], closed_after integer,
  out outcome text, out retry_at timestamptz
) language plpgsql as $$
declare
  ms constant interval := '1 millisecond';
begin
  if nonce is not null then
    insert into spent_nonces values (nonce, nonce_expires_at) on conflict do nothing;
    if not found then
      outcome := 'spent';
      return;
    end if;
  end if;

  insert into rate_limit_buckets as b values (bucket, moment + cost_ms * ms)
  on conflict (key) do update set empty_at = greatest(b.empty_at, moment) + cost_ms * ms
  where b.empty_at <= moment + capacity_ms * ms;
  if not found then
    select 'wait', empty_at - capacity_ms * ms into outcome, retry_at from rate_limit_buckets where key = bucket;
    return;
  end if;

  if name is not null then
    insert into failures as f values (name, way_in, 1, moment, moment)
    on conflict (name_hash, way) do update set count = f.count + 1, failed_at = moment, previously_failed_at = f.failed_at
    where f.count < closed_after and (
      waits_ms[least(f.count + 1, cardinality(waits_ms))] = 0
      or f.failed_at + waits_ms[least(f.count + 1, cardinality(waits_ms))] * ms <= moment
    );
    if not found then
      update rate_limit_buckets set empty_at = empty_at - cost_ms * ms where key = bucket;
      select case when count < closed_after then 'wait' else 'closed' end,
        failed_at + waits_ms[least(count + 1, cardinality(waits_ms))] * ms
      into outcome, retry_at from failures where name_hash = name and way = way_in;
      return;
    end if;
  end if;

  outcome := 'reserved';
end $$;
`;
