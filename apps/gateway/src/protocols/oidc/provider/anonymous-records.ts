import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import { RateLimits } from '../../../rate-limits/rate-limits';
import { pendingRequestBucket } from '../../../rate-limits/rules';
import { SsoCookie } from '../../../sessions/sso-cookie';
import { addressOf, routeOf, type Context, type Middleware } from './context';
import { hintedSessionId } from './logout';

/** Where the library stores a request, or a form's guard, for a caller who has shown nothing. */
const OPEN_ROUTES = new Set<string | undefined>([
  'authorization',
  'resume',
  'code_verification',
  'device_resume',
  'end_session',
  'end_session_confirm',
]);

const isAnonymous = (ctx: Context): boolean =>
  OPEN_ROUTES.has(routeOf(ctx)) ||
  (routeOf(ctx) === 'pushed_authorization_request' && ctx.oidc.client?.clientAuthMethod === 'none');

/** Limits, for each address, the records that belong to nobody's session. */
@Injectable()
export class AnonymousRecords {
  private readonly refusals = new WeakMap<Context, Problem>();

  constructor(
    private readonly limits: RateLimits,
    private readonly cookie: SsoCookie,
  ) {}

  /** The library would take an error here for its own failure. So a record past the limit is dropped, and `step` says so. */
  async store(ctx: Context, put: () => Promise<unknown>): Promise<void> {
    if (await this.signsOutUnasked(ctx)) return;
    try {
      await (isAnonymous(ctx) ? this.limits.attempt({ bucket: pendingRequestBucket(addressOf(ctx)) }, put) : put());
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'too-many-attempts')) throw error;
      this.refusals.set(ctx, error);
    }
  }

  /** Refuses a request whose record was dropped, and gives back the cost of one that has ended in a sign-in. */
  readonly step: Middleware = async (ctx, next) => {
    await next();
    const refusal = this.refusals.get(ctx);
    if (refusal) {
      ctx.remove('location');
      throw refusal;
    }
    if (routeOf(ctx) && ctx.oidc.result?.login)
      await this.limits.giveBack({ bucket: pendingRequestBucket(addressOf(ctx)) });
  };

  /** An ID token signs out with no form to guard, and no limit may keep anyone from that. */
  private async signsOutUnasked(ctx: Context): Promise<boolean> {
    const sid = routeOf(ctx) === 'end_session' && hintedSessionId(ctx);
    return Boolean(sid) && ((await this.cookie.signInOf(ctx.req))?.sessionId ?? sid) === sid;
  }
}
