import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sum } from '@paraph/signal';
import type { TestSite } from '../test/site/site';

/** The resident memory of each service's process, in MB. */
export function residentMb(site: TestSite): Record<string, number> {
  const of = (pid?: number): number =>
    Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
  return Object.fromEntries(site.replicas.map(({ service, child }) => [service, of(child.process.pid)]));
}

/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;

/** With that of its children, living or ended, since Postgres has a process for each connection. */
function cpuMsOf(pid?: number): number {
  if (!pid) throw new Error('CPU time is read from /proc, so this needs Linux and TEST_SERVERS=path');
  const [, fields] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ');
  const ticks = sum(fields.split(' ').slice(11, 15).map(Number));
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
  return TICK_MS * ticks + sum(children.map(cpuMsOf));
}

/** The processor time that each service and each server of a site has used so far. */
export function cpuMs({ replicas, servers }: TestSite): Record<string, number> {
  const used: Record<string, number> = { postgres: cpuMsOf(servers?.postgres.pid), nats: cpuMsOf(servers?.nats.pid) };
  for (const { service, child } of replicas) used[service] = cpuMsOf(child.process.pid);
  return used;
}
