export const lessons = /* sql */ `
-- What an account has learnt from its latest sign-ins, as a ring.
create table lessons (
  credential_id uuid references credentials on delete cascade,
  slot smallint,
  sequence integer not null,
  sealed bytea not null,
  primary key (credential_id, slot)
);
alter table lessons alter sealed set storage external;
`;
