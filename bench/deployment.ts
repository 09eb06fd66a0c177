import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '@paraph/signal';
import postgres, { type Sql } from 'postgres';
import { TestSite } from '../test/site/site';
import { Crowd } from './crowd';
import { highestRate, saturate } from './load';
import { cpuMs, residentMb } from './processes';
import { progress } from './timing';
import type { Writer } from './writers';

const SERVING = ['gateway', 'preprocess', 'verifier'];

export async function untilTrained(sql: Sql): Promise<void> {
  while ((await sql`select from templates where trained_version < version limit 1`).count) await sleep(250);
}

/** Every row that belongs to a credential, on average, with the replay check's memory counted as full. */
export async function bytesPerPasscode(sql: Sql): Promise<number> {
  const [{ bytes }] = await sql<{ bytes: number }[]>`
    select (
      (select avg(pg_column_size(credentials.*)) from credentials)
      + (select avg(pg_column_size(templates.*)) from templates)
      + (select coalesce(sum(pg_column_size(lessons.*)), 0) from lessons) / (select count(*) from credentials)
      + (select avg(pg_column_size(models.*)) from models)
      + (select coalesce(avg(pg_column_size(traces.*)), 0) * 32 from traces)
      + (select avg(pg_column_size(enrolment_traces.*)) from enrolment_traces)
    )::int as bytes`;
  return bytes;
}

async function idleAttemptMs(crowd: Crowd): Promise<number> {
  const times = [];
  for (const signIn of crowd.prepare(300)) {
    const { outcome, attemptMs } = await crowd.signIn(signIn);
    if (outcome === 'accepted') times.push(attemptMs);
    await sleep(5);
  }
  return median(times);
}

/** Measures a site on real NATS and Postgres, with each service in a process of its own. */
export async function measureDeployment(writerOf: (account: number) => Writer, accounts: number, seconds: number) {
  const site = await TestSite.start({ parts: 'real' });
  const sql = postgres(site.servers?.postgres.url ?? '', { max: 1 });
  const crowd = new Crowd(site);
  try {
    progress(`Enrolling ${accounts} accounts, and waiting for their models`);
    await crowd.grow(accounts, writerOf);
    await untilTrained(sql);
    progress('Finding the highest rate');
    await saturate(crowd, 2 * accounts);
    const before = await cpuMs(site);
    const ceiling = await saturate(crowd, 2 * accounts);
    const after = await cpuMs(site);
    const { acceptedPerSecond, p99Ms } = await highestRate(crowd, ceiling, seconds);
    const { trainer, ...serving } = residentMb(site);

    const signInP50Ms = await idleAttemptMs(crowd);
    await site.replicas.find(({ service }) => service === 'verifier')?.child.stop();
    await site.launch('verifier');
    return {
      signInsPerSecond: acceptedPerSecond,
      signInP99Ms: p99Ms,
      signInP50Ms,
      coldVerifierP50Ms: await idleAttemptMs(crowd),
      ...Object.fromEntries(SERVING.map((name) => [`${name}CpuMs`, (after[name] - before[name]) / (2 * accounts)])),
      enrollMs: median(crowd.enrolmentsMs),
      bytesPerAccount: await bytesPerPasscode(sql),
      serviceRssMb: Math.max(...Object.values(serving)),
    };
  } finally {
    await Promise.all([crowd.close(), sql.end()]);
    await site.remove();
  }
}
