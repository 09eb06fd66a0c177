import { isDeepStrictEqual } from 'node:util';
import { RECEIPT_TYPE, ReceiptClaims, type ReceiptKeySet } from '@paraph/contracts';
import { compactVerify, decodeJwt, decodeProtectedHeader, type ProtectedHeaderParameters } from 'jose';

/** What the receipt is supposed to say. */
interface Expected {
  /** A label that is named here must be named with all of its values, in their order. */
  fields?: [label: string, value: string][];
  sha256?: string;
  app?: string;
}

interface Verdict {
  result: 'valid' | 'invalid' | 'unknown-key' | 'compromised-key' | 'differs';
  detail: string;
  keyId?: string;
  /** Only if the signature is right. */
  claims?: ReceiptClaims;
}

function headerOf(receipt: string): ProtectedHeaderParameters {
  try {
    return decodeProtectedHeader(receipt);
  } catch {
    return {};
  }
}

const quoted = (values: string[]): string => `“${values.join('” and “')}”`;

function differenceFrom({ fields = [], sha256, app }: Expected, { aud, content }: ReceiptClaims): string | undefined {
  if (app !== undefined && aud !== app) return `It was issued to the app ${aud}, not to ${app}.`;
  for (const [label] of fields) {
    const expected = fields.filter(([each]) => each === label).map(([, value]) => value);
    const signed = content.fields.filter((field) => field.label === label).map(({ value }) => value);
    if (!signed.length) return `What was signed has no field “${label}”.`;
    if (!isDeepStrictEqual(signed, expected))
      return `“${label}” was signed as ${quoted(signed)}, not as ${quoted(expected)}.`;
  }
  if (sha256 === undefined || sha256 === content.document?.sha256) return undefined;
  return content.document ? 'The document is not the one that was signed.' : 'No document was signed.';
}

/** Needs no network and no clock. A key that any of the sets calls compromised is so, whichever of them is the newest. */
export async function verifyReceipt(
  receipt: string,
  keySets: ReceiptKeySet[],
  expected: Expected = {},
): Promise<Verdict> {
  const { typ, kid: keyId } = headerOf(receipt);
  if (typ !== RECEIPT_TYPE) return { result: 'invalid', detail: 'This is not a receipt from Paraph.' };
  const isItsKey = ({ kid }: { kid: string }): boolean => kid === keyId;
  const compromised = keySets.flatMap((set) => set.compromised).find(isItsKey);
  const key = compromised ?? keySets.flatMap((set) => set.keys).find(isItsKey);
  if (!key) {
    const detail =
      'Its key is not in the key set. It is from another site, or the set was saved before that key was made.';
    return { result: 'unknown-key', detail, keyId };
  }

  const claims = await compactVerify(receipt, key, { algorithms: ['ES256'] })
    .then(() => ReceiptClaims.parse(decodeJwt(receipt)))
    .catch(() => undefined);
  if (!claims) return { result: 'invalid', detail: 'It was changed after it was signed, or is forged.', keyId };
  if (compromised) {
    // Whoever has the key can also write any date, so a receipt from before the leak is no safer.
    const detail = `Its key was marked as compromised on ${compromised.compromised_at.slice(0, 10)}, so it may be forged.`;
    return { result: 'compromised-key', detail, keyId, claims };
  }
  const difference = differenceFrom(expected, claims);
  if (difference) return { result: 'differs', detail: difference, keyId, claims };
  return { result: 'valid', detail: `It was signed with the key ${key.kid}.`, keyId, claims };
}
