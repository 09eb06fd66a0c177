import type { Capture } from '@paraph/contracts';
import { seededRandom, type Random } from '@paraph/signal';
import { group, groups, rollup, sort } from 'd3-array';
import type { Account } from './corpus';
import type { Attack } from './report';

export interface Trial {
  account: Account;
  kind: 'owner' | Attack;
  capture: Capture;
  /** The impostor, where the corpus names one. */
  attacker?: string;
}

/** One site: its accounts are tried, and its cohort is all that training sees of other people. */
export interface Fold {
  accounts: Account[];
  cohort: Account[];
  trials: Trial[];
}

/** With fewer writers, a half would have nobody to attack its accounts. */
export const FEWEST_WRITERS_FOR_COHORT = 4;

/** Keeps the training of each account from growing with the corpus. */
const LARGEST_COHORT = 200;

const FEWEST_TRIALS_PER_ACCOUNT = 10;

/** How many attempts are looked at for each that is wanted. The rest are the owner's own, or of the wrong content. */
const SEARCH_FACTOR = 5;

type Test = (account: Account) => boolean;

/** Two tests that split the accounts in halves, which share no writer, or no content. */
function halves(accounts: Pick<Account, 'writer' | 'content'>[], key: 'writer' | 'content') {
  const places = new Map(sort(new Set(accounts.map((account) => account[key]))).map((value, place) => [value, place]));
  return [0, 1].map((half) => (account: (typeof accounts)[number]) => (places.get(account[key]) ?? 0) % 2 === half);
}

function trialsOn(accounts: Account[], attackers: Account[], perAccount: number, random: Random): Trial[] {
  const attempts = random.shuffled(
    attackers.flatMap((source) => [...source.enroll, ...source.genuine].map((capture) => ({ source, capture }))),
  );
  const byContent = group(attempts, ({ source }) => source.content);

  const attacksOn = (account: Account, kind: 'guess' | 'known'): Trial[] => {
    const pool = kind === 'known' ? (byContent.get(account.content) ?? []) : attempts;
    const start = random.below(pool.length);
    const trials: Trial[] = [];
    for (let i = 0; i < Math.min(pool.length, SEARCH_FACTOR * perAccount) && trials.length < perAccount; i++) {
      const { source, capture } = pool[(start + i) % pool.length];
      if (source.writer === account.writer || (kind === 'guess' && source.content === account.content)) continue;
      trials.push({ account, kind, capture, attacker: source.writer });
    }
    return trials;
  };
  const ownTakes = (account: Account, kind: 'owner' | 'forgery', captures: Capture[]): Trial[] =>
    random
      .shuffled(captures)
      .slice(0, perAccount)
      .map((capture) => ({ account, kind, capture }));

  return accounts.flatMap((account) => [
    ...ownTakes(account, 'owner', account.genuine),
    ...attacksOn(account, 'guess'),
    ...attacksOn(account, 'known'),
    ...ownTakes(account, 'forgery', account.forgery),
  ]);
}

/**
 * Each half of the writers is in turn the accounts and the cohort, so that no model is trained on its attackers.
 * Where people share contents, the cohort has other contents too, as it would on a site whose passcodes are secret.
 */
export function plan(all: Account[], { trials, cold }: { trials: number; cold: boolean }): Fold[] {
  const random = seededRandom(9);
  const perAccount = Math.max(FEWEST_TRIALS_PER_ACCOUNT, Math.ceil(trials / all.length));
  if (cold) return [{ accounts: all, cohort: [], trials: trialsOn(all, all, perAccount, random) }];

  const contents = new Set(all.map(({ content }) => content)).size;
  const contentsShared = contents > 1 && contents < all.length;
  const byContents: Test[] = contentsShared ? halves(all, 'content') : [() => true];
  return halves(all, 'writer').flatMap((byWriter) =>
    byContents.map((byContent) => {
      const accounts = all.filter((account) => byWriter(account) && byContent(account));
      const others = all.filter((account) => !byWriter(account) && !(contentsShared && byContent(account)));
      return {
        accounts,
        cohort: random.shuffled(others).slice(0, LARGEST_COHORT),
        trials: trialsOn(accounts, all.filter(byWriter), perAccount, random),
      };
    }),
  );
}

/** A part of a plan, of at most so many accounts and about so many trials of each kind, spread over the writers. */
export function sampleOf(folds: Fold[], most: { accounts: number; trials: number }): Fold[] {
  const random = seededRandom(10);
  const byWriter = groups(random.shuffled(folds.flatMap(({ accounts }) => accounts)), ({ writer }) => writer);
  const turns = byWriter.flatMap(([, own]) => own.map((account, turn) => ({ account, turn })));
  const chosen = new Set(
    sort(turns, ({ turn }) => turn)
      .slice(0, most.accounts)
      .map(({ account }) => account),
  );
  const perAccount = Math.ceil(most.trials / chosen.size);

  return folds.map(({ accounts, cohort, trials }) => {
    const kept = rollup(
      trials.filter(({ account }) => chosen.has(account)),
      (alike) => alike.slice(0, perAccount),
      ({ account }) => account,
      ({ kind }) => kind,
    );
    return {
      accounts: accounts.filter((account) => chosen.has(account)),
      cohort,
      trials: [...kept.values()].flatMap((byKind) => [...byKind.values()].flat()),
    };
  });
}
