import { SAML } from '@node-saml/node-saml';
import { Api, type Device, type Gesture, type SignedIn } from '@paraph/client';
import type { Member, TestSite } from '../site';
import { certificatesOf } from '../sso/saml-app';
import { UserAgent } from '../sso/user-agent';
import { identityOf } from './tokens';

export const API = { id: 'stock', resource: 'https://stock.example.org', scopes: ['stock.read'] };
const SAML_APP = { issuer: 'urn:example:rota', callbackUrl: 'https://rota.example.org/acs' };
const DAY_SECONDS = 24 * 3600;

/** Gives the NameID, once a SAML library has checked the response against the certificates. */
export async function enterSamlApp(site: TestSite, certificates: string[], signIn: () => Promise<SignedIn>) {
  // The library knows only the real clock, so the request is written here and the response's times go unchecked.
  const request = `<AuthnRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol" ID="_1" Version="2.0"
    IssueInstant="${site.now().toISOString()}"><Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion"
    >${SAML_APP.issuer}</Issuer></AuthnRequest>`;
  const agent = new UserAgent(site);
  const page = await agent.open('/saml/sso', { SAMLRequest: Buffer.from(request).toString('base64') });
  const { form = {} } = await agent.finish(page, 'sign-in', await signIn());
  const library = new SAML({ ...SAML_APP, idpCert: certificates, acceptedClockSkewMs: -1 });
  return (await library.validatePostResponseAsync(form)).profile.nameID;
}

export async function signApproval(device: Device, code: string, gesture: Gesture): Promise<void> {
  const { position, pending } = await device.inspectApproval(code);
  const shown = { content: pending.content, meaning: pending.signers[position].meaning };
  await device.signApproval(await device.challenge({ approval: pending.digest }), { code, position, shown }, gesture);
}

/** A SAML app, an API, approvals and a webhook. Gives what is kept outside the site. */
export async function fillApps(site: TestSite, user: Member) {
  const { admin } = site;

  const saml = { entityId: SAML_APP.issuer };
  await admin.call('createClient', { id: 'rota', type: 'saml', redirectUris: [SAML_APP.callbackUrl], saml });
  const certificates = await certificatesOf(site);
  const nameId = await enterSamlApp(site, certificates, user.signIn);

  await admin.call('createApi', API);
  const { id, secret = '' } = await admin.call('createClient', {
    id: 'orders',
    grants: ['client-credentials'],
    apis: { [API.id]: API.scopes },
    approvals: true,
  });
  const orders = new Api(site.url, { app: { id, secret } });
  const ask = (title: string) =>
    orders.call('createApproval', { title, signers: [{ meaning: 'approved' }], expiresInSeconds: 7 * DAY_SECONDS });
  const [signed, pending] = [await ask('Order gloves'), await ask('Order masks')];
  await signApproval(user.device, signed.code, user.hand.next());

  // It is paused, so that a site which opens it sends nothing until a test has given it a receiver.
  const webhook = { id: 'siem', url: 'http://127.0.0.1/events', types: ['group.*'], paused: true };
  const { secret: webhookSecret } = await admin.call('createWebhook', webhook);
  const group = await admin.call('createGroup', { name: 'Porters' });

  return {
    user: { id: user.id, device: identityOf(user.device), passcodes: [user.hand.next(), user.hand.next()] },
    saml: { certificates, nameId },
    orders: { id, secret },
    signed: { id: signed.id, receipt: (await orders.call('getApproval', { id: signed.id })).receipt },
    pending: { id: pending.id, code: pending.code },
    receiptKeys: await orders.call('getReceiptKeys'),
    webhook: { id: webhook.id, secret: webhookSecret, groupName: group.name },
  };
}
