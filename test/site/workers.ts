import type { Device, Request } from '@paraph/client';
import type { Reachable } from './people';
import { Hand } from './people';

let hired = 0;

/** Somebody with a QR badge and no device, who has not enrolled yet. */
export async function hire({ admin }: Reachable, fields: Partial<Request<'createPerson'>> & { groupId?: string } = {}) {
  const { groupId, username = `worker-${++hired}`, ...rest } = fields;
  const { id } = await admin.call('createPerson', { username, ...rest });
  if (groupId) await admin.call('addMember', { id: groupId, personId: id });
  const { text: badge, id: badgeId } = await admin.call('issueBadge', { id });
  return { id, username, badge, badgeId };
}

export const sheetFor = async ({ admin }: Reachable, { id }: { id: string }): Promise<string> =>
  (await admin.call('issueSheets', { personIds: [id], again: true, enrolled: true })).items[0].code;

/** The same, once they have enrolled a passcode from a sheet at that shared device. */
export async function worker(
  site: Reachable,
  shared: Device,
  options: Parameters<typeof hire>[1] & { hand?: Hand; sensor?: 'mouse' | 'finger' } = {},
) {
  const { hand = Hand.writing(3000 + ++hired), sensor, ...fields } = options;
  const person = await hire(site, fields);
  const gestures = [{ captures: hand.samples(), sensor }];
  await shared.acceptInvitation({ code: await sheetFor(site, person), gestures, consent: true });
  return { ...person, hand, signIn: (at = shared) => at.signIn({ badge: person.badge }, { ...hand.next(), sensor }) };
}
