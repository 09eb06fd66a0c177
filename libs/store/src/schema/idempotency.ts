export const idempotency = /* sql */ `
-- Answers that a client may ask for again, because it never got them.
create table idempotency_records (
  hash bytea primary key,
  answer bytea not null,
  expires_at timestamptz not null
);
`;
