// Accounts that have been in use for weeks: each holds all the lessons that it can, and a full memory for the replay check.
import { REMEMBERED_SIGN_INS } from '@paraph/store';
import type { Sql } from 'postgres';
import type { Crowd } from './crowd';
import { DAY_MS, Deployment } from './deployment';
import { saturate, type LoadResult } from './load';
import { Tally } from './tally';
import { progress, range, type Figures } from './timing';
import { writersOf } from './writers';

const ACCOUNTS = 200;
/** It then holds a quarter of them. */
const CACHE_MB = 4;
const DAYS = { before: 8, measured: 4 };

/** Every row that belongs to a credential, on average. */
async function bytesPerPasscode(sql: Sql): Promise<number> {
  let total = 0;
  for (const table of ['credentials', 'templates', 'lessons', 'models', 'traces', 'enrolment_traces']) {
    const [{ bytes }] = await sql<
      { bytes: number }[]
    >`select sum(pg_column_size(t.*))::int as bytes from ${sql(table)} t`;
    total += bytes;
  }
  return total / ACCOUNTS;
}

/** The writers are always generated, since no corpus has this many recordings of one gesture. */
export async function measureSeasoned(): Promise<Figures> {
  const deployment = await Deployment.start({ env: { PARAPH_VERIFIER_CACHE_MB: String(CACHE_MB) } });
  const everybody =
    (times: number) =>
    (crowd: Crowd): Promise<LoadResult> =>
      saturate(crowd, times * ACCOUNTS);
  const [first, later] = [new Tally(deployment), new Tally(deployment)];
  try {
    await deployment.crowd.grow(ACCOUNTS, writersOf());
    for (const day of range(DAYS.before + DAYS.measured)) {
      progress(`  day ${day + 1}`);
      await deployment.site.advanceClock(DAY_MS);
      await deployment.checkpoint();
      if (day < DAYS.before) await everybody(REMEMBERED_SIGN_INS / DAYS.before)(deployment.crowd);
      else {
        await first.during(() => first.takeTurn(everybody(1)));
        await later.during(() => later.takeTurn(everybody(2)));
      }
    }
    return {
      ...first.figures('seasoned.first'),
      ...later.figures('seasoned.later'),
      bytesPerAccount: await bytesPerPasscode(deployment.sql),
    };
  } finally {
    await deployment.remove();
  }
}
