import { Controller, Get, Header, Param, Req, Res } from '@nestjs/common';
import { LAUNCH_PATH, Problem, type Output } from '@paraph/contracts';
import { ClientsRepository, GroupsRepository, PeopleRepository, type Client, type SignIn } from '@paraph/store';
import type { Request, Response } from 'express';
import { isListedFor, type Viewer } from '../../assurance/launcher';
import { allowedGroupIdsOf } from '../../assurance/policies';
import { isProtected } from '../../assurance/roles';
import { howOf } from '../../assurance/tokens';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { RateLimits } from '../../rate-limits/rate-limits';
import { freeBucket } from '../../rate-limits/rules';
import { FrontChannel } from '../../sessions/front-channel';
import { SsoCookie } from '../../sessions/sso-cookie';
import { Site } from '../../site/site';
import { startUrlOf } from './start-url';

type Listing = Output<'listMyApps'>;

const byName = new Intl.Collator('en', { numeric: true });

@Controller()
export class LauncherController {
  constructor(
    private readonly clients: ClientsRepository,
    private readonly groups: GroupsRepository,
    private readonly people: PeopleRepository,
    private readonly limits: RateLimits,
    private readonly cookie: SsoCookie,
    private readonly frontChannel: FrontChannel,
    private readonly site: Site,
  ) {}

  @Endpoint('listMyApps')
  listMine(_: object, signIn: SignIn): Promise<Listing> {
    return this.listOf(signIn);
  }

  @Endpoint('listDeviceApps')
  async listForDevice(_: object, { device, challenge: { nonce } }: DeviceCaller): Promise<Listing> {
    await this.limits.reserve({ nonce, bucket: freeBucket(device.id) });
    const apps = await this.clients.list();
    const groups = await this.groups.ofUsersOf(device.id, apps.flatMap(allowedGroupIdsOf));
    return this.listFor({ groups, isShared: device.poolId !== null }, apps);
  }

  /** For a new tab, which has the SSO cookie and no sign-in of its own. It is outside the API, which any origin may read. */
  @Get(LAUNCH_PATH)
  @Header('cache-control', 'no-store')
  async listByCookie(@Req() request: Request): Promise<object> {
    const signIn = await this.cookie.signInOf(request);
    const person = signIn && (await this.people.find(signIn.personId));
    if (!signIn || !person) return {};
    const [{ username, name, language }, admin] = [person, isProtected(person)];
    return { username, name, language, admin, amr: howOf(signIn).amr, ...(await this.listOf(signIn)) };
  }

  /** Whoever was here before may still be signed in to apps in this browser, so those are told first. */
  @Get(`${LAUNCH_PATH}/:id`)
  async launch(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const app = await this.clients.find(id);
    const url = app && startUrlOf(app);
    if (!url && request.accepts('json', 'html') !== 'html') throw new Problem('not-found', 'There is no such app');
    // A person has pressed a tile that has gone since, and is shown those that there are now.
    const location = url ? await this.frontChannel.detour(request, url) : '/apps';
    response.set('cache-control', 'no-store').redirect(303, location);
  }

  private async listOf({ personId, poolId }: SignIn): Promise<Listing> {
    const [groups, apps] = await Promise.all([this.groups.of(personId), this.clients.list()]);
    return this.listFor({ groups, isShared: poolId !== null }, apps);
  }

  private listFor(viewer: Viewer, apps: Client[]): Listing {
    const items = apps
      .filter((app) => isListedFor(app, viewer) && startUrlOf(app))
      .map(({ id, name = id }) => ({ id, name, url: `${this.site.publicUrl}${LAUNCH_PATH}/${id}` }));
    return { items: items.sort((a, b) => byName.compare(a.name, b.name)) };
  }
}
