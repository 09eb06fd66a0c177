import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Capture } from '@paraph/contracts';

interface Take {
  account: string;
  writer: string;
  content: string;
  role: 'enroll' | 'genuine' | 'forgery';
  session: number;
  capture: Capture;
}

/** One writer's one content, with its takes in the order of the file. */
export interface Account {
  writer: string;
  content: string;
  enroll: Capture[];
  genuine: Capture[];
  forgery: Capture[];
}

/** Reads a `.jsonl.gz` file of takes. */
export const readTakes = (file: string): Take[] =>
  gunzipSync(readFileSync(file))
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Take);

export function readCorpus(file: string): Account[] {
  const accounts = new Map<string, Account>();
  for (const { account: name, writer, content, role, capture } of readTakes(file)) {
    const account = accounts.get(name) ?? { writer, content, enroll: [], genuine: [], forgery: [] };
    accounts.set(name, account);
    account[role].push(capture);
  }
  return [...accounts.values()];
}
