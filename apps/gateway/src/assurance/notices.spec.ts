import {
  acknowledgementBy,
  isDismissed,
  revokedByDispute,
  suspendedByDispute,
  tellingOfBadge,
  unreadBy,
} from './notices';
import { restsOnSuspended } from './suspension';

const HOUR = 3600_000;

/** A notice of credentials that are named by their ids. One that begins with "new" replaces another. */
const notice = (id, ids: string[], { hoursAgo = 1, ...rest } = {}) => ({
  ...{ id, cause: 'added', parents: [], acknowledgements: [], deviceId: 'elsewhere' },
  added: ids.map((ref) => ({
    id: ref,
    kind: /gesture/.test(ref) ? 'gesture' : 'pin',
    replaces: ref.startsWith('new'),
  })),
  credentials: ids.map((ref) => ({ ref, suspendedBy: null })),
  createdAtMs: Date.now() - hoursAgo * HOUR,
  ...rest,
});

const proof = (kind, ...refs) => ({ kind, amr: [], refs });
const own = (deviceId, first = proof('gesture', 'gesture')) => ({
  ...{ deviceId, poolId: null },
  proofs: [first, proof('device-key', deviceId)],
});
const atKiosk = (...proofs) => ({ deviceId: 'kiosk', poolId: 'pool', proofs });

const OWNER = own('phone');
const BADGE = proof('badge', 'badge');
const LENT = atKiosk(BADGE, proof('password', 'pin'));
const VOUCHED = atKiosk(proof('vouched'));

const unread = (reader, all) => unreadBy(reader, all).map((each) => each.notice.id);
const suspended = (reader, disputed, all) => suspendedByDispute(reader, disputed, all).map(({ id }) => id);
const acknowledge = (reader, one, all) => one.acknowledgements.push(acknowledgementBy(reader, one, all));

describe('a notice', () => {
  it('is dismissed by a sign-in that owes nothing to it', () => {
    const all = [notice('a', ['laptop'])];
    expect(unreadBy(OWNER, all)).toEqual([{ notice: all[0], isKnown: false }]);
    acknowledge(OWNER, all[0], all);
    expect([isDismissed(all[0]), unread(OWNER, all), unread(own('laptop'), all)]).toEqual([true, [], []]);
  });

  it.each([
    ['its own credential', own('laptop')],
    ['the sign-in that bound its device', { deviceId: 'laptop', poolId: null, proofs: [proof('recovery-code')] }],
    ['what that added, two steps on', atKiosk(proof('gesture', 'third gesture'))],
    ['another credential that is still in doubt', own('phone', proof('password', 'password'))],
    ['a badge with a PIN', LENT],
    ['a drawn code', own('phone', proof('drawn-code', 'digits'))],
  ])('is hidden from %s by its word, and from nobody else', (_, reader) => {
    const all = [
      notice('a', ['laptop'], { hoursAgo: 4 }),
      notice('b', ['tablet'], { hoursAgo: 3, parents: ['a'] }),
      notice('c', ['third gesture'], { hoursAgo: 2, parents: ['b'] }),
      notice('d', ['password']),
    ];
    acknowledge(reader, all[0], all);
    expect(isDismissed(all[0])).toBe(false);
    expect(unread(reader, all)).not.toContain('a');
    expect(unread(OWNER, all)).toContain('a');
  });

  it('is put only once to an owner whose every credential is in doubt, whatever a thief has said', () => {
    const all = [notice('a', ['phone'], { hoursAgo: 99 }), notice('b', ['laptop'], { parents: ['a'] })];
    acknowledge(own('laptop'), all[1], all);
    expect(unread(OWNER, all)).toContain('b');
    acknowledge(OWNER, all[1], all);
    expect(unread(OWNER, all)).not.toContain('b');
  });

  it('takes no word from a sign-in that is older than it', () => {
    const all = [notice('a', ['password'], { hoursAgo: 0 })];
    expect(acknowledgementBy({ ...OWNER, at: new Date(Date.now() - 1000) }, all[0], all)).toBeUndefined();
  });

  it('is shown to no vouched sign-in, and on no unconfirmed device', () => {
    const paired = { ...OWNER, proofs: [proof('gesture'), { ...proof('pairing-code'), ceiling: 'pairing' }] };
    for (const reader of [VOUCHED, paired]) expect(unread(reader, [notice('a', ['laptop'])])).toEqual([]);
  });

  it('stops nobody who has just used what it added', () => {
    expect(unreadBy(own('laptop'), [notice('a', ['laptop'])])).toMatchObject([{ isKnown: true }]);
  });

  it('of a changed gesture stops even its user, on each device for a day, but not straight afterwards', () => {
    const here = atKiosk(proof('gesture', 'new gesture'));
    const there = { ...here, deviceId: 'other kiosk' };
    const all = [notice('a', ['new gesture'], { hoursAgo: 0.1, deviceId: 'kiosk' })];
    expect([here, there].map((reader) => unreadBy(reader, all)[0].isKnown)).toEqual([true, false]);
    all[0].createdAtMs -= HOUR;
    expect(unreadBy(here, all)[0].isKnown).toBe(false);
    acknowledge(here, all[0], all);
    expect([unread(here, all), unread(there, all)]).toEqual([[], ['a']]);
    all[0].createdAtMs -= 24 * HOUR;
    expect([unread(there, all), unread(OWNER, all)]).toEqual([[], ['a']]);
  });
});

