import { randomBytes, randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Vault } from '@paraph/store';

/** Crockford's base 32: five bits to a character, and none that is mistaken for another. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** A code that a person may have to type, in groups of four characters (20 bits). */
export function newCode(groups: number): string {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return Array.from({ length: groups }, group).join('-');
}

/** A secret that only programs handle. The prefix says what it opens, to them and to secret scanners. */
export const newSecret = (prefix: string): string => `${prefix}_${randomBytes(32).toString('base64url')}`;

/** Codes and secrets are stored only as these keyed hashes. */
@Injectable()
export class Hashes {
  constructor(private readonly vault: Vault) {}

  /** Forgives letter case, spaces and dashes, and O, I and L for the digits. */
  ofCode(code: string): Buffer {
    return this.vault.hash('code', code.toUpperCase().replace(/[\s-]/g, '').replace(/O/g, '0').replace(/[IL]/g, '1'));
  }

  ofSecret(secret: string): Buffer {
    return this.vault.hash('secret', secret);
  }

  /** What the OpenID provider signs its own cookies with. */
  cookieKey(): string {
    return this.vault.hash('cookies', '').toString('base64url');
  }

  /** The label is part of every stored hash, so it cannot change. */
  ofCookie(value: string): Buffer {
    return this.vault.hash('oidc Session', value);
  }
}
