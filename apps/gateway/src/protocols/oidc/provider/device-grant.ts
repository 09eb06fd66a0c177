import { Injectable } from '@nestjs/common';
import { AttemptsRepository } from '@paraph/store';
import { errors, type Configuration } from 'oidc-provider';
import { RateLimits } from '../../../rate-limits/rate-limits';
import { deviceCodeBucket, userCodeBucket } from '../../../rate-limits/rules';
import { Hashes } from '../../../site/secrets';
import { isAt, OIDC_ROUTES } from '../paths';
import { clientOf, nameOf } from './client-metadata';
import { addressOf, routeOf, type Context, type Middleware } from './context';
import { skipSaving } from './library-patches';
import { formOf, show } from './views';

const POLL_SECONDS = 5;

export const DEVICE_FLOW: NonNullable<Configuration['features']>['deviceFlow'] = {
  enabled: true,
  deviceInfo: (ctx) => ({ address: addressOf(ctx) }),
  userCodeInputSource(ctx, _form, _out, error) {
    // Without the form's cookie there is no stored guard, so the form could not be sent again.
    const { session } = ctx.oidc;
    if (error && session && !session.exp) {
      skipSaving(session);
      show(ctx, { page: 'error', error: 'request-expired' });
      return;
    }
    const fault = error && (error.name === 'AbortedError' ? 'refused' : 'wrong-code');
    show(ctx, { page: 'device-code', form: formOf(ctx, 'code_verification'), fault });
  },
  userCodeConfirmSource(ctx, _form, client, { address }, userCode) {
    const form = formOf(ctx, 'code_verification');
    show(ctx, { page: 'device-confirm', form, app: nameOf(client), userCode, address: String(address) });
  },
  successSource: (ctx) => show(ctx, { page: 'device-done', app: nameOf(clientOf(ctx)) }),
};

/** RFC 8628 asks for limits on guessing a user code, which has 34 bits (5.1), and on polling (3.5). */
@Injectable()
export class DeviceGrantLimits {
  constructor(
    private readonly limits: RateLimits,
    private readonly attempts: AttemptsRepository,
    private readonly hashes: Hashes,
  ) {}

  readonly step: Middleware = async (ctx, next) => {
    const isPostTo = (route: string): boolean => ctx.method === 'POST' && isAt(ctx.path, route);
    if (isPostTo(OIDC_ROUTES.code_verification)) {
      await this.limits.guess({ bucket: userCodeBucket(addressOf(ctx)) }, async () => {
        await next();
        return routeOf(ctx) && ctx.oidc.deviceCode;
      });
    } else if (isPostTo(OIDC_ROUTES.device_authorization)) {
      await this.limits.attempt({ bucket: deviceCodeBucket(addressOf(ctx)) }, next);
      if (ctx.status === 200) ctx.body = { ...(ctx.body as object), interval: POLL_SECONDS };
    } else {
      await next();
      const isPending = routeOf(ctx) === 'token' && (ctx.body as { error?: string }).error === 'authorization_pending';
      if (isPending) await this.slowDown(ctx);
    }
  };

  private async slowDown(ctx: Context): Promise<void> {
    const key = `poll:${this.hashes.ofSecret(String(ctx.oidc.params?.device_code)).toString('base64url')}`;
    const { outcome } = await this.attempts.reserve({ bucket: { key, costMs: POLL_SECONDS * 1000, capacityMs: 1000 } });
    const { error, error_description } = new errors.SlowDown();
    if (outcome === 'wait') ctx.body = { error, error_description };
  }
}