describe('"That wasn’t me"', () => {
  const history = () => [
    notice('earlier', ['tablet'], { hoursAgo: 50 }),
    notice('theft', ['laptop'], { hoursAgo: 3 }),
    notice('then', ['new password', 'second gesture'], { hoursAgo: 2, parents: ['theft'] }),
    notice('later', ['watch']),
  ];
  const STOLEN = ['laptop', 'new password', 'second gesture'];

  it.each([
    ['their own device', OWNER, STOLEN],
    ['a device that has been theirs for over a day', own('tablet'), STOLEN],
    ['a badge and a gesture', atKiosk(BADGE, proof('gesture', 'gesture')), STOLEN],
    ['a recovery code, on a newer device', { ...own('watch'), proofs: [proof('recovery-code', 'codes')] }, STOLEN],
    ['a mail to their own address', { isOwnAddress: true }, STOLEN],
    ['a mail to a former or a shared address', { isOwnAddress: false }, []],
    ['a badge and a PIN, which spares a replacement', LENT, ['laptop', 'second gesture']],
    ['a name and a gesture, likewise', atKiosk(proof('gesture', 'gesture')), ['laptop', 'second gesture']],
    ['a newer credential', own('watch'), []],
  ])('by %s', (_, reader, wanted) => {
    const all = history();
    expect(suspended(reader, all[1], all)).toEqual(wanted);
  });

  it('gives a thief’s new device no say over what the owner had before, or adds in answer', () => {
    const all = history();
    expect([all[0], all[3]].map((each) => suspended(own('laptop'), each, all))).toEqual([[], []]);
  });

  it('leaves what the owner has accepted beyond the reach of a colleague', () => {
    const all = [notice('a', ['laptop'], { acknowledgements: [[]] })];
    expect([LENT, OWNER].map((reader) => suspended(reader, all[0], all))).toEqual([[], ['laptop']]);
  });

  it('undoes a first enrolment only from its mail', () => {
    const all = [notice('a', ['phone', 'gesture'], { cause: 'first-enrolment' })];
    expect([OWNER, { isOwnAddress: true }].map((reader) => suspended(reader, all[0], all).length)).toEqual([0, 2]);
  });

  it('spares a password that has been replaced since', () => {
    const all = [notice('a', ['password'], { credentials: [] }), notice('b', ['password'])];
    expect(suspended(OWNER, all[0], all)).toEqual([]);
  });

  it('voids every proof that rests on what it suspended', () => {
    const all = [notice('a', [], { credentials: [{ ref: 'laptop', suspendedBy: 'a' }] })];
    expect([own('laptop'), OWNER].map(({ proofs }) => restsOnSuspended(proofs, all))).toEqual([true, false]);
  });
});

it.each([
  [false, 'badge', true, 1, 'not'],
  [true, 'badge', false, 1, 'also-by-mail'],
  [true, 'badge', false, 5000, 'at-sign-in'],
  [true, 'card', false, 5000, 'not'],
  [true, 'badge', true, 5000, 'also-by-mail'],
])('enrolled: %s, a %s, replacing: %s, one of %d, is told %s', (wasEnrolled, kind, replaces, count, how) => {
  expect(tellingOfBadge({ wasEnrolled }, { id: 'id', kind, replaces }, count)).toBe(how);
});

it('revokes the API tokens that were made since five minutes before a disputed notice', () => {
  const disputed = notice('a', ['laptop']);
  const token = (id, minutes, parentId = null) => ({
    id,
    parentId,
    createdAt: new Date(disputed.createdAtMs + minutes * 60_000),
  });
  const tokens = [token('old', -6), token('just before', -4), token('after', 30), token('made by old', 30, 'old')];
  expect(revokedByDispute(disputed, tokens).map(({ id }) => id)).toEqual(['just before', 'after']);
});
