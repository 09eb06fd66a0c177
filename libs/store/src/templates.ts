import type { CaptureKind, MethodName, Purpose, Sensor } from '@paraph/contracts';
import { Repository } from './repository';

/** What is sealed for a credential. */
export interface TemplateRecord {
  template: unknown;
  text?: string;
  pinHash?: Uint8Array;
  /** The replay check's traces of the enrolment samples. */
  traces: Int8Array[];
}

export interface StoredTemplate {
  credentialId: string;
  personId: string;
  method: MethodName;
  purpose: Purpose;
  sensor: Sensor;
  kind: CaptureKind;
  version: number;
  format: number;
  updatedAt: Date;
  record: TemplateRecord;
}

type Row = Omit<StoredTemplate, 'record'> & { sealed: Buffer };

export class TemplatesRepository extends Repository {
  async add(credentialId: string, format: number, record: TemplateRecord): Promise<void> {
    await this.sql`
      insert into templates (credential_id, format, sealed, updated_at)
      values (${credentialId}, ${format}, ${this.vault.seal(`templates/${credentialId}`, record)}, ${new Date()})`;
  }

  async find(credentialId: string): Promise<StoredTemplate | undefined> {
    return (await this.findAll([credentialId])).at(0);
  }

  async findAll(credentialIds: string[]): Promise<StoredTemplate[]> {
    const rows = await this.sql<Row[]>`
      select credential_id, person_id, method, purpose, sensor, kind, version, format, updated_at, sealed
      from templates join credentials on id = credential_id where credential_id = any(${credentialIds}::uuid[])`;
    return rows.map(({ sealed, ...row }) => ({
      ...row,
      record: this.vault.open(`templates/${row.credentialId}`, sealed) as TemplateRecord,
    }));
  }

  /** Writes the next version, unless somebody else already has. */
  async replace({ credentialId, version, record }: StoredTemplate, template: unknown): Promise<boolean> {
    const sealed = this.vault.seal(`templates/${credentialId}`, { ...record, template });
    const { count } = await this.sql`
      update templates set version = version + 1, sealed = ${sealed}, updated_at = ${new Date()}
      where credential_id = ${credentialId} and version = ${version}`;
    return count > 0;
  }

  /** Ids are random, so the first few are a fair sample of the site, and a stable one. */
  async sampleIds({ method, sensor, kind }: StoredTemplate, count: number): Promise<string[]> {
    const rows = await this.sql<{ id: string }[]>`
      select id from credentials where active and method = ${method} and sensor = ${sensor} and kind = ${kind}
      order by id limit ${count}`;
    return rows.map(({ id }) => id);
  }
}
