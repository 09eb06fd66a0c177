import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { mayUpdate, type Match } from '@paraph/methods';
import { Bus, log } from '@paraph/service';
import { TemplatesRepository, type StoredTemplate } from '@paraph/store';
import { methodOf, type OpenCredential } from './matchers';

const DAY_MS = 24 * 3600_000;

@Injectable()
export class TemplateUpdates {
  constructor(
    private readonly templates: TemplatesRepository,
    private readonly bus: Bus,
  ) {}

  /** Learns from a confident sign-in, at most once a day, after the verdict has gone. */
  offer({ stored, method }: OpenCredential, signal: unknown, match: Match): void {
    if (!method.update || Date.now() - stored.updatedAt.getTime() < DAY_MS || !mayUpdate(match, stored.purpose)) return;
    const learn = async (): Promise<void> => {
      const whole = await this.templates.find(stored.credentialId);
      if (whole?.version !== stored.version) return;
      const template = method.update?.(whole.record.template, signal);
      if (template) await this.save(whole, template);
    };
    learn().catch((err: unknown) => log.warn({ err }, 'A template was not updated'));
  }

  /** Rebuilds a template from its pinned enrolment samples, and so forgets all that it has learnt since. */
  async rollBack(credentialId: string): Promise<void> {
    const stored = await this.templates.find(credentialId);
    if (!stored) throw new Problem('not-found', 'There is no such gesture');
    const { purpose, record } = stored;
    const method = methodOf(stored);
    const { template } = method.enrol(method.samplesOf(record.template), { purpose, text: record.text });
    if (!(await this.save(stored, template))) await this.rollBack(credentialId);
  }

  private async save(stored: StoredTemplate, template: unknown): Promise<boolean> {
    const saved = await this.templates.replace(stored, template);
    if (saved) this.bus.emit('template.updated', { credentialId: stored.credentialId });
    return saved;
  }
}
