import type { Method } from '@paraph/methods';
import { seededRandom } from '@paraph/signal';
import { range } from 'd3-array';
import type { Account } from './corpus';
import { OfflineSite } from './offline-site';
import { count } from './rates';
import type { Identification } from './report';

const DEEPEST_RANK = 10;
const MOST_PROBES = 2000;

/** Enrols every account on one site, and asks its index who wrote each of the owners' later takes. */
export async function identification(
  method: Method,
  accounts: Account[],
  options: { cold: boolean; onProgress: (share: number) => void },
): Promise<Identification> {
  options.onProgress(0);
  const site = new OfflineSite(method, { train: !options.cold });
  accounts.forEach(({ enroll, text }, index) => site.enrol(String(index), enroll, text));

  const all = accounts.flatMap(({ genuine, writer }, index) =>
    genuine.map((capture) => ({ id: String(index), writer, capture })),
  );
  const probes = seededRandom(12).shuffled(all).slice(0, MOST_PROBES);
  // Among all the accounts, the right one cannot be missed.
  const deepest = Math.min(DEEPEST_RANK, accounts.length - 1);
  const found: { owner: string; place: number }[] = [];
  for (const { id, writer, capture } of probes) {
    const place = (await site.candidates(capture, deepest)).indexOf(id);
    options.onProgress(found.push({ owner: writer, place: place < 0 ? Infinity : place }) / probes.length);
  }
  return {
    accounts: accounts.length,
    ranks: range(1, deepest + 1).map((rank) => ({
      rank,
      missed: count(found.map(({ owner, place }) => ({ owner, isError: place >= rank }))),
    })),
  };
}
