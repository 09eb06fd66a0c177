import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { methodNamed } from '@paraph/methods';
import { TemplatesRepository, type TemplateWithLessons } from '@paraph/store';

/** Reads templates in their method's present format. One of the format before is upgraded when it is first read. */
@Injectable()
export class Templates {
  constructor(private readonly repository: TemplatesRepository) {}

  async find(credentialId: string): Promise<TemplateWithLessons | undefined> {
    const stored = await this.repository.findWithLessons(credentialId);
    if (!stored) return undefined;
    const method = methodNamed(stored.method);
    if (stored.format === method.format) return stored;
    if (stored.format !== method.format - 1 || !method.upgrade)
      throw new Error(`Template ${credentialId} has format ${stored.format}, which this version cannot read`);

    const { template, lessons } = method.upgrade(stored.record.template);
    const record = { ...stored.record, template };
    const upgraded = { ...stored, format: method.format, record, lessons, nextSequence: lessons.length };
    await this.repository.saveUpgraded(upgraded);
    return upgraded;
  }

  async get(credentialId: string): Promise<TemplateWithLessons> {
    const stored = await this.find(credentialId);
    if (!stored) throw new Problem('not-found', 'There is no such gesture');
    return stored;
  }
}
