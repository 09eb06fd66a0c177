// Each entry as a sentence: who did what to whom, where, from which address, and why it failed.
import type { AuditEventName } from '@paraph/contracts';
import { wordFor, type Values, type Words } from '@paraph/messages';
import { ENGLISH_CATALOGUE } from '@paraph/messages/catalogue';
import type { AuditEntry } from '@paraph/store';
import { termFor } from './terms';

type Detail = AuditEntry['detail'];
type Terms = Words['activityTerms'];

const listIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);
const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
const dayIn = (instant: unknown): string | null => (typeof instant === 'string' ? instant.slice(0, 10) : null);

/** The entry's detail has them whole. */
const withCertificatesCounted = (name: string, value: unknown): unknown =>
  name === 'certificates' && Array.isArray(value) ? value.length : value;

function valueOf(value: unknown, { settings }: Terms): string {
  if (typeof value === 'boolean') return value ? settings.on : settings.off;
  if (value === null || Array.isArray(value)) return listIn(value).join(', ') || settings.none;
  return typeof value === 'string' ? value : JSON.stringify(value, withCertificatesCounted);
}

function settingsIn({ id, pool, poolId, groupIds, ...settings }: Detail, terms: Terms): string {
  const changes = Object.entries(settings).map(([name, value]) =>
    terms.settings.one({ name: termFor(terms.fields, name), value: valueOf(value, terms) }),
  );
  // Earlier entries gave a pool's groups by id alone.
  if (groupIds && !settings.groups) changes.push(terms.settings.groups);
  return changes.length ? terms.settings.all({ changes: changes.join('; ') }) : '';
}

function personChange({ fields, admin, active }: Detail, terms: Terms): Values {
  const profile = listIn(fields).filter((name) => name !== 'admin' && name !== 'active');
  return {
    // Earlier entries do not tell what changed.
    change: fields ? (profile.length ? 'profile' : 'flags') : 'unknown',
    fields: profile.map((name) => termFor(terms.fields, name)),
    flags: [
      ...(admin === undefined ? [] : [terms.flags[admin ? 'admin' : 'notAdmin']]),
      ...(active === undefined ? [] : [terms.flags[active ? 'active' : 'inactive']]),
    ],
  };
}

/** The device's key is in every sign-in on a personal device, and `mfa` only sums the others up. */
function proofsIn({ amr }: Detail, terms: Terms): string {
  const proofs = listIn(amr).filter((name) => !['swk', 'mfa'].includes(name));
  return proofs.length ? terms.withProofs({ proofs: proofs.map((name) => termFor(terms.methods, name)) }) : '';
}

function gestureIn(
  { method, purpose, sensor }: Detail,
  { activityTerms: { methods }, activitySensors }: Words,
): string {
  const name = wordFor(methods, `${textIn(method)} ${textIn(purpose)}`) ?? termFor(methods, method);
  return `${name} (${termFor(activitySensors, sensor)})`;
}

function roleIn({ role, groups }: Detail, { activityTerms: terms, lists }: Words): string {
  const names = listIn(groups).map((text) => lists.quoted({ text }));
  return terms.role({ name: termFor(terms.roles, role), isLimited: Boolean(groups), groups: names });
}

function attemptIn({ way, identifier, cause }: Detail, terms: Terms): Values {
  const withoutPlace = textIn(way).replace(/^(personal|shared|foreign|badge|card)-/, '');
  return {
    tried: terms.tried({ identifier: textIn(identifier), way: termFor(terms.ways, withoutPlace) }),
    refusal:
      cause === 'nobody' && way !== 'id' && way !== 'passkey' ? terms.unknownName : termFor(terms.refusals, cause),
  };
}

const disputeIn = ({ cause, suspended }: Detail, terms: Terms): Values => ({
  disputed: termFor(terms.noticeCauses, cause),
  things: listIn(suspended).map((kind) => termFor(terms.credentials, kind)),
});

