import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { SessionsRepository, type SignIn } from '@paraph/store';
import { parseCookie, stringifySetCookie } from 'cookie';
import { allows } from '../assurance/acts';
import { HOUR_MS } from '../site/durations';
import { Hashes, newSecret } from '../site/secrets';
import { Site } from '../site/site';
import { SessionsService } from './sessions.service';

/** For how long after a sign-in a browser opens further apps unasked. */
const LIFETIME_MS = 12 * HOUR_MS;

const remainingMsOf = ({ at }: SignIn): number => at.getTime() + LIFETIME_MS - Date.now();

/** The cookie by which a personal browser opens apps. It stands for one sign-in, and so ends with that one's session. */
@Injectable()
export class SsoCookie {
  private readonly isSecure;
  private readonly name;

  constructor(
    private readonly sessions: SessionsService,
    private readonly stored: SessionsRepository,
    private readonly hashes: Hashes,
    site: Site,
  ) {
    this.isSecure = site.publicUrl.startsWith('https:');
    // The prefix keeps a neighbouring subdomain, or plain HTTP, from planting one.
    this.name = this.isSecure ? '__Host-paraph_sso' : 'paraph_sso';
  }

  async signInOf(request: IncomingMessage): Promise<SignIn | undefined> {
    const value = parseCookie(request.headers.cookie ?? '')[this.name];
    const signIn = value ? await this.stored.findSignIn({ cookieHash: this.hashes.ofCookie(value) }) : undefined;
    return signIn && remainingMsOf(signIn) > 0 ? signIn : undefined;
  }

  /**
   * Makes a sign-in this browser's. One person is in a browser at a time, so whoever was there before is signed out. With
   * `keepsCookie` false it opens no further apps, and a cookie from earlier in its own session stays as it is.
   */
  async adopt(
    signIn: SignIn,
    request: IncomingMessage,
    response: ServerResponse,
    { keepsCookie = true } = {},
  ): Promise<void> {
    const before = await this.signInOf(request);
    const isSameSession = before?.sessionId === signIn.sessionId;
    if (before && !isSameSession) await this.sessions.signOut({ id: before.sessionId });
    if (keepsCookie && allows(signIn, { name: 'keep-cookie' })) {
      const value = newSecret('paraph_sso');
      if (before) await this.stored.setCookie(before, null);
      await this.stored.setCookie(signIn, this.hashes.ofCookie(value));
      this.send(response, value, new Date(Date.now() + remainingMsOf(signIn)));
    } else if (!isSameSession) this.clear(response);
  }

  clear(response: ServerResponse): void {
    this.send(response, '', new Date(0));
  }

  private send(response: ServerResponse, value: string, expires: Date): void {
    const attributes = { path: '/', httpOnly: true, sameSite: 'lax', secure: this.isSecure, expires } as const;
    response.appendHeader('set-cookie', stringifySetCookie({ name: this.name, value, ...attributes }));
  }
}
