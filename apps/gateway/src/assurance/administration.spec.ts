import { expiryOfToken, mustLeaveAnAdmin, removesAdmin, standingOfInvitation } from './administration';

const DAY = 24 * 3600_000;

it.each([
  [{}, undefined, 365],
  [{ days: 7 }, undefined, 7],
  [{ neverExpires: true }, undefined, null],
  [{ neverExpires: true }, 1, 1],
  [{ days: 7 }, 30, 7],
])('a token asked for with %j, by one with %s days left, lasts %s days', (asked, parentDays, days) => {
  const token = parentDays && { expiresAt: new Date(Date.now() + parentDays * DAY) };
  const expiry = expiryOfToken(asked, { token });
  expect(expiry && Math.round((expiry - Date.now()) / DAY)).toBe(days);
});

it.each([
  [{ adminId: 'other', standing: 'password' }, 'full'],
  [{}, 'full'],
  [{ adminId: 'self', standing: 'gesture' }, 'gesture'],
  [{ adminId: 'self', token: {} }, 'password'],
])('an invitation from %j has the standing %s', (administrator, standing) => {
  expect(standingOfInvitation('self', administrator)).toBe(standing);
});

it('knows which changes remove an admin, and who may remove the last', () => {
  const changes = [undefined, { admin: false }, { active: false }, { name: 'New' }];
  expect(changes.map((each) => removesAdmin({ admin: true, active: true }, each))).toEqual([true, true, true, false]);
  expect(removesAdmin({ admin: true, active: false })).toBe(false);
  const callers = [
    { actor: 'person:1' },
    { actor: 'token:1' },
    { actor: 'token:1', isDirectory: true },
    { actor: 'host' },
  ];
  expect(callers.map(mustLeaveAnAdmin)).toEqual([true, true, false, false]);
});
