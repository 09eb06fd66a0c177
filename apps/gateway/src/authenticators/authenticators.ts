import { Inject, Injectable } from '@nestjs/common';
import { PeopleRepository, type Person } from '@paraph/store';
import type { VouchedAccount } from '../assurance/vouching';
import type { Authenticator } from './authenticator';
import { BadgesService } from './badge/badges.service';

export const REGISTERED = Symbol('registered authenticators');

/** Asks every registered authenticator at once. */
@Injectable()
export class Authenticators {
  constructor(
    @Inject(REGISTERED) private readonly all: Authenticator[],
    private readonly people: PeopleRepository,
    private readonly badges: BadgesService,
  ) {}

  /** Whether the person has something to sign in with on a known device. */
  async canSignIn(person: Person): Promise<boolean> {
    const signingIn = this.all.filter((authenticator) => 'claimOf' in authenticator);
    return (await Promise.all(signingIn.map((authenticator) => authenticator.isHeldBy(person)))).includes(true);
  }

  async accountOf(person: Person): Promise<VouchedAccount> {
    return { ...person, isClaimed: await this.people.hasWayIn(person.id) };
  }

  /** Their door card stays, as their username does. */
  async withdrawAll(personId: string, actor: string): Promise<void> {
    await this.badges.revoke([personId], 'qr', actor);
    for (const authenticator of this.all) await authenticator.withdraw(personId, actor);
  }
}
