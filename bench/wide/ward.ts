import { ValidateInResponseTo } from '@node-saml/node-saml';
import { Api, Device } from '@paraph/client';
import { newHand, registerApp } from '../../test/browser/pages/members';
import type { TestSite } from '../../test/site/site';
import { worker } from '../../test/site/workers';
import { SamlApp } from '../../test/sso/saml-app';
import { range } from '../timing';

export type Ward = Awaited<ReturnType<typeof openWard>>;

/**
 * Gives a filled site 20 apps, and a nurse who is in 20 of its teams, both times `scale`. She has a badge and a passcode
 * for a mouse, and the ward's kiosks are open to her teams.
 */
export async function openWard(site: TestSite, scale: number) {
  const { admin } = site;
  const { items: teams } = await admin.call('listGroups', { limit: 20 * scale });
  const groupIds = teams.map(({ id }) => id);
  const pool = await admin.call('createPool', { name: 'Ward', groupIds, identifiers: ['badge'], deviceSession: true });
  const { poolToken, link: kioskLink } = await admin.call('issuePoolToken', { id: pool.id });
  const kiosk = await Device.joinPool(site.url, poolToken, 'Ward kiosk');
  const nurse = await worker(site, kiosk, {
    groupId: groupIds[0],
    name: 'Night Nurse',
    hand: newHand(),
    sensor: 'mouse',
  });
  for (const id of groupIds) await admin.call('addMember', { id, personId: nurse.id });

  const redirectUris = ['https://app.example/back'];
  for (const n of range(20 * scale - 3)) await admin.call('createClient', { id: `other-${n}`, redirectUris });
  const { id, secret = '' } = await admin.call('createClient', {
    id: 'orders',
    redirectUris,
    groups: teams.slice(0, 20).map(({ name }) => name),
    approvals: true,
  });
  const orders = new Api(site.url, { app: { id, secret } });
  return {
    site,
    kiosk,
    kioskLink,
    nurse,
    orders,
    app: await registerApp(site),
    samlApp: await SamlApp.register(site, {}, { validateInResponseTo: ValidateInResponseTo.never }),
  };
}

/** Generating a gesture takes time, so the nurse's are made before the clock starts. */
export const gesturesOf = ({ nurse }: Ward, count: number) =>
  range(count).map(() => ({ ...nurse.hand.next(), sensor: 'mouse' as const }));
