import { Injectable } from '@nestjs/common';
import { SAML_PATHS, type SamlSettings } from '@paraph/contracts';
import { ClientsRepository, type Client } from '@paraph/store';
import { SigningKeys } from '../../sessions/signing-keys';
import { Site } from '../../site/site';
import { check, issuerOf, type Checked, type Received } from './messages/receive';
import type { QualifiedName } from './names';
import { isNamed, malformed, quoted } from './xml/read';
import type { Signer } from './xml/sign';

export type SamlApp = Client & { saml: SamlSettings };

const isSamlApp = (client?: Client): client is SamlApp => client?.saml !== undefined;

/** Who Paraph is to its SAML apps, and who they are to it. */
@Injectable()
export class IdentityProvider {
  /** Where its metadata is, as is the custom. */
  readonly entityId;

  constructor(
    private readonly clients: ClientsRepository,
    private readonly keys: SigningKeys,
    private readonly site: Site,
  ) {
    this.entityId = this.urlOf(SAML_PATHS.metadata);
  }

  urlOf(path: string): string {
    return this.site.publicUrl + path;
  }

  async findApp(clientId: string): Promise<SamlApp | undefined> {
    const client = await this.clients.find(clientId);
    return isSamlApp(client) ? client : undefined;
  }

  /** Finds the app that sent a request to this path, and holds the request to that app's settings. */
  async accept(received: Received, name: QualifiedName, path: string): Promise<Checked & { app: SamlApp }> {
    if (!isNamed(received.message, name)) throw malformed(`${path} takes a ${name}, and this is none`);
    const issuer = issuerOf(received.message);
    const app = await this.clients.withEntityId(issuer);
    if (!isSamlApp(app)) throw malformed(`No app is registered with the entity id ${quoted(issuer)}`);
    return { ...check(received, app.saml, this.urlOf(path)), app };
  }

  /** The key that an app is tied to while that is published, and otherwise the current one. */
  async signerFor(app?: SamlApp): Promise<Signer> {
    const published = await this.keys.published('RS256');
    return published.find(({ id }) => id === app?.saml.signingKeyId) ?? published[0];
  }
}
