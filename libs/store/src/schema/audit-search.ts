export const auditSearch = /* sql */ `
-- With the id in the index, the latest entries of an event or an address are found however old they are.
drop index audit_event_idx;
create index on audit (event, id);
create index on audit (address, id) where address is not null;
-- Tells which blocks of 4,096 ids have entries from a period. Times alone cannot, since a clock may have been wrong.
create index on audit ((id >> 12), at);
`;
