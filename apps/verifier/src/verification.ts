import { Injectable } from '@nestjs/common';
import type { Message, Reply } from '@paraph/contracts';
import { bestAccepted, outcomeOf, type Match } from '@paraph/methods';
import { Vault } from '@paraph/store';
import { Lessons } from './lessons';
import { Matchers } from './matchers';
import { ReplayGuard } from './replay-guard';
import { pinMatches } from './typed-pin';

/** Scores stay here: only verdicts leave. */
@Injectable()
export class Verification {
  constructor(
    private readonly vault: Vault,
    private readonly matchers: Matchers,
    private readonly replays: ReplayGuard,
    private readonly lessons: Lessons,
  ) {}

  async verify({
    claims,
    purpose,
    strictness,
    sharedDevice,
    learnUntil,
  }: Message<'verifier.verify'>): Promise<Reply<'verifier.verify'>> {
    const judged = [];
    for (const { credential: ref, signal, asked, pin } of claims) {
      const credential = ref && (await this.matchers.open(ref));
      if (!credential || !pinMatches(this.vault, credential.stored, pin)) return { outcome: 'mismatch' };
      judged.push({ credential, signal, match: credential.match(signal, asked) });
    }
    const matches = judged.map(({ match }) => match);
    const outcome = outcomeOf(matches, { purpose, strictness, sharedDevice });
    if (outcome !== 'accepted') return { outcome };

    // An ID is no secret, and its traces would push the passcode's out of the person's memory.
    for (const { credential, signal } of purpose === 'id' ? [] : judged) {
      if (!(await this.replays.admit(credential, signal))) return { outcome: 'replay' };
    }
    if (Date.now() < learnUntil) {
      for (const { credential, match } of judged) await this.lessons.learnFromSignIn(credential, match);
    }
    return { outcome: 'accepted' };
  }

  /** Which of the identifier's candidates wrote an ID, if any did. */
  async confirm({ signal, candidates, allowTies }: Message<'verifier.confirm'>): Promise<Reply<'verifier.confirm'>> {
    const matches = new Map<string, Match>();
    for (const credential of await Promise.all(candidates.map((ref) => this.matchers.open(ref)))) {
      if (credential) matches.set(credential.stored.credentialId, credential.match(signal));
    }
    return { credentialId: bestAccepted(matches, { allowTies }) };
  }
}
