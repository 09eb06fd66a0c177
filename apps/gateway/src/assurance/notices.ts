// Who is shown a security notice, who can dismiss it, and what "That wasn't me" suspends. Every function takes all of
// one person's notices, since a credential answers for whatever was added with it.
import type { Addition } from '@paraph/contracts';
import type { ApiToken, SecurityNotice, SignIn } from '@paraph/store';
import { DAY_MS, MINUTE_MS } from '../site/durations';
import { allows, CHANGE_WITHIN_MINUTES, type Judged } from './acts';
import { has, PROVISIONAL_MS } from './proofs';
import { refsOf } from './suspension';

export type Reader = Judged & Pick<SignIn, 'deviceId'>;

/** Whoever holds a mail's link. Only an address that is still the person's, and theirs alone, speaks for them. */
export interface MailReader {
  isOwnAddress: boolean;
}

export const NOTICE_KEPT_MS = 90 * DAY_MS;
export const NOTICE_LINK_MS = 14 * DAY_MS;

/** Somebody who signs in this soon, on the device where their gesture was changed, has most likely just changed it. */
const STILL_THERE_MS = 15 * MINUTE_MS;

/** More badges than this in one call are a rollout. */
const ROLLOUT_SIZE = 20;

/** Marks the word of a sign-in that a colleague could make with what they were lent, or that needs no secret. */
const LENDABLE = 'lendable';

type Token = Pick<ApiToken, 'id' | 'parentId' | 'createdAt'>;

const ageMsOf = ({ createdAtMs }: SecurityNotice): number => Date.now() - createdAtMs;

/** A sign-in that bound its device has no proof of that device, and rests on it all the same. */
export const refsBehind = ({ proofs, deviceId }: Pick<Reader, 'proofs'> & { deviceId?: string | null }): string[] => [
  ...refsOf(proofs),
  ...(deviceId ? [deviceId] : []),
];

/** The notices that these credentials came with. */
export const noticesOf = (refs: string[], all: SecurityNotice[]): SecurityNotice[] =>
  all.filter(({ credentials }) => credentials.some(({ ref }) => refs.includes(ref)));

/** Those notices, and the ones of every credential that had a part in adding theirs. */
function lineageOf(refs: string[], all: SecurityNotice[]): SecurityNotice[] {
  const ids = new Set(noticesOf(refs, all).map(({ id }) => id));
  for (const { id, parents } of all.toReversed()) if (ids.has(id)) for (const parent of parents) ids.add(parent);
  return all.filter(({ id }) => ids.has(id));
}

/** A notice, and those of all that was added with its credentials, however indirectly. */
function offspringOf(notice: SecurityNotice, all: SecurityNotice[]): SecurityNotice[] {
  const ids = new Set([notice.id]);
  for (const { id, parents } of all) if (parents.some((parent) => ids.has(parent))) ids.add(id);
  return all.filter(({ id }) => ids.has(id));
}

/*
 * An acknowledgement lists the doubts about the sign-in that gave it, and hides the notice only from sign-ins that are
 * open to all the same doubts. So a thief's word never hides a notice from the owner, and the owner is never asked
 * twice. One with no doubts dismisses the notice.
 */
export const isDismissed = ({ acknowledgements }: SecurityNotice): boolean =>
  acknowledgements.some((doubts) => !doubts.length);

const isLendable = ({ poolId, proofs }: Reader): boolean =>
  has(proofs, 'drawn-code') || (poolId !== null && !has(proofs, 'gesture', 'own-device') && has(proofs, 'password'));

/**
 * Nobody uses a new password or device without knowing of it. But a gesture that a forger has replaced, or has added
 * samples to, may go on accepting its owner.
 */
function mayUseUnawares(reader: Reader, { added }: SecurityNotice): boolean {
  const used = added.filter(({ id }) => refsBehind(reader).includes(id));
  return used.length > 0 && used.every(({ kind, replaces }) => kind === 'gesture' && replaces);
}

