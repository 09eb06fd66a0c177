import type { Scope } from '@paraph/contracts';
import { print, table, type OutputOptions } from '../output';
import { findServer } from '../terminal/server';

type CreateOptions = OutputOptions & { scope: Scope[]; days?: number; neverExpires?: boolean };

export async function create(name: string, options: CreateOptions): Promise<void> {
  const { scope: scopes, days, neverExpires } = options;
  const token = await (await findServer()).api.call('createApiToken', { name, scopes, days, neverExpires });
  print(token, options, token.secret);
  console.error(
    `This is the only time that the secret is shown. It works until ${token.expiresAt ?? 'it is revoked'}.`,
  );
}

export async function list(options: OutputOptions): Promise<void> {
  const { items } = await (await findServer()).api.call('listApiTokens');
  const rows = items.map(({ id, name, scopes, expiresAt, expiresSoon }) => [
    id,
    name,
    scopes.join(','),
    `${expiresAt ?? 'never'}${expiresSoon ? ' (soon)' : ''}`,
  ]);
  print(items, options, ...table(['ID', 'NAME', 'SCOPES', 'EXPIRES'], rows));
}

export async function revoke(id: string): Promise<void> {
  await (await findServer()).api.call('revokeApiToken', { id });
  console.log(`Revoked the API token ${id}.`);
}
