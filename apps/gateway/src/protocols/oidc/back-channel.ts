import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Chore, log } from '@paraph/service';
import { AuditRepository, LogoutsRepository, type Logout } from '@paraph/store';
import { SignJWT } from 'jose';
import { SigningKeys } from '../../sessions/signing-keys';
import { HOUR_MS } from '../../site/durations';
import { Site } from '../../site/site';

const POLL_MS = 1000;
const TIMEOUT_MS = 4000;
const BATCH = 50;

/** The waits double from five seconds to an hour, so an app that is down for a whole day is still told. */
const WAIT = { firstMs: 5000, longestMs: HOUR_MS };
const MOST_TRIES = 36;

/** Tells apps of every session's end (OpenID Connect Back-Channel Logout 1.0). */
@Injectable()
export class BackChannel implements OnModuleDestroy {
  private readonly chore = new Chore('Sending logouts', POLL_MS, () => this.drain());

  constructor(
    private readonly logouts: LogoutsRepository,
    private readonly audit: AuditRepository,
    private readonly site: Site,
    private readonly keys: SigningKeys,
  ) {}

  onModuleDestroy(): Promise<void> {
    return this.chore.stop();
  }

  private async drain(): Promise<void> {
    const due = await this.logouts.claim(BATCH, WAIT);
    await Promise.all(due.map((logout) => this.deliver(logout)));
    if (due.length === BATCH) this.chore.wake();
  }

  private async deliver(logout: Logout): Promise<void> {
    const { id, clientId, personId, tries } = logout;
    try {
      await this.post(logout);
    } catch (err) {
      log.warn({ err, clientId, tries }, 'An app did not take a back-channel logout');
      if (tries < MOST_TRIES) return;
      await this.audit.record({ event: 'sso.logout-undelivered', personId, detail: { client: clientId } });
    }
    await this.logouts.remove(id);
  }

  private async post({ uri, clientId, personId, sessionId }: Logout): Promise<void> {
    const [{ id, algorithm, key }] = await this.keys.published('RS256');
    const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };
    const claims = {
      iss: this.site.publicUrl,
      aud: clientId,
      sub: personId,
      sid: sessionId,
      jti: randomUUID(),
      events,
    };
    const token = await new SignJWT(claims)
      .setIssuedAt()
      .setExpirationTime('2 minutes')
      .setProtectedHeader({ alg: algorithm, kid: id, typ: 'logout+jwt' })
      .sign(key);
    const response = await fetch(uri, {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams({ logout_token: token }),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`It answered with status ${response.status}`);
  }
}
