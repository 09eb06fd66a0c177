// Work on a whole site, for the commands that an operator runs. None of it migrates anything.
export type { Sql as Database } from 'postgres';
export { BEHIND_POOLER, connect } from '../connect';
export { fingerprintOf } from './archive';
export * from './backup';
export * from './examine';
export * from './open-site';
export * from './restore';
export type { RevocationsApplied } from './restore-revocations';
export { exportRevocations, importRevocations } from './revocation-file';
export * from './rotation';
export { holdsSite } from './tables';
export { confirmClock } from './trusted-time';
