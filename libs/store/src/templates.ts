import type { CaptureKind, MethodName, Purpose, Sensor } from '@paraph/contracts';
import { Repository } from './repository';

/** What is sealed for a credential. */
export interface TemplateRecord {
  template: unknown;
  text?: string;
  pinHash?: Uint8Array;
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

export interface TemplateWithLessons extends StoredTemplate {
  /** Oldest first. */
  lessons: unknown[];
  /** The number that the next lesson takes. */
  nextSequence: number;
  /** Of the template and its lessons, as they are stored. */
  sizeBytes: number;
}

type Row = Omit<StoredTemplate, 'record'> & { sealed: Buffer };

const lessonPlace = (credentialId: string, sequence: number): string => `lessons/${credentialId}/${sequence}`;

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
    return rows.map((row) => this.opened(row));
  }

  /** One statement reads both, so the lessons are those of the version. */
  async findWithLessons(credentialId: string): Promise<TemplateWithLessons | undefined> {
    const rows = await this.batched(
      (sql) => sql<(Row & { sequence: number })[]>`
        select credential_id, person_id, method, purpose, sensor, kind, version, format, updated_at, part.*
        from templates join credentials on id = credential_id, lateral (
          select -1 as sequence, templates.sealed
          union all select sequence, sealed from lessons where credential_id = credentials.id
        ) part
        where credential_id = ${credentialId} order by sequence`,
    );
    if (!rows.length) return undefined;
    const [template, ...lessons] = rows;
    return {
      lessons: lessons.map(({ sequence, sealed }) => this.vault.open(lessonPlace(credentialId, sequence), sealed)),
      nextSequence: rows[rows.length - 1].sequence + 1,
      sizeBytes: rows.reduce((bytes, { sealed }) => bytes + sealed.length, 0),
      ...this.opened(template),
    };
  }

  /**
   * Makes the next version by adding a lesson, unless somebody else has made it. Of `capacity` lessons the oldest gives
   * way. The sealed template is not written again, and its model stays current.
   */
  async addLesson(
    { credentialId, version, nextSequence }: Pick<TemplateWithLessons, 'credentialId' | 'version' | 'nextSequence'>,
    lesson: unknown,
    capacity: number,
  ): Promise<boolean> {
    const sealed = this.vault.seal(lessonPlace(credentialId, nextSequence), lesson);
    const { count } = await this.batched(
      (sql) => sql`
      with raised as (
        update templates set version = version + 1, updated_at = ${new Date()},
          trained_version = trained_version + (trained_version = version)::int
        where credential_id = ${credentialId} and version = ${version} returning credential_id
      )
      insert into lessons select credential_id, ${nextSequence % capacity}, ${nextSequence}, ${sealed} from raised
      on conflict (credential_id, slot) do update set sequence = excluded.sequence, sealed = excluded.sealed`,
    );
    return count > 0;
  }

  /** Makes the next version from a template with no lessons, unless somebody else has made it. */
  async replace({ credentialId, version, record }: StoredTemplate, template: unknown): Promise<boolean> {
    const sealed = this.vault.seal(`templates/${credentialId}`, { ...record, template });
    const { count } = await this.sql`
      with raised as (
        update templates set version = version + 1, sealed = ${sealed}, updated_at = ${new Date()}
        where credential_id = ${credentialId} and version = ${version} returning credential_id
      ), forgotten as (delete from lessons where credential_id in (select credential_id from raised))
      select from raised`;
    return count > 0;
  }

  /** Stores the same version in a later format. Of those who try at once, one does. */
  async saveUpgraded({ credentialId, format, record, lessons }: TemplateWithLessons): Promise<void> {
    const sealed = lessons.map((lesson, sequence) => this.vault.seal(lessonPlace(credentialId, sequence), lesson));
    await this.sql`
      with upgraded as (
        update templates set format = ${format}, sealed = ${this.vault.seal(`templates/${credentialId}`, record)}
        where credential_id = ${credentialId} and format < ${format} returning credential_id
      )
      insert into lessons select credential_id, place - 1, place - 1, decode(hex, 'hex')
      from upgraded, unnest(${sealed.map((bytes) => bytes.toString('hex'))}::text[]) with ordinality as lesson (hex, place)`;
  }

  /** Of those who have chosen to serve in cohorts. Ids are random, so the first few are a fair sample, and a stable one. */
  async sampleIds({ method, sensor, kind }: StoredTemplate, count: number): Promise<string[]> {
    const rows = await this.sql<{ id: string }[]>`
      select id from credentials where active and method = ${method} and sensor = ${sensor} and kind = ${kind}
        and person_id in (select id from people where in_cohort)
      order by id limit ${count}`;
    return rows.map(({ id }) => id);
  }

  private opened({ sealed, ...row }: Row): StoredTemplate {
    return { record: this.vault.open(`templates/${row.credentialId}`, sealed) as TemplateRecord, ...row };
  }
}
