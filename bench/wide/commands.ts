import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { startServers } from '../../test/site/servers';
import { TestSite } from '../../test/site/site';
import { Crowd } from '../crowd';
import { onceMs, range, typicalMs, type Figures } from '../timing';
import { writersOf } from '../writers';
import { runCommand } from './run-command';

function csvOf(person: number, n: number, durationMs: number): string {
  const { t, x, y, z } = syntheticWriter(person, { kind: 'air', durationMs, rateHz: 100 }).sample(n);
  return ['t (ms),x (mm),y (mm),z (mm)', ...t.map((time, i) => [time, x[i], y[i], z[i]].join())].join('\n');
}

/** Whole commands, from launch to exit: on a recording of 5 s, a corpus of 10 people and a site of 100. */
export async function measureCommands(): Promise<Figures> {
  const [site, empty] = await Promise.all([TestSite.start({ parts: 'real' }), startServers()]);
  const at = (name: string): string => join(site.dataFolder, name);
  const run = (args: string[], env?: NodeJS.ProcessEnv) => runCommand(site, args, { env });
  try {
    await writeFile(at('take.csv'), csvOf(0, 0, 5000));
    for (const person of range(10)) {
      await mkdir(at(`corpus/${person}`), { recursive: true });
      for (const n of range(10)) await writeFile(at(`corpus/${person}/${n}.csv`), csvOf(person, n, 6000));
    }
    const crowd = new Crowd(site);
    await crowd.grow(100, writersOf()).finally(() => crowd.close());
    await site.stopAll();
    return {
      helpMs: await typicalMs(range(6), () => run(['--help'])),
      convertMs: await typicalMs(range(6), () => run(['convert', at('take.csv')])),
      evalMs: await onceMs(() => run(['eval', at('corpus'), '--out', at('report')])),
      backupMs: await onceMs(() => run(['backup', at('backup')])),
      restoreMs: await onceMs(() => run(['restore', at('backup')], { DATABASE_URL: empty.postgres.url })),
    };
  } finally {
    await Promise.all([site.remove(), empty.nats.remove(), empty.postgres.remove()]);
  }
}
