import { sum } from '@paraph/signal';
import postgres from 'postgres';
import { TestSite } from '../test/site/site';
import { Crowd } from './crowd';
import { bytesPerPasscode, untilTrained } from './deployment';
import { saturate } from './load';
import { cpuMs } from './processes';
import { progress, type Figures } from './timing';
import type { Writer } from './writers';

const ACCOUNTS = 100;
const DAY_MS = 24 * 3600_000;
/** By then every account holds all the lessons that it can, and the code is compiled. */
const WARM_UP_DAYS = 6;
const MEASURED_DAYS = 3;

/** What a day's first sign-in costs, from which an account learns, beside a later one. Training counts too. */
export async function measureLearning(writerOf: (account: number) => Writer): Promise<Figures> {
  const site = await TestSite.start({ parts: 'real' });
  const sql = postgres(site.servers?.postgres.url ?? '', { max: 1 });
  const crowd = new Crowd(site);
  const used = async (): Promise<number[]> => {
    const [{ bytes }] = await sql<{ bytes: number }[]>`select (pg_current_wal_insert_lsn() - '0/0')::float8 as bytes`;
    return [sum(Object.values(await cpuMs(site))), bytes];
  };
  const figures: Figures = {};
  try {
    await crowd.grow(ACCOUNTS, writerOf);
    await untilTrained(sql);
    for (let day = 1; day <= WARM_UP_DAYS + MEASURED_DAYS; day++) {
      progress(`  day ${day}`);
      await site.advanceClock(DAY_MS);
      for (const turn of ['first', 'second', 'third']) {
        const before = await used();
        await saturate(crowd, ACCOUNTS);
        await untilTrained(sql);
        const after = await used();
        if (day <= WARM_UP_DAYS) continue;
        [`${turn}SignInCpuMs`, `${turn}SignInLogBytes`].forEach((key, i) => {
          figures[key] = (key in figures ? figures[key] : 0) + (after[i] - before[i]) / (ACCOUNTS * MEASURED_DAYS);
        });
      }
    }
    return { ...figures, bytesPerLearntAccount: await bytesPerPasscode(sql) };
  } finally {
    await Promise.all([crowd.close(), sql.end()]);
    await site.remove();
  }
}
