export const previousSecrets = /* sql */ `
-- A secret that is shown once may never be seen, so the one that it replaces can be kept until the new one is saved.
alter table recovery_codes add unsaved boolean not null default false;
alter table pools add previous_token_hash bytea unique;
alter table clients add previous_secret_hash bytea;
`;
