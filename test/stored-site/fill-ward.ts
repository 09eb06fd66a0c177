import { Device } from '@paraph/client';
import { SHARED_TRIES } from '@paraph/methods';
import { Hand, hire, outcomeOf, sheetFor, worker, type Member, type TestSite } from '../site';
import { identityOf } from './tokens';

const [CARD, PIN, SERIAL] = ['00123456', '480913', 'WARD-0002'];
const FORGED_WRITER = 610;

/** A pool of shared devices, and people who have no device of their own. Gives what is kept outside the site. */
export async function fillWard(site: TestSite, helpDesk: Member) {
  const { admin, url } = site;
  const { id: groupId } = await admin.call('createGroup', { name: 'Nurses' });
  const pool = {
    name: 'Ward',
    groupIds: [groupId],
    identifiers: ['badge' as const, 'card' as const, 'username' as const],
    badgeIsHeld: true,
    deviceSession: true,
    idleMinutes: 5,
  };
  const { id } = await admin.call('createPool', pool);
  const { poolToken } = await admin.call('issuePoolToken', { id });
  const kiosk = await Device.joinPool(url, poolToken, 'Ward kiosk');
  const spare = await Device.joinPool(url, poolToken, { name: 'Spare kiosk', serial: SERIAL });

  const nurse = await worker(site, kiosk, { groupId });
  await admin.call('setCard', { id: nurse.id, number: CARD });
  await kiosk.api.as((await nurse.signIn()).session).call('setPin', { pin: PIN });
  const newcomer = await hire(site, { groupId });

  const forged = await worker(site, kiosk, { groupId, hand: Hand.writing(FORGED_WRITER) });
  const forger = Hand.imitating(FORGED_WRITER);
  for (let i = 0; i < SHARED_TRIES; i++) await outcomeOf(kiosk.signIn({ username: forged.username }, forger.next()));
  await admin.call('giveRole', { id: helpDesk.id, role: 'help-desk', groupIds: [groupId] });

  const twoOf = ({ hand }: { hand: Hand }) => [hand.next(), hand.next()];
  return {
    pool,
    poolToken,
    kiosk: identityOf(kiosk),
    spare: { id: spare.identity.id, serial: SERIAL },
    nurse: { id: nurse.id, badge: nurse.badge, card: CARD, pin: PIN, passcodes: twoOf(nurse) },
    newcomer: { id: newcomer.id, badge: newcomer.badge, sheet: await sheetFor(site, newcomer) },
    forged: { id: forged.id, username: forged.username, passcodes: twoOf(forged) },
    helpDesk: { device: identityOf(helpDesk.device), passcode: helpDesk.hand.next() },
  };
}
