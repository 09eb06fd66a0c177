import { Injectable } from '@nestjs/common';
import type { Message } from '@paraph/contracts';
import { confirmedLessons, lessonsOfSignIn, methodNamed, type Finding } from '@paraph/methods';
import { Bus, log } from '@paraph/service';
import { TemplatesRepository } from '@paraph/store';
import { Matchers, type OpenCredential } from './matchers';
import { ReplayGuard } from './replay-guard';
import { Templates } from './templates';

/** How accounts learn, and forget. A lesson is stored before the reply goes, so the very next attempt meets it. */
@Injectable()
export class Lessons {
  constructor(
    private readonly repository: TemplatesRepository,
    private readonly templates: Templates,
    private readonly matchers: Matchers,
    private readonly replays: ReplayGuard,
    private readonly bus: Bus,
  ) {}

  /** The sign-in stands even if its lesson cannot be stored. */
  async learnFromSignIn(credential: OpenCredential, finding: Finding): Promise<void> {
    const { purpose, updatedAt } = credential.stored;
    const lessons = lessonsOfSignIn(finding, purpose, Date.now() - updatedAt.getTime());
    await this.save(credential, lessons).catch((err: unknown) => log.warn({ err }, 'A sign-in was not learnt'));
  }

  /** Learns from refused tries that their owner has confirmed. */
  async learnConfirmed({ credential: ref, signals }: Message<'verifier.learn'>): Promise<void> {
    const credential = await this.matchers.open(ref);
    if (!credential) return;
    const lessons = [];
    for (const { signal, lesson } of confirmedLessons(credential.method, credential.match, signals)) {
      if (await this.replays.admit(credential, signal)) lessons.push(lesson);
    }
    await this.save(credential, lessons);
  }

  /** Rebuilds a template from its pinned enrolment samples, and forgets all that it has learnt since. */
  async rollBack(credentialId: string): Promise<void> {
    const stored = await this.templates.get(credentialId);
    const { purpose, record } = stored;
    const method = methodNamed(stored.method);
    const { template } = method.enrol(method.samplesOf(record.template), { purpose, text: record.text });
    if (!(await this.repository.replace(stored, template))) return this.rollBack(credentialId);
    this.bus.emit('template.updated', { credentialId });
  }

  /** Stops if the template has changed since it was opened, for the lessons were measured against what it was. */
  private async save({ stored, method }: OpenCredential, lessons: unknown[]): Promise<void> {
    if (!method.learning) return;
    const { credentialId, version, nextSequence } = stored;
    for (const [n, lesson] of lessons.entries()) {
      const place = { credentialId, version: version + n, nextSequence: nextSequence + n };
      const saved = await this.repository.addLesson(place, lesson, method.learning.capacity);
      this.matchers.forget(credentialId);
      if (!saved) return;
    }
  }
}