/** What only one event's message takes. */
const OWN_VALUES: Partial<Record<AuditEventName, (detail: Detail, terms: Terms) => Values>> = {
  'sign-in.rejected': attemptIn,
  'sso.refused': ({ fault }) => ({
    fault: typeof fault === 'string' ? fault.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()) : null,
  }),
  'notice.disputed': disputeIn,
  'notice.resolved': disputeIn,
  'person.changed': personChange,
  'device.bound': ({ by }, terms) => ({ voucher: termFor(terms.vouchers, by) }),
  'device.key-vouched': ({ byApp }) => ({ isByApp: byApp !== undefined }),
  'api-token.expiring': ({ expiresAt }) => ({ expiresAt: dayIn(expiresAt) }),
  'gestures.expiring': ({ expiresAt }) => ({ expiresAt: dayIn(expiresAt) }),
  'consent.given': ({ version }) => ({ version: version ? Number(version) : null }),
  'backup.restored': ({ madeAt }) => ({ madeAt: dayIn(madeAt) }),
};

function actorOf({ actor, actorName: name }: AuditEntry, terms: Terms): string | undefined {
  if (!actor) return undefined;
  if (actor === 'host' || actor === 'upstream') return terms[actor];
  if (actor.startsWith('person:')) return name ?? terms.erasedAdmin;
  return terms[actor.startsWith('client:') ? 'app' : 'token']({ name });
}

/** What any event's message can take. */
function valuesOf(entry: AuditEntry, words: Words): Values {
  const { event, personId, username, deviceId, deviceName, poolName, subjectName, detail } = entry;
  const terms = words.activityTerms;
  const actor = actorOf(entry, terms);
  const person = username ?? (personId ? terms.erasedPerson : terms.somebody);
  const device = { name: deviceName, pool: poolName };
  return {
    ...(detail as Values),
    who: actor ?? person,
    person,
    forPerson: actor && personId ? terms.forPerson({ person }) : '',
    device: terms.device(device),
    on: deviceId ? terms.on(device) : '',
    /** The name of the pool, group, app or API token. */
    it: words.lists.quoted({ text: textIn(subjectName ?? detail.client ?? detail.id) }),
    withProofs: proofsIn(detail, terms),
    gesture: detail.method ? gestureIn(detail, words) : '',
    role: detail.role ? roleIn(detail, words) : '',
    settings: event.endsWith('.changed') ? settingsIn(detail, terms) : '',
    refusal: detail.cause ? termFor(terms.refusals, detail.cause) : '',
    ending: detail.cause ? termFor(terms.sessionEnds, detail.cause) : '',
    validUntil: dayIn(detail.validUntil),
    ...OWN_VALUES[event]?.(detail, terms),
  };
}

function sentenceOf(entry: AuditEntry, words: Words): string {
  const [values, { events, reasons, sentence }] = [valuesOf(entry, words), words.activity];
  const what = wordFor(events, entry.event, values) ?? entry.event;
  const text = sentence({ what, address: entry.address, why: wordFor(reasons, entry.event, values) });
  // A username keeps its case.
  const beginsWithTerm = !entry.username && text.startsWith(String(values.person));
  return beginsWithTerm ? text[0].toUpperCase() + text.slice(1) : text;
}

export const AUDIT_EVENTS = Object.keys(ENGLISH_CATALOGUE.words.activity.events) as AuditEventName[];

/** What other programs read is in the English that ships, whatever a site has corrected. */
export const worded = (entry: AuditEntry, words = ENGLISH_CATALOGUE.words): AuditEntry & { sentence: string } => ({
  ...entry,
  sentence: sentenceOf(entry, words),
});

/** For the person whom an entry is about, who need not learn where an admin was. */
export const wordedForPerson = (entry: AuditEntry, words: Words): ReturnType<typeof worded> =>
  worded(entry.actor ? { ...entry, address: null } : entry, words);
