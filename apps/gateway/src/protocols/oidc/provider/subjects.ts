import { Injectable } from '@nestjs/common';
import type { ClientSettings, Demands } from '@paraph/contracts';
import { PeopleRepository, type Person } from '@paraph/store';
import { decodeJwt } from 'jose';
import type { UnknownObject } from 'oidc-provider';
import { demandsOf } from '../../../assurance/policies';

/** The person whom a request is about. */
export interface Subject {
  /** What the page signs in with. For an unknown name too, so that it does not tell which names exist. */
  username: string;
  person?: Person;
}

export const demandsOfRequest = (app: ClientSettings, { acr_values: acrValues }: UnknownObject = {}): Demands =>
  demandsOf(app, typeof acrValues === 'string' ? acrValues.split(' ') : []);

@Injectable()
export class Subjects {
  constructor(private readonly people: PeopleRepository) {}

  /** Who alone may answer a request, if it names anyone. The library has verified any `id_token_hint` on arrival. */
  async of(
    app: ClientSettings,
    { id_token_hint: token, login_hint: loginHint }: UnknownObject,
  ): Promise<Subject | undefined> {
    if (typeof token === 'string') {
      const hint = decodeJwt<{ sub: string; oid: string; preferred_username?: string }>(token);
      const person = await (app.entra ? this.people.withExternalId(hint.oid) : this.people.find(hint.sub));
      return { person, username: person?.username ?? hint.preferred_username ?? hint.sub };
    }
    if (!app.secondFactor || typeof loginHint !== 'string') return undefined;
    return { username: loginHint, person: await this.people.named(loginHint) };
  }
}
