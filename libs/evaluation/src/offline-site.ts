import { Problem, type Capture, type Purpose } from '@paraph/contracts';
import {
  accepts,
  bestAccepted,
  confirmedLessons,
  lessonsOfSignIn,
  normalise,
  outcomeOf,
  SHARED_TRIES,
  taught,
  TRIES_REGAINED,
  type Gallery,
  type Match,
  type Matcher,
  type Method,
  type Writer,
} from '@paraph/methods';

interface Account {
  template: unknown;
  purpose: Purpose;
  lessons: unknown[];
  /** The day of the latest lesson, counted from the enrolment. */
  learntOnDay: number;
  spentTries: number;
  model?: unknown;
  matcher?: Matcher<unknown>;
}

const DAY_MS = 24 * 3600_000;

export interface Verdict extends Match {
  /** At the standard strictness. */
  accepted: boolean;
  acceptedWhenStrict: boolean;
}

const verdictOn = (match: Match, purpose: Purpose): Verdict => ({
  score: match.score,
  informedScore: match.informedScore,
  accepted: accepts(match, purpose, 'standard'),
  acceptedWhenStrict: accepts(match, purpose, 'strict'),
});

/** A site held in memory, for measuring a method with no server. It trains on demand, and learns only in `use` and `add`. */
export class OfflineSite {
  private readonly cohort: Writer<unknown>[] = [];
  private readonly accounts = new Map<string, Account>();
  private siteModel?: Promise<unknown>;
  private gallery?: Promise<Gallery<unknown>>;

  constructor(
    private readonly method: Method,
    private readonly options: { train: boolean; tries?: number },
  ) {}

  addToCohort(captures: Capture[], text?: string): void {
    const samples = this.usable(captures);
    if (samples.length) this.cohort.push({ samples, text });
  }

  /** Says whether the enrolment gate would let the account in. It is kept either way, if any sample is usable. */
  enrol(id: string, captures: Capture[], text?: string): boolean {
    const samples = this.usable(captures);
    if (!samples.length) return false;
    const purpose = this.method.uses.code && new Set(text).size === 10 ? 'code' : 'passcode';
    const { template, refusal } = this.method.enrol(samples, { purpose, text });
    this.accounts.set(id, { template, purpose, lessons: [], learntOnDay: 0, spentTries: 0 });
    this.gallery = undefined;
    return !refusal && samples.length === captures.length;
  }

  /** One verdict for each account; none where the capture, or the account's whole enrolment, was unusable. */
  async verify(ids: string[], capture: Capture, asked?: string): Promise<(Verdict | undefined)[]> {
    const probe = this.usable([capture]).at(0);
    const verdicts = [];
    for (const id of ids) {
      const account = this.accounts.get(id);
      const match = account && probe !== undefined && (await this.matcherOf(account))(probe, asked);
      verdicts.push(match ? verdictOn(match, account.purpose) : undefined);
    }
    return verdicts;
  }

  /** Whether a gesture alone gets in at a shared device of a default pool, `day` days after the enrolment. */
  async use(id: string, capture: Capture, day: number): Promise<boolean> {
    const [account, probe] = [this.accounts.get(id), this.usable([capture]).at(0)];
    if (!account || probe === undefined || account.spentTries >= (this.options.tries ?? SHARED_TRIES)) return false;
    const match = (await this.matcherOf(account))(probe);
    const outcome = outcomeOf([match], { purpose: account.purpose, strictness: 'standard', sharedDevice: true });
    if (outcome === 'near-miss') account.spentTries++;
    if (outcome !== 'accepted') return false;
    account.spentTries = Math.max(0, account.spentTries - TRIES_REGAINED);
    this.learn(account, lessonsOfSignIn(match, account.purpose, (day - account.learntOnDay) * DAY_MS), day);
    return true;
  }

  /** The owner got in by a stronger proof, which reopens their tries, and confirmed that these refused ones were theirs. */
  async add(id: string, captures: Capture[], day: number): Promise<void> {
    const account = this.accounts.get(id);
    if (!account) return;
    account.spentTries = 0;
    const confirmed = confirmedLessons(this.method, await this.matcherOf(account), this.usable(captures));
    this.learn(
      account,
      confirmed.map(({ lesson }) => lesson),
      day,
    );
  }

  /** The index's likeliest accounts, best first, before any is verified. */
  async candidates(capture: Capture, count: number): Promise<string[]> {
    const probe = this.usable([capture]).at(0);
    return probe === undefined ? [] : (await this.loadGallery())(probe, count);
  }

  async identify(capture: Capture, count: number): Promise<{ candidates: string[]; account?: string }> {
    const probe = this.usable([capture]).at(0);
    if (probe === undefined) return { candidates: [] };
    const gallery = await this.loadGallery();
    const matches = new Map<string, Match>();
    for (const id of gallery(probe, count, true)) {
      const account = this.accounts.get(id);
      if (account) matches.set(id, (await this.matcherOf(account, this.othersThan(account)))(probe));
    }
    return { candidates: gallery(probe, count), account: bestAccepted(matches) };
  }

  private learn(account: Account, lessons: unknown[], day: number): void {
    if (!lessons.length) return;
    account.lessons.push(...lessons);
    account.learntOnDay = day;
    account.matcher = undefined;
  }

  private usable(captures: Capture[]): unknown[] {
    return captures.flatMap((capture) => {
      try {
        return [normalise(this.method, capture)];
      } catch (error) {
        if (error instanceof Problem) return [];
        throw error;
      }
    });
  }

  private othersThan(account: Account): () => Writer<unknown>[] {
    return () =>
      [...this.accounts.values()]
        .filter((other) => other !== account)
        .map(({ template }) => ({ samples: this.method.samplesOf(template) }));
  }

  private async matcherOf(account: Account, neighbours = (): Writer<unknown>[] => []): Promise<Matcher<unknown>> {
    const { method, cohort, options } = this;
    const siteModel = options.train
      ? await (this.siteModel ??= method.trainSite?.(cohort, () => undefined))
      : undefined;
    if (account.matcher) return account.matcher;
    if (options.train) account.model ??= method.train?.(account.template, [...cohort, ...neighbours()]);
    const template = taught(method, account.template, account.lessons);
    return (account.matcher = method.matcher(template, { model: account.model, siteModel }));
  }

  private loadGallery(): Promise<Gallery<unknown>> {
    if (!this.method.gallery) throw new Problem('bad-request', `The ${this.method.name} method does not identify`);
    return (this.gallery ??= this.method.gallery(
      new Map([...this.accounts].map(([id, { template }]) => [id, template])),
      this.options,
    ));
  }
}
