import { availableParallelism } from 'node:os';
import { hash } from '@node-rs/argon2';
import { range } from './timing';

const HASHES_PER_CORE = 250;

/** The CPU time of one bare Argon2id hash at OWASP's setting, with every core busy, as they are in a rush. */
export async function argon2CpuMs(): Promise<number> {
  const [cores, before] = [availableParallelism(), process.cpuUsage()];
  const hashInTurn = async (): Promise<void> => {
    for (let n = 0; n < HASHES_PER_CORE; n++)
      await hash('a password', { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 });
  };
  await Promise.all(range(cores).map(hashInTurn));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / (cores * HASHES_PER_CORE);
}
