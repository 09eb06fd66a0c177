import { sum } from '@paraph/signal';
import type { Crowd } from './crowd';
import type { Deployment } from './deployment';
import { waitedMs, type LoadResult } from './load';
import { cpuMs } from './processes';
import type { Figures } from './timing';

/** Adds up what one kind of sign-in costs a deployment, over several turns. */
export class Tally {
  private readonly answers: LoadResult['answers'] = [];
  private readonly cpuMs: Record<string, number> = {};
  private elapsedMs = 0;
  private logBytes = 0;

  constructor(private readonly deployment: Deployment) {}

  /** Counts all CPU time and write-ahead log until `work` ends. */
  async during(work: () => Promise<void>): Promise<void> {
    const { deployment } = this;
    const [logBefore, cpuBefore] = [await deployment.logBytes(), cpuMs(deployment.site)];
    await work();
    for (const [name, ms] of Object.entries(cpuMs(deployment.site)))
      this.cpuMs[name] = (name in this.cpuMs ? this.cpuMs[name] : 0) + ms - cpuBefore[name];
    this.logBytes += (await deployment.logBytes()) - logBefore;
  }

  /** It waits for any training that these sign-ins cause, so that its cost is counted, however late it runs. */
  async takeTurn(load: (crowd: Crowd) => Promise<LoadResult>): Promise<void> {
    const { elapsedMs, answers } = await load(this.deployment.crowd);
    await this.deployment.untilTrained();
    this.elapsedMs += elapsedMs;
    this.answers.push(...answers);
  }

  /** The rate counts only accepted sign-ins, and the costs are for an attempt, refused or not. Each key begins with `name`. */
  figures(name: string): Figures {
    const count = (wanted: string): number => this.answers.filter(({ outcome }) => outcome === wanted).length;
    const [attempts, accepted, refused] = [this.answers.length, count('accepted'), count('no-match')];
    const figures = [
      ['perSecond', (1000 * accepted) / this.elapsedMs],
      ['cpuMs', sum(Object.values(this.cpuMs)) / attempts],
      ['logBytes', this.logBytes / attempts],
      ['p50Ms', waitedMs(this.answers, 0.5)],
      ['p99Ms', waitedMs(this.answers, 0.99)],
      ['accepted', accepted],
      ['refused', refused],
      ['failed', attempts - accepted - refused],
      ...Object.entries(this.cpuMs).map(([process, ms]) => [`${process}CpuMs`, ms / attempts] as const),
    ] as const;
    return Object.fromEntries(figures.map(([key, value]) => [`${name}.${key}`, value]));
  }
}
