import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { ClientsRepository, type Client } from '@paraph/store';
import { Hashes } from '../../site/secrets';

/** An app's back end calls with its client id and secret, by HTTP Basic authentication (RFC 7617). */
@Injectable()
export class AppCredentials {
  constructor(
    private readonly clients: ClientsRepository,
    private readonly hashes: Hashes,
  ) {}

  async authenticate(authorization = ''): Promise<Client> {
    const encoded = /^Basic +(\S+)$/i.exec(authorization)?.[1];
    if (!encoded)
      throw new Problem('unauthenticated', "This needs an app's client id and secret, by HTTP Basic authentication");
    const [id, ...secretParts] = Buffer.from(encoded, 'base64').toString().split(':');
    const hash = this.hashes.ofSecret(secretParts.join(':'));
    const app = await this.clients.find(id);
    if (app?.type === 'web' && [app.secretHash, app.previousSecretHash].some((own) => own?.equals(hash))) return app;
    throw new Problem('unauthenticated', 'The client id or the client secret is wrong');
  }
}
