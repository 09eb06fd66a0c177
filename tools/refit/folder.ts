import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readCorpus, type Account } from './corpus';
import { TooLittleData } from './fitter';

/** Writers are numbered from 0, in the order of their names. The even ones are one half, and the odd ones the other. */
export type NumberedAccount = Omit<Account, 'writer'> & { writer: number };

export const fileOf = (folder: string, corpus: string): string => join(folder, `${corpus}.jsonl.gz`);

export const holds = (folder: string, corpus: string): boolean => existsSync(fileOf(folder, corpus));

export function accountsIn(folder: string, corpus: string): NumberedAccount[] {
  if (!holds(folder, corpus)) throw new TooLittleData(`there is no ${corpus}.jsonl.gz`);
  const accounts = readCorpus(fileOf(folder, corpus));
  const writers = [...new Set(accounts.map(({ writer }) => writer))].sort();
  return accounts.map((account) => ({ ...account, writer: writers.indexOf(account.writer) }));
}
