// Writes IDs straight into a site's database, which is far quicker than enrolling them.
import {
  ConsentsRepository,
  CredentialsRepository,
  PeopleRepository,
  TemplatesRepository,
  type Database,
} from '@paraph/store';
import type { Sql } from 'postgres';
import type { Filler } from '../filler';
import { FIRST_SEED, idWriter, signature, templateOf, usernameOf } from './generated-ids';

export async function enrolIds(database: Database, templates: unknown[]): Promise<void> {
  for (const [i, template] of templates.entries()) {
    const person = await new PeopleRepository(database).create({ username: usernameOf(i) });
    // The site's model is trained only on people who agreed to that.
    await new ConsentsRepository(database).give(person.id, { version: 0 }, true);
    const credential = await new CredentialsRepository(database).begin(person.id, {
      method: 'signature',
      purpose: 'id',
      sensor: 'file',
      kind: 'air',
    });
    await new TemplatesRepository(database).add(credential.id, signature.format, { template });
    await new CredentialsRepository(database).activate(credential);
  }
}

/** Gives a real template to each filler that a probe will bring before the verifier, so that it costs a whole match. */
export async function giveTemplates(sql: Sql, { vault }: Database, fillers: Filler[]): Promise<void> {
  const templates = new Map<number, unknown>();
  for (const { credentialId, parent } of fillers) {
    if (!templates.has(parent)) templates.set(parent, templateOf(idWriter(FIRST_SEED.parent + parent)));
    const sealed = vault.seal(`templates/${credentialId}`, { template: templates.get(parent) });
    await sql`update templates set sealed = ${sealed} where credential_id = ${credentialId}`;
  }
}
