import { Injectable } from '@nestjs/common';
import type { Output } from '@paraph/contracts';
import { SHARED_TRIES, TRIES_REGAINED } from '@paraph/methods';
import { AttemptsRepository, SharedTriesRepository, type Person, type Write } from '@paraph/store';
import { closedAfter } from './rules';

const SHARED_GESTURE = 'shared-gesture';

/** Someone who gets in another way after this many misses in a row probably writes differently by now. */
const DRIFT_MISSES = 3;

/**
 * What stands against one person: their runs of failures, which are kept by name, and their budget of tries for a
 * gesture at shared devices. Only near misses spend the budget, so it must never show in what a client is told.
 */
@Injectable()
export class Failures {
  constructor(
    private readonly attempts: AttemptsRepository,
    private readonly sharedTries: SharedTriesRepository,
  ) {}

  async describe({ id, username }: Person): Promise<Output<'getAccount'>['failures']> {
    const [runs, spent] = await Promise.all([this.attempts.failuresOf(username), this.sharedTries.spentBy(id)]);
    const isSpent = spent >= SHARED_TRIES;
    const unlisted = isSpent && !runs.some(({ way }) => way === SHARED_GESTURE);
    return [...runs, ...(unlisted ? [{ way: SHARED_GESTURE, count: spent }] : [])].map(({ way, count }) => ({
      way,
      count,
      closed: count >= closedAfter(way) || (isSpent && way === SHARED_GESTURE),
    }));
  }

  async suggestDrift({ username }: Person): Promise<boolean> {
    const runs = await this.attempts.failuresOf(username);
    return runs.some(({ way, count }) => ['personal-gesture', SHARED_GESTURE].includes(way) && count >= DRIFT_MISSES);
  }

  /** A try is taken before the gesture is checked, so that parallel attempts cannot outrun the budget. */
  async takeSharedTry({ id }: Person): Promise<'taken' | 'last' | 'none'> {
    const spent = await this.sharedTries.take(id, SHARED_TRIES);
    if (!spent) return 'none';
    return spent === SHARED_TRIES ? 'last' : 'taken';
  }

  /** For anything but a near miss. A passcode that matched `regains` earlier tries too. */
  returnSharedTry({ id }: Person, { regains = false } = {}): Write {
    return this.sharedTries.giveBack(id, 1 + (regains ? TRIES_REGAINED : 0));
  }

  reopenSharedGestures({ id, username }: Person): Write[] {
    return [this.sharedTries.refill(id), this.attempts.clear(username, [SHARED_GESTURE, 'shared-code'])];
  }

  /** For an authenticator whose credential has changed: failures against the old one say nothing about the new. */
  forget({ username }: Person, way: string): Write {
    return this.attempts.clear(username, [`personal-${way}`, `shared-${way}`]);
  }

  reopenAll({ id, username }: Person): Write[] {
    return [this.sharedTries.refill(id), this.attempts.clear(username)];
  }
}
