import type { Gesture } from '@paraph/client';
import { UserAgent } from '../../test/sso/user-agent';
import { cpuMs } from '../processes';
import { range, typicalMs, type Figures } from '../timing';
import { gesturesOf, type Ward } from './ward';

const FLOWS = 100;

/** Opening apps over HTTP, with `openid-client` and `node-saml` as the apps, and a browser that runs no scripts. */
export async function timeApps(ward: Ward): Promise<Figures> {
  const { site, kiosk, nurse, app, samlApp } = ward;
  const agent = new UserAgent(site);
  const signIn = (gesture: Gesture) => async () => {
    await kiosk.scanBadge(nurse.badge);
    return kiosk.signIn({ badge: nurse.badge }, gesture);
  };
  async function openSamlApp(gesture?: Gesture): Promise<void> {
    const { stop } = await samlApp.ask(agent, { forceAuthn: Boolean(gesture) });
    const { form } = gesture ? await agent.finish(stop, 'sign-in', await signIn(gesture)()) : stop;
    if (!form?.SAMLResponse) throw new Error('The SAML app was sent no assertion');
  }
  async function byCookie(key: string, open: () => Promise<unknown>): Promise<Figures> {
    const ms = await typicalMs(range(FLOWS), open);
    const before = cpuMs(site);
    await typicalMs(range(FLOWS), open);
    return { [`${key}Ms`]: ms, [`${key}GatewayCpuMs`]: (cpuMs(site).gateway - before.gateway) / FLOWS };
  }

  const figures = {
    badgeToOidcAppMs: await typicalMs(gesturesOf(ward, 24), (each) =>
      app.enter(signIn(each), agent, { prompt: 'login' }),
    ),
    badgeToSamlAppMs: await typicalMs(gesturesOf(ward, 24), openSamlApp),
    ...(await byCookie('oidcByCookie', () => app.enter(undefined, agent))),
    ...(await byCookie('samlByCookie', () => openSamlApp())),
  };
  let tokens: { refresh_token?: string } = await app.enter(undefined, agent);
  const own = kiosk.api.as((await signIn(gesturesOf(ward, 1)[0])()).session);
  return {
    ...figures,
    refreshMs: await typicalMs(range(30), async () => (tokens = await app.refresh(tokens))),
    launcherMs: await typicalMs(range(15), () => own.call('listMyApps')),
  };
}