/** Nothing, if the sign-in's word does not count: one from before the notice may be the very one that caused it. */
export function acknowledgementBy(reader: Reader, notice: SecurityNotice, all: SecurityNotice[]): string[] | undefined {
  if (reader.at && reader.at.getTime() <= notice.createdAtMs) return undefined;
  return [
    ...lineageOf(refsBehind(reader), all).flatMap((each) => (isDismissed(each) ? [] : each.id)),
    ...(isLendable(reader) ? [LENDABLE] : []),
    // The forger and the owner then differ only in where they sign in.
    ...(mayUseUnawares(reader, notice) && ageMsOf(notice) < PROVISIONAL_MS ? [`device:${reader.deviceId}`] : []),
  ];
}

/** The notices that a sign-in has yet to be shown. There is no need to stop the person for one that `isKnown`. */
export function unreadBy(reader: Reader, all: SecurityNotice[]): { notice: SecurityNotice; isKnown: boolean }[] {
  if (!all.length || !allows(reader, { name: 'answer-notices' })) return [];
  const lineage = lineageOf(refsBehind(reader), all);
  const doubts = new Set([...lineage.map(({ id }) => id), `device:${reader.deviceId}`]);
  if (isLendable(reader)) doubts.add(LENDABLE);
  return all.flatMap((notice) => {
    const isShared = (doubt: string): boolean =>
      doubts.has(doubt) || (doubt.startsWith('device:') && ageMsOf(notice) >= PROVISIONAL_MS);
    if (notice.acknowledgements.some((given) => given.every(isShared))) return [];
    const isStillThere = notice.deviceId === reader.deviceId && ageMsOf(notice) < STILL_THERE_MS;
    return { notice, isKnown: lineage.includes(notice) && (isStillThere || !mayUseUnawares(reader, notice)) };
  });
}

/** A credential has no say over what is older than it, nor over anything else while the owner may yet object to it. */
function isSenior(reader: Reader, notice: SecurityNotice, all: SecurityNotice[]): boolean {
  // These bind a device that is newer than any notice, and are how an owner comes back after a thief.
  const refs = has(reader.proofs, 'recovery-code', 'invitation') ? refsOf(reader.proofs) : refsBehind(reader);
  return noticesOf(refs, all).every(
    (own) =>
      own === notice || (own.createdAtMs < notice.createdAtMs && (isDismissed(own) || ageMsOf(own) >= PROVISIONAL_MS)),
  );
}

/** The credentials that "That wasn't me" suspends. It may be none, and the admins are alerted all the same. */
export function suspendedByDispute(
  reader: Reader | MailReader,
  notice: SecurityNotice,
  all: SecurityNotice[],
): Addition[] {
  const everything = offspringOf(notice, all).flatMap((each) =>
    each.added.filter(({ id }) =>
      // What has a dispute of its own stays with that one.
      each.credentials.some(({ ref, suspendedBy }) => ref === id && (each === notice || suspendedBy !== each.id)),
    ),
  );
  if ('isOwnAddress' in reader) return reader.isOwnAddress ? everything : [];
  if (notice.cause === 'first-enrolment' || !isSenior(reader, notice, all)) return [];
  if (allows(reader, { name: 'view-account' }) || has(reader.proofs, 'own-device')) return everything;
  // A colleague could have made this sign-in. Suspending a replacement would leave the owner with less than before.
  return isDismissed(notice) ? [] : everything.filter(({ replaces }) => !replaces);
}

/**
 * Which of the person's API tokens end when a dispute suspends something: those that the thief may have made. The sign-in
 * that caused the notice could already have made one a few minutes earlier. A token's own tokens share its fate.
 */
export const revokedByDispute = ({ createdAtMs }: SecurityNotice, tokens: Token[]): Token[] =>
  tokens.filter(
    ({ parentId, createdAt }) => !parentId && createdAt.getTime() >= createdAtMs - CHANGE_WITHIN_MINUTES * MINUTE_MS,
  );

/** How somebody is told of a badge that they are given, as one of `count` people. */
export function tellingOfBadge(
  { wasEnrolled }: { wasEnrolled: boolean },
  { kind, replaces }: Addition,
  count: number,
): 'not' | 'at-sign-in' | 'also-by-mail' {
  // It is part of their first enrolment, and opens nothing until then.
  if (!wasEnrolled) return 'not';
  if (replaces || count <= ROLLOUT_SIZE) return 'also-by-mail';
  return kind === 'card' ? 'not' : 'at-sign-in';
}
