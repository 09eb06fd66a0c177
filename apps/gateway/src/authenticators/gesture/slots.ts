import type { CredentialSlot } from '@paraph/store';

export const sameSlot = (a: CredentialSlot, b: CredentialSlot): boolean =>
  a.method === b.method && a.purpose === b.purpose && a.sensor === b.sensor && a.kind === b.kind;

/** The name under which failures against a gesture of this purpose are counted. */
export const wayOf = ({ purpose }: Pick<CredentialSlot, 'purpose'>): string =>
  purpose === 'code' ? 'code' : 'gesture';
