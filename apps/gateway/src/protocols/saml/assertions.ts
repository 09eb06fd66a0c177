import { Injectable } from '@nestjs/common';
import { Problem } from '@paraph/contracts';
import {
  GroupsRepository,
  PeopleRepository,
  SamlVisitsRepository,
  SessionsRepository,
  type Group,
  type Person,
  type SamlSubject,
  type SignIn,
} from '@paraph/store';
import type { Response } from 'express';
import { authnContextOf } from '../../assurance/authn-context';
import { admits } from '../../assurance/policies';
import { AppEntry, somebodyElseAskedFor } from '../../flows/apps/app-entry';
import { FrontChannel } from '../../sessions/front-channel';
import { SessionsService } from '../../sessions/sessions.service';
import { IdentityProvider, type SamlApp } from './identity-provider';
import type { AuthnRequest } from './messages/authn-request';
import { assertion, authnResponse, type Heading } from './messages/compose';
import { SEND_BY } from './messages/send';
import type { Status } from './names';
import { nameIdSourceOf, Subjects } from './subjects';
import { signed, type Signer } from './xml/sign';
import type { Xml } from './xml/write';

export interface Asking {
  app: SamlApp;
  request: AuthnRequest;
}

interface Admitted {
  signIn: SignIn;
  person: Person;
  groups: Group[];
  subject: SamlSubject;
}

const otherContextAskedFor = (): Problem =>
  new Problem('weak-sign-in', 'The app asks for another way of signing in', { messageId: 'saml-other-context' });

/** Decides whether a sign-in answers a request, and has the browser post the answer to the app. */
@Injectable()
export class Assertions {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly subjects: Subjects,
    private readonly entry: AppEntry,
    private readonly people: PeopleRepository,
    private readonly groups: GroupsRepository,
    private readonly stored: SessionsRepository,
    private readonly sessions: SessionsService,
    private readonly visits: SamlVisitsRepository,
    private readonly frontChannel: FrontChannel,
  ) {}

  /** What the request itself has against a sign-in, beyond its app's demands. */
  async objectionTo(signIn: SignIn, { app, request }: Asking): Promise<Problem | undefined> {
    const person = request.subject ? await this.people.find(signIn.personId) : undefined;
    if (person && !this.subjects.isAskedFor(person, signIn, app, request)) return somebodyElseAskedFor();
    return this.contextOf(signIn, request) ? undefined : otherContextAskedFor();
  }

  /** Nothing, if the app is not open to the person's groups, and a problem if they lack its name id. A refusal is logged. */
  async admit(signIn: SignIn, { app, request }: Asking): Promise<Admitted | Problem | undefined> {
    const [person, groups] = await Promise.all([this.people.find(signIn.personId), this.groups.of(signIn.personId)]);
    if (!person) throw new Problem('request-expired');
    if (!admits(app, groups)) {
      await this.entry.noteRefusal(signIn, app.id);
      return undefined;
    }
    const subject = this.subjects.of(person, signIn, app, request);
    if (subject) return { signIn, person, groups, subject };
    const source = nameIdSourceOf(app, request);
    const lack = source === 'email' && person.email ? "the account's is not verified" : 'the account has none';
    const fault = `The app knows people by their ${source}, and ${lack}`;
    await this.entry.noteRefusal(signIn, app.id, fault);
    return new Problem('forbidden', fault, { messageId: 'saml-name-missing' });
  }

  /**
   * Sends the browser round the apps in which an earlier session is still open, and then back here. Says whether it did.
   * This app is left out: the assertion replaces its session, and a logout now could make it forget its own request.
   */
  async detour({ app, request }: Asking, response: Response): Promise<boolean> {
    const { req: browser } = response;
    if (request.isPassive) return false;
    const via = await this.frontChannel.detour(browser, browser.originalUrl, app.id);
    if (via !== browser.originalUrl) response.redirect(303, via);
    return via !== browser.originalUrl;
  }

  async send({ signIn, person, groups, subject }: Admitted, asking: Asking, response: Response): Promise<void> {
    const { app, request } = asking;
    const [session, authnContextClass] = [await this.stored.find(signIn.sessionId), this.contextOf(signIn, request)];
    if (!session || !authnContextClass) throw new Problem('request-expired');
    const hasBackChannel = app.backchannelLogoutUri !== undefined;
    const carrier =
      !hasBackChannel && app.saml.logoutUri ? this.frontChannel.enlist(response.req, response) : undefined;
    await this.entry.enter(session, app.id, this.visits.add(session, app.id, subject, carrier));
    // Not earlier: a browser that is lost on its detour leaves the last person's session in this app open.
    const browserHash = this.frontChannel.browserOf(response.req);
    if (browserHash) await this.visits.dropLogoutFor(browserHash, app.id);

    const statements = {
      subject,
      signedInAt: signIn.at,
      // A kiosk's session often ends with nobody there. An app that cannot be told then is told beforehand.
      sessionEndsAt: session.poolId && !hasBackChannel ? this.sessions.expiryOf(session) : undefined,
      authnContextClass,
      attributes: this.subjects.attributesOf(person, groups, signIn, app),
    };
    await this.post(asking, response, (heading, signer) =>
      authnResponse(heading, { code: 'Success' }, signed(assertion(heading, statements), signer)),
    );
  }

  refuse(asking: Asking, status: Status, response: Response): Promise<void> {
    return this.post(asking, response, (heading) => authnResponse(heading, status));
  }

  private contextOf(signIn: SignIn, { context }: AuthnRequest): string | undefined {
    return authnContextOf({ ...signIn, isTls: this.provider.entityId.startsWith('https:') }, context);
  }

  private async post(
    { app, request: { id, consumerUrl: url, relayState } }: Asking,
    response: Response,
    compose: (heading: Heading, signer: Signer) => Xml,
  ): Promise<void> {
    const signer = await this.provider.signerFor(app);
    const message = compose({ issuer: this.provider.entityId, destination: url, inResponseTo: id }, signer);
    SEND_BY.post(response, { field: 'SAMLResponse', message, url, relayState, signer });
  }
}
