import type { Capture } from '@paraph/contracts';
import type { Method } from '@paraph/methods';
import { median } from 'd3-array';
import type { Account } from './corpus';
import { OfflineSite } from './offline-site';
import type { Fold } from './plan';
import { count } from './rates';
import type { Count, Weeks } from './report';
import { tradeOff, type Scored } from './trade-off';

const OWNER_TRIES = 3;
const IMPOSTOR_TRIES = { inAll: 20, daily: 5, afterSitting: 2 };
/** Where there are no forgeries, each of so many other writers of the same content gives a share of the tries. */
const RIVALS = 4;
/** How many of the owner's attempts a patient impostor waits through. */
const WATCHED_ATTEMPTS = 20;
/** By default the later error rate is taken after this many attempts from beyond the enrolment's sitting. */
const LATER_ATTEMPTS = 3;

interface Sitting {
  tries: number;
  accepted: boolean;
}

/** What became of one account. */
interface History {
  owner: string;
  sittings: Sitting[];
  /** Unset if there was nobody to attack it. */
  opened?: { whenNew: boolean; whenUsed: boolean; patiently: boolean; atAll: boolean };
  later: { owners: Scored[]; impostors: Scored[] };
}

/** One sitting a day. Someone whose tries all fail gets in another way, and confirms that those tries were theirs. */
async function useDaily(
  site: OfflineSite,
  id: string,
  attempts: Capture[],
  afterwards?: (day: number) => Promise<void>,
) {
  const sittings: Sitting[] = [];
  for (let next = 0, day = 1; next < attempts.length; day++) {
    const tried: Capture[] = [];
    let accepted = false;
    while (!accepted && next < attempts.length && tried.length < OWNER_TRIES) {
      tried.push(attempts[next]);
      accepted = await site.use(id, attempts[next++], day);
    }
    if (!accepted) await site.add(id, tried, day);
    sittings.push({ tries: tried.length, accepted });
    await afterwards?.(day);
  }
  return sittings;
}

async function breaksIn(site: OfflineSite, id: string, imitations: Capture[], firstDay: number): Promise<boolean> {
  for (const [n, capture] of imitations.entries()) {
    if (await site.use(id, capture, firstDay + Math.floor(n / IMPOSTOR_TRIES.daily))) return true;
  }
  return false;
}

/** Enrols the account four times over, so that no attack meets what another has left behind. */
async function live(site: OfflineSite, account: Account, imitations: Capture[], season: number): Promise<History> {
  const { enroll, genuine, text, writer: owner } = account;
  const [fresh, used, watched, seasoned] = ['fresh', 'used', 'watched', 'seasoned'];
  for (const id of [fresh, used, watched, seasoned]) site.enrol(id, enroll, text);

  const whenNew = await breaksIn(site, fresh, imitations, 1);
  const sittings = await useDaily(site, used, genuine);
  const whenUsed = await breaksIn(site, used, imitations, sittings.length + 1);

  let patiently = false;
  const left = [...imitations];
  await useDaily(site, watched, genuine.slice(0, WATCHED_ATTEMPTS), async (day) => {
    patiently ||= await breaksIn(site, watched, left.splice(0, IMPOSTOR_TRIES.afterSitting), day);
  });

  await useDaily(site, seasoned, genuine.slice(0, season));
  const scored = async (captures: Capture[]): Promise<Scored[]> => {
    const scores = [];
    for (const capture of captures) {
      const [verdict] = await site.verify([seasoned], capture);
      scores.push({ owner, score: verdict?.informedScore ?? -Infinity });
    }
    return scores;
  };
  return {
    owner,
    sittings,
    opened: imitations.length ? { whenNew, whenUsed, patiently, atAll: whenNew || whenUsed || patiently } : undefined,
    later: { owners: await scored(genuine.slice(season)), impostors: await scored(imitations) },
  };
}

const rivalsOf = (account: Account, all: Account[]): Capture[] =>
  all
    .filter(({ content, writer }) => content === account.content && writer !== account.writer)
    .slice(0, RIVALS)
    .flatMap(({ genuine }) => genuine.slice(0, IMPOSTOR_TRIES.inAll / RIVALS));

/** Leaves at least half of the attempts from later sittings to be scored. */
function usualSeason(accounts: Account[]): number {
  const seasonOf = ({ inFirstSitting = 0, genuine }: Account): number =>
    inFirstSitting + Math.min(LATER_ATTEMPTS, (genuine.length - inFirstSitting) / 2);
  return Math.floor(median(accounts, seasonOf) ?? 0);
}

const countIfAny = (trials: { owner: string; isError: boolean }[]): Count | null =>
  trials.length ? count(trials) : null;

/** Plays weeks of use and attack at a shared device, on the accounts that were recorded in several sittings. */
export async function weeks(
  method: Method,
  all: Account[],
  folds: Fold[],
  options: { cold: boolean; season?: number; tries?: number; onProgress: (share: number) => void },
): Promise<Weeks | null> {
  const playable = all.filter(({ inFirstSitting }) => inFirstSitting !== undefined);
  if (!playable.length) return null;
  const season = options.season ?? usualSeason(playable);
  const hasForgeries = playable.some(({ forgery }) => forgery.length);

  const histories: History[] = [];
  for (const { accounts, cohort } of folds) {
    const site = new OfflineSite(method, { train: !options.cold, tries: options.tries });
    for (const { enroll, text } of cohort) site.addToCohort(enroll, text);
    for (const account of accounts.filter((each) => playable.includes(each))) {
      const imitations = hasForgeries ? account.forgery.slice(0, IMPOSTOR_TRIES.inAll) : rivalsOf(account, all);
      options.onProgress(histories.push(await live(site, account, imitations, season)) / playable.length);
    }
  }

  const sittings = histories.flatMap(({ owner, sittings }) => sittings.map((sitting) => ({ owner, ...sitting })));
  // An owner's recordings may run out before their last sitting has had all its tries.
  const finished = sittings.filter(({ accepted, tries }) => accepted || tries === OWNER_TRIES);
  const opened = (when: keyof NonNullable<History['opened']>): Count | null =>
    countIfAny(histories.flatMap(({ owner, opened }) => (opened ? { owner, isError: opened[when] } : [])));
  const owners = histories.flatMap(({ later }) => later.owners);
  const impostors = histories.flatMap(({ later }) => later.impostors);
  return {
    retried: count(sittings.map(({ owner, tries, accepted }) => ({ owner, isError: tries > 1 || !accepted }))),
    turnedAway: countIfAny(finished.map(({ owner, accepted }) => ({ owner, isError: !accepted }))),
    attack: impostors.length ? (hasForgeries ? 'forgery' : 'known') : null,
    openedNew: opened('whenNew'),
    openedUsed: opened('whenUsed'),
    openedPatiently: opened('patiently'),
    openedAtAll: opened('atAll'),
    laterEqualError: owners.length && impostors.length ? tradeOff(owners, impostors).equalError : null,
    season,
  };
}
