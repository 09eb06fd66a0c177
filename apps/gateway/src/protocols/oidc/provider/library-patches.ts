// The three things for which oidc-provider has no setting. Each reaches into the library, so package.json pins its exact
// version, and tests check that each still takes effect.
import { timingSafeEqual } from 'node:crypto';
import type { Client, Provider, Session } from 'oidc-provider';

/** The library wants each client's secret in the clear. With this, `client_secret` lists the hashes of those that work, in hex. */
export function compareHashedSecrets(provider: Provider, hashOf: (secret: string) => Buffer): void {
  provider.Client.prototype.compareClientSecret = function (this: Client, given: string) {
    const stored = (this.clientSecret ?? '').split(' ').map((hex) => Buffer.from(hex, 'hex'));
    const hash = hashOf(given);
    return stored.some((each) => each.length === hash.length && timingSafeEqual(each, hash));
  };
}

type HintCheck = Provider['IdToken']['validate'];

/** The library takes only an `id_token_hint` that it signed itself. `check` may answer for a client whose hints others sign. */
export function acceptForeignHints(
  { IdToken }: Provider,
  check: (hint: string, client: Client) => ReturnType<HintCheck> | undefined,
): void {
  const checkOwn = IdToken.validate.bind(IdToken);
  IdToken.validate = (hint, client) => check(hint, client) ?? checkOwn(hint, client);
}

/** The library fails with status 500 if it is left to save a session that it has never stored. */
export function skipSaving(session: Session): void {
  Object.assign(session, { touched: false });
}
