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
  /** The sitting in which each of `genuine` was recorded, counted from 1. */
  sessions: number[];
  forgery: Capture[];
}

/** Reads a `.jsonl.gz` file of takes. */
export function readCorpus(file: string): Account[] {
  const accounts = new Map<string, Account>();
  for (const line of gunzipSync(readFileSync(file)).toString().split('\n').filter(Boolean)) {
    const { account: name, writer, content, role, session, capture } = JSON.parse(line) as Take;
    const account = accounts.get(name) ?? { writer, content, enroll: [], genuine: [], sessions: [], forgery: [] };
    accounts.set(name, account);
    account[role].push(capture);
    if (role === 'genuine') account.sessions.push(session);
  }
  return [...accounts.values()];
}
