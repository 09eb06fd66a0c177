import { Injectable } from '@nestjs/common';
import type { Message, Reply } from '@paraph/contracts';
import { bestAccepted, isLessonDue, outcomeOf } from '@paraph/methods';
import type { Trace } from '@paraph/service';
import { Vault } from '@paraph/store';
import { Lessons } from './lessons';
import { Matchers } from './matchers';
import { MirrorHints } from './mirror-hints';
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
    private readonly mirrors: MirrorHints,
  ) {}

  async verify(
    { claims, personId, purpose, strictness, sharedDevice, learnUntil }: Message<'verifier.verify'>,
    trace: Trace,
  ): Promise<Reply<'verifier.verify'>> {
    const judged = [];
    for (const { credential: ref, method, signal, asked, pin } of claims) {
      const [credential] = await Promise.all([
        ref && this.matchers.open(ref),
        ref && personId && purpose !== 'id' && this.replays.preload({ personId, method }),
      ]);
      if (!credential || !pinMatches(this.vault, credential.stored, pin)) return { outcome: 'mismatch' };
      const mayLearn = isLessonDue(Date.now() - credential.stored.updatedAt.getTime());
      judged.push({ credential, signal, match: credential.match(signal, asked, { mayLearn }) });
    }
    const matches = judged.map(({ match }) => match);
    const outcome = outcomeOf(matches, { purpose, strictness, sharedDevice });
    if (outcome !== 'accepted') {
      this.mirrors.consider(judged[0], purpose, trace);
      return { outcome };
    }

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
  async confirm(
    { signal, candidates, allowTies }: Message<'verifier.confirm'>,
    trace: Trace,
  ): Promise<Reply<'verifier.confirm'>> {
    const opened = await Promise.all(candidates.map((ref) => this.matchers.open(ref)));
    const judged = opened.flatMap((credential) =>
      credential ? { credential, signal, match: credential.match(signal) } : [],
    );
    const matches = new Map(judged.map(({ credential, match }) => [credential.stored.credentialId, match]));
    const credentialId = bestAccepted(matches, { allowTies });
    // Ties are allowed when a new ID is checked against the others, where finding nobody is no refusal.
    if (!credentialId && !allowTies && judged.length) this.mirrors.consider(judged[0], 'id', trace);
    return { credentialId };
  }
}
